#include <gmock/gmock.h>

#include "net/http.hpp"
#include "net/trust.hpp"

namespace plaza::net {
namespace {

using boost::asio::ip::make_address;
using testing::ElementsAre;
using testing::Pair;

HttpRequest with_headers(HttpRequest::Fields headers) { return {.headers = std::move(headers)}; }

TEST(Target, IsSplitBeforeItIsDecoded) {
  HttpRequest request;
  ASSERT_TRUE(read_target("/api/rooms/a%2Fb%20%C3%A9?q=x%26y&flag", request));
  EXPECT_THAT(request.path, ElementsAre("api", "rooms", "a/b é"));
  EXPECT_THAT(request.query, ElementsAre(Pair("flag", ""), Pair("q", "x&y")));
  EXPECT_FALSE(read_target("no slash", request));
}

TEST(Address, IsAHouseholds) {
  EXPECT_EQ(address_of(unmapped(make_address("::ffff:192.0.2.7"))), "192.0.2.7");
  EXPECT_EQ(address_of(make_address("2001:db8::1")), address_of(make_address("2001:db8::ffff:2")));
  EXPECT_NE(address_of(make_address("2001:db8::1")), address_of(make_address("2001:db8:0:1::1")));
}

TEST(Trust, AVisitorIsTheLastAddressThatIsNoProxyOfOurs) {
  const Trust trust{{}, {"10.0.0.0/8"}};
  const auto request = with_headers({{"x-forwarded-for", "203.0.113.1, 192.0.2.7, 10.1.1.1"}});
  const auto behind_ours = trust.visitor(request, make_address("10.0.0.1"));
  EXPECT_EQ(behind_ours.text, "192.0.2.7");
  EXPECT_FALSE(behind_ours.is_proxy);
  EXPECT_EQ(trust.visitor(request, make_address("198.51.100.1")).text, "198.51.100.1");
}

TEST(Trust, AnAddressIsTakenForAProxysOnlyIfItIsThePeers) {
  const Trust trust{{}, {"10.0.0.1"}};
  const auto request = with_headers({{"x-forwarded-for", "203.0.113.1, 192.168.1.20"}});
  EXPECT_TRUE(trust.visitor({}, make_address("10.0.0.1")).is_proxy);
  EXPECT_TRUE(trust.visitor(request, make_address("10.0.0.2")).is_proxy);
  EXPECT_FALSE(trust.visitor(request, make_address("10.0.0.1")).is_proxy);
  EXPECT_FALSE(trust.visitor(request, make_address("198.51.100.1")).is_proxy);
}

TEST(Trust, ABrowsersOriginMustBeOursOrListed) {
  const Trust trust{{"https://site.example"}, {}};
  const auto allows = [&](const char* origin) {
    return trust.allows_origin(with_headers({{"host", "plaza.example"}, {"origin", origin}}),
                               make_address("192.0.2.7"));
  };
  EXPECT_TRUE(allows("https://plaza.example"));
  EXPECT_TRUE(allows("https://site.example"));
  EXPECT_FALSE(allows("https://site.example.org"));
  EXPECT_THROW(Trust({}, {"no address"}), std::runtime_error);
}

}  // namespace
}  // namespace plaza::net
