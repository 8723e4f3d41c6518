#include "identity/jwt.hpp"

#include <fstream>

#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include "core/base64.hpp"
#include "identity/secrets.hpp"
#include "tests/support/scratch_folder.hpp"

namespace plaza::identity {
namespace {

using namespace std::chrono_literals;
using nlohmann::json;
using testing::HasSubstr;

constexpr Time noon{1000s};

template <class T>
std::string error_of(const tl::expected<T, std::string>& outcome) {
  return outcome ? "accepted" : outcome.error();
}

class Jwt : public testing::Test {
 protected:
  [[nodiscard]] std::string pem(const char* name) const { return vectors["keys"][name]; }
  [[nodiscard]] std::string good(const char* algorithm) const { return vectors["good"][algorithm]; }

  [[nodiscard]] tl::expected<JwtVerifier, std::string> with_key(const std::string& text) const {
    return JwtVerifier::create({"", {folder.write("key.pem", text)}, "site", "plaza"});
  }

  [[nodiscard]] std::string sign(const std::string& header, const std::string& payload) const {
    const auto message = to_base64url(header) + '.' + to_base64url(payload);
    return message + '.' + to_base64url(hmac_sha256(rules.secret, message));
  }

  /// Verifies sound claims after a merge patch, in which null removes a claim.
  [[nodiscard]] tl::expected<Claims, std::string> verify_with(const std::string& patch) const {
    json payload{{"iss", "site"}, {"aud", "plaza"}, {"exp", 2000}, {"sub", "42"}};
    payload.merge_patch(json::parse(patch));
    return verifier.verify(sign(R"({"alg":"HS256"})", payload.dump()), noon);
  }

