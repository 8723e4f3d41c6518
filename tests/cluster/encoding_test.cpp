#include "cluster/rpc/encoding.hpp"

#include <gtest/gtest.h>

#include "cluster/rpc/messages.hpp"

namespace plaza::cluster {
namespace {

using namespace std::string_view_literals;

TEST(Encoding, ACallArrivesWhole) {
  placement::RoomRoute route{"café", {.method = "PUT", .body = {"\0\xff", 2}}};
  route.credentials = {"member:ada", "digest", {"key", protocol::Role::builder, true}};
  const auto bytes = encode(Message{Forward{route, true, 7}});

  const auto forward = std::get<Forward>(decode<Message>(bytes).value());
  const auto& arrived = std::get<placement::RoomRoute>(forward.call);
  EXPECT_EQ(arrived.request.body, route.request.body);
  EXPECT_EQ(arrived.credentials.value().voucher, route.credentials->voucher);
  EXPECT_EQ(forward.handed_epoch, 7);
  for (std::size_t size = 0; size < bytes.size(); ++size) {
    EXPECT_FALSE(decode<Message>(bytes.substr(0, size))) << size;
  }
}

TEST(Encoding, AnotherVersionMayHaveFewerFieldsOrMore) {
  ASSERT_EQ(encode(Message{Bind{1, 2}}), "\x92\x05\x92\x01\x02"sv);
  const auto older = std::get<Bind>(decode<Message>("\x92\x05\x91\x01"sv).value());
  EXPECT_EQ(std::pair(older.socket, older.binding), std::pair(1L, 0L));
  const auto newer = std::get<Bind>(decode<Message>("\x92\x05\x93\x01\x02\x03"sv).value());
  EXPECT_EQ(std::pair(newer.socket, newer.binding), std::pair(1L, 2L));
  EXPECT_FALSE(decode<Message>("\x92\x7f\x90"sv)) << "a kind of message that this version lacks";
}

TEST(Versions, EachMustBeNewEnoughForTheOther) {
  constexpr Versions ours{.own = 4, .oldest = 3};
  EXPECT_TRUE(ours.suits({3, 1}));
  EXPECT_TRUE(ours.suits({5, 4}));
  EXPECT_FALSE(ours.suits({2, 1}));
  EXPECT_FALSE(ours.suits({5, 5}));
}

}  // namespace
}  // namespace plaza::cluster
