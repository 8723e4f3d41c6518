#include <gtest/gtest.h>

#include "cluster/relay/relayed_sink.hpp"
#include "cluster/rpc/encoding.hpp"

namespace plaza::cluster {
namespace {

/// Keeps all that it is given, until the test drains it.
class StuckChannel final : public Channel {
 public:
  std::size_t backlog = 0;
  std::map<std::int64_t, CloseCode> closed;

  std::size_t send(Packet::Header header, const Frame& bytes) override {
    if (header.kind == Packet::Kind::close)
      closed[header.number] = decode<CloseCode>(bytes.parts[0]).value();
    for (const auto part : bytes.parts) backlog += part.size();
    return backlog;
  }
  void close() override { ADD_FAILURE() << "The link was closed."; }
  Time last_heard() const override { return {}; }
  runtime::Strand& strand() override { throw std::logic_error{"It has no strand."}; }
  Async<std::optional<Packet>> receive(std::size_t /*most_bytes*/) override {
    co_return std::nullopt;
  }
  void keep() override {}
  std::string binding() override { return {}; }
};

struct Relay : testing::Test {
  std::shared_ptr<StuckChannel> link = std::make_shared<StuckChannel>();
  std::atomic<std::int64_t> last_shared;
  std::shared_ptr<FrameRelay> relay = std::make_shared<FrameRelay>(link, last_shared);

  static void send(RelayedSink& sink, std::size_t bytes, int times) {
    const std::string frame(bytes, 'x');
    for (int i = 0; i < times; ++i) sink.send({.parts = {frame}});
  }
};

TEST_F(Relay, OnlyThoseWhoJamALinkAreClosedAndTheyAddNoMore) {
  RelayedSink flooded{relay, 1};
  RelayedSink bystander{relay, 2};
  send(flooded, 4000, 20'000);
  EXPECT_LT(link->backlog, RelayedSink::jam_bytes + 2 * RelayedSink::most_bytes_in_a_jam);

  send(bystander, 2 << 20, 1);
  send(bystander, 400, 100);
  EXPECT_EQ(link->closed, (std::map<std::int64_t, CloseCode>{{1, CloseCode::overload}}));
}

TEST_F(Relay, BytesThatCrossOnceAreNotHeldAgainstAllWhoGetThem) {
  RelayedSink first{relay, 1};
  RelayedSink second{relay, 2};
  link->backlog = RelayedSink::jam_bytes;
  for (int event = 0; event < 2; ++event) {
    const auto bytes = std::make_shared<const std::string>(1 << 20, 'x');
    for (auto* sink : {&first, &second}) sink->send({.parts = {*bytes}, .shared = bytes});
  }
  EXPECT_FALSE(link->closed.contains(2));
}

TEST_F(Relay, AJamThatHasClearedIsNotHeldAgainstAnyone) {
  RelayedSink sink{relay, 1};
  for (int jam = 0; jam < 10; ++jam) {
    link->backlog = RelayedSink::jam_bytes;
    send(sink, 4000, 50);
    link->backlog = 0;
    send(sink, 4000, 1);
  }
  EXPECT_TRUE(link->closed.empty());
}

}  // namespace
}  // namespace plaza::cluster