  const json vectors = json::parse(std::ifstream{"tests/identity/vectors.json"});
  tests::ScratchFolder folder;
  JwtRules rules{vectors["secret"],
                 {folder.write("rsa.pem", pem("rsa")), folder.write("p256.pem", pem("p256"))},
                 "site",
                 "plaza"};
  JwtVerifier verifier = JwtVerifier::create(rules).value();
};

TEST_F(Jwt, AcceptsEachAlgorithmUntilTheTokenExpires) {
  for (const auto* algorithm : {"HS256", "RS256", "ES256"}) {
    const auto claims = verifier.verify(good(algorithm), Time{2000s - 1ms});
    ASSERT_TRUE(claims) << algorithm << ": " << claims.error();
    EXPECT_EQ(claims->subject, "42");
    EXPECT_EQ(claims->name, "艾达");
    EXPECT_EQ(claims->role, protocol::Role::builder);
    EXPECT_THAT(error_of(verifier.verify(good(algorithm), Time{2000s})), HasSubstr("expired"));
  }
}

TEST_F(Jwt, RefusesWhatNoneOfItsKeysSigned) {
  const auto without_secret = with_key(pem("rsa")).value();
  ASSERT_EQ(vectors["bad"].size(), 8U);
  for (const auto& [name, token] : vectors["bad"].get<std::map<std::string, std::string>>()) {
    for (const auto& each : {verifier, without_secret}) {
      EXPECT_THAT(error_of(each.verify(token, noon)),
                  testing::AnyOf(HasSubstr("signature is wrong"), HasSubstr("no key")))
          << name;
    }
  }
  EXPECT_THAT(error_of(JwtVerifier::create({})->verify(good("HS256"), noon)),
              HasSubstr("isn't set up"));
}

TEST_F(Jwt, TriesEveryKeyOfAKindSoThatOneCanBeReplaced) {
  rules.public_keys.front() = folder.write("next.pem", pem("other_p256"));
  const auto both = JwtVerifier::create(rules).value();
  EXPECT_TRUE(both.verify(good("ES256"), noon));
  EXPECT_TRUE(both.verify(vectors["bad"]["another key"].get<std::string>(), noon));
}

TEST_F(Jwt, ChecksEachClaim) {
  const std::vector<std::pair<std::string, std::string>> outcomes{
      {R"({"exp":null})", "no expiry"},
      {R"({"exp":"2000"})", "no expiry"},
      {R"({"exp":-1})", "expired"},
      {R"({"exp":1000.5})", "accepted"},
      {R"({"exp":1e300})", "accepted"},
      {R"({"nbf":1030})", "accepted"},
      {R"({"nbf":1031})", "isn't valid yet"},
      {R"({"nbf":"soon"})", "nbf"},
      {R"({"iss":null})", "issuer"},
      {R"({"iss":"Site"})", "issuer"},
      {R"({"iss":["site"]})", "issuer"},
      {R"({"aud":null})", "audience"},
      {R"({"aud":"plaza2"})", "audience"},
      {R"({"aud":[]})", "audience"},
      {R"({"aud":{"a":"plaza"}})", "audience"},
      {R"({"aud":[7,"shop","plaza"]})", "accepted"},
      {R"({"sub":null})", "sub"},
      {R"({"sub":""})", "sub"},
      {R"({"sub":"a\nb"})", "sub"},
      {R"({"sub":")" + std::string(256, 'a') + R"("})", "sub"},
      {R"({"name":7})", "name must be text"},
      {R"({"name":"a\u202eb"})", "direction-override"},
      {R"({"role":"owner"})", "visitor, builder, moderator or admin"},
      {R"({"role":["admin"]})", "role"},
      {R"({"more":")" + std::string(9000, 'a') + R"("})", "longer than 8192"},
  };
  for (const auto& [patch, outcome] : outcomes) {
    EXPECT_THAT(error_of(verify_with(patch)), HasSubstr(outcome)) << patch;
  }
}

TEST_F(Jwt, NeedsOnlyASubjectWhichMayBeANumber) {
  const auto claims = verify_with(R"({"sub":7,"name":""})").value();
  EXPECT_EQ(claims.subject, "7");
  EXPECT_EQ(claims.name, std::nullopt);
  EXPECT_EQ(claims.role, protocol::Role::visitor);
}

TEST_F(Jwt, ALongNameIsCutToFit) {
  std::string forty;
  for (int i = 0; i < 40; ++i) forty += "艾";
  EXPECT_EQ(verify_with(R"({"name":")" + forty + R"(达达"})").value().name, forty);
}

TEST_F(Jwt, RefusesMalformedTokens) {
  const std::string header = R"({"alg":"HS256"})";
  const auto deep = std::string(2500, '[') + std::string(2500, ']');
  for (const auto& token : std::vector<std::string>{
           "", ".", "..", "...", "a.b.c", good("HS256") + "=", good("HS256") + ".",
           sign("[]", "{}"), sign(deep, "{}"), sign(header, ""), sign(header, "7"),
           sign(header, deep), sign(header, "{\"sub\":\"\xff\"}"),
           sign(header, R"({"exp":1e999})")}) {
    EXPECT_THAT(error_of(verifier.verify(token, noon)), HasSubstr("well-formed")) << token;
  }
  EXPECT_THAT(error_of(verifier.verify(sign(R"({"alg":7})", "{}"), noon)), HasSubstr("no key"));
  EXPECT_THAT(error_of(verifier.verify(sign(R"({"alg":"HS256","crit":["b64"]})", "{}"), noon)),
              HasSubstr("extension"));
}

TEST_F(Jwt, RefusesATokenThatIsCutOrChangedAnywhere) {
  for (const auto* algorithm : {"HS256", "RS256", "ES256"}) {
    const auto token = good(algorithm);
    for (std::size_t at = 0; at < token.size(); ++at) {
      EXPECT_FALSE(verifier.verify(token.substr(0, at), noon)) << at;
      for (const int bit : {0x01, 0x80}) {
        auto changed = token;
        changed[at] = static_cast<char>(changed[at] ^ bit);
        EXPECT_FALSE(verifier.verify(changed, noon)) << changed;
      }
    }
  }
}

TEST_F(Jwt, ReadsAKeyHoweverItWasSaved) {
  std::string windows = "\xEF\xBB\xBF";
  for (const char c : pem("rsa")) windows += c == '\n' ? "\r\n" : std::string{c};
  for (const auto& text : {windows, "\n\n" + pem("rsa") + "\n\n", pem("rsa_pkcs1")}) {
    const auto made = with_key(text);
    ASSERT_TRUE(made) << made.error();
    EXPECT_TRUE(made->verify(good("RS256"), noon));
  }
}

TEST_F(Jwt, RefusesAnUnfitKey) {
  EXPECT_THAT(error_of(with_key(pem("rsa1024"))), HasSubstr("1024 bits is too weak"));
  EXPECT_THAT(error_of(with_key(pem("p384"))), HasSubstr("P-256"));
  EXPECT_THAT(error_of(with_key(pem("ed25519"))), HasSubstr("P-256"));
  EXPECT_THAT(error_of(with_key(pem("rsa") + pem("p256"))), HasSubstr("more than one"));
  EXPECT_THAT(error_of(with_key("")), HasSubstr("key.pem: there is no public key"));
  EXPECT_THAT(error_of(with_key("-----BEGIN PRIVATE KEY-----\n")), HasSubstr("public half"));
  EXPECT_THAT(error_of(JwtVerifier::create({.public_keys = {folder.path() / "absent.pem"}})),
              HasSubstr("absent.pem: there is no such"));
  EXPECT_THAT(error_of(JwtVerifier::create({std::string(31, 's')})), HasSubstr("too short"));
  EXPECT_THAT(error_of(JwtVerifier::create({pem("rsa")})), HasSubstr("jwt_public_keys"));
  EXPECT_THAT(error_of(JwtVerifier::create({rules.secret})), HasSubstr("jwt_issuer"));
}

}  // namespace
}  // namespace plaza::identity
