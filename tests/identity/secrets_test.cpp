#include "identity/secrets.hpp"

#include <future>
#include <set>

#include <gmock/gmock.h>

#include "identity/password.hpp"
#include "tests/support/scratch_folder.hpp"

namespace plaza::identity {
namespace {

namespace fs = std::filesystem;

TEST(Secrets, AreLongAndNeverRepeat) {
  std::set<std::string> made;
  for (int i = 0; i < 1000; ++i) made.insert(random_secret());
  EXPECT_EQ(made.size(), 1000U);
  EXPECT_THAT(*made.begin(), testing::MatchesRegex("[0-9a-f]{32}"));
}

TEST(Secrets, AreTheSameOnlyInEveryByte) {
  EXPECT_TRUE(same_secret("secret", "secret"));
  for (const auto other :
       std::vector<std::string_view>{{}, "secre", "secrets", "Secret", "secreT", {"secret\0", 7}}) {
    EXPECT_FALSE(same_secret("secret", other)) << other;
  }
}

TEST(Signer, GivesBackAnyContentFromATokenThatFitsInAHeader) {
  for (const auto& content : std::vector<std::string>{"", "guest:1.2", {"\0\xff\r\n", 4}}) {
    const auto token = Signer{"key"}.sign("resume", content);
    EXPECT_THAT(token, testing::MatchesRegex("resume\\.[A-Za-z0-9._-]+"));
    EXPECT_EQ(Signer{"key"}.verify("resume", token), content);
  }
}

TEST(Signer, RefusesAnotherKeyOrPurposeAndAnyChange) {
  const Signer signer{"key"};
  const auto token = signer.sign("resume", "guest:1");
  EXPECT_FALSE(Signer{"other"}.verify("resume", token));
  EXPECT_FALSE(signer.verify("person", token));
  EXPECT_FALSE(signer.verify("person", "person" + token.substr(6)));
  EXPECT_FALSE(signer.verify("resume", token + "A"));
  for (std::size_t at = 0; at < token.size(); ++at) {
    auto changed = token;
    changed[at] ^= 1;
    EXPECT_FALSE(signer.verify("resume", changed)) << changed;
    EXPECT_FALSE(signer.verify("resume", token.substr(0, at))) << at;
  }
}

TEST(Password, MatchesOnlyItsOwnSaltedHash) {
  const auto hash = PasswordHasher{}.hash("芝麻 open");
  EXPECT_THAT(hash, testing::StartsWith("$argon2id$v=19$m=65536,t=2,"));
  EXPECT_NE(PasswordHasher{}.hash("芝麻 open"), hash);
  EXPECT_TRUE(PasswordHasher{}.matches("芝麻 open", hash));
  EXPECT_FALSE(PasswordHasher{}.matches("芝麻 Open", hash));
  EXPECT_FALSE(PasswordHasher{}.matches({}, hash));
  EXPECT_FALSE(PasswordHasher{}.matches("plain", "plain"));
  EXPECT_FALSE(PasswordHasher{}.matches("", ""));

  EXPECT_TRUE(PasswordHasher{}.is_hash(hash));
  for (const auto* text : {"", "plain", "$argon2id$", "$argon2id$v=19$m=65536,t=2,p=1$"}) {
    EXPECT_FALSE(PasswordHasher{}.is_hash(text)) << text;
  }
}

TEST(AdminToken, IsMadeOnceHoweverManyAskAtTheSameTime) {
  const tests::ScratchFolder folder;
  const auto data = folder.path() / "new/data";
  std::vector<std::future<std::string>> askers(8);
  for (auto& asker : askers) {
    asker = std::async(std::launch::async, [&] { return admin_token(data).value(); });
  }
  std::set<std::string> tokens;
  for (auto& asker : askers) tokens.insert(asker.get());

  EXPECT_THAT(tokens, testing::ElementsAre(admin_token(data).value()));
  EXPECT_EQ(std::distance(fs::directory_iterator{data}, {}), 1);
  EXPECT_EQ(fs::status(data).permissions(), fs::perms{0700});
  EXPECT_EQ(fs::status(admin_token_file(data)).permissions(), fs::perms{0600});
}

TEST(AdminToken, IsReadAsAnEditorSavedItAndMadePrivate) {
  const tests::ScratchFolder folder;
  for (const auto* text : {"my-own", "\xEF\xBB\xBFmy-own\r\n", "\n  my-own \n\n"}) {
    const auto file = folder.write("admin-token", text);
    fs::permissions(file, fs::perms{0644});
    EXPECT_EQ(admin_token(folder.path()).value(), "my-own");
    EXPECT_EQ(fs::status(file).permissions(), fs::perms{0600});
  }
}

TEST(AdminToken, IsNeverEmptyOrUnfitForAHeader) {
  const tests::ScratchFolder folder;
  for (const auto& text : std::vector<std::string>{"", "\r\n", "hunter2\nhunter2", "hunter2é",
                                                   std::string(5000, 'a')}) {
    const auto file = folder.write("admin-token", text);
    const auto token = admin_token(folder.path());
    ASSERT_FALSE(token) << text;
    EXPECT_THAT(token.error(), testing::HasSubstr(file.string()));
    EXPECT_THAT(token.error(), testing::Not(testing::HasSubstr("hunter2")));
  }
}

TEST(Seal, OpensWithItsSecretAlone) {
  const auto sealed = seal("the secret", "a key");
  EXPECT_EQ(unseal("the secret", sealed), "a key");
  EXPECT_NE(sealed, seal("the secret", "a key"));
  EXPECT_EQ(unseal("another secret", sealed), std::nullopt);
  for (std::size_t size = 0; size < sealed.size(); ++size) {
    EXPECT_EQ(unseal("the secret", sealed.substr(0, size)), std::nullopt) << size;
  }
}

}  // namespace
}  // namespace plaza::identity
