#include "cluster/stand_ins.hpp"

namespace plaza::cluster {
namespace {

class RelayedLink final : public host::Link {
 public:
  RelayedLink(SocketId id, std::shared_ptr<Channel> channel)
      : id_{id}, channel_{std::move(channel)} {}

  void send(std::span<const std::string_view> parts) override {
    channel_->send({.kind = Packet::Kind::frame, .number = id_.number}, parts);
  }
  void close(protocol::CloseCode code) override {
    channel_->send({.kind = Packet::Kind::close, .number = id_.number}, pack(code));
  }

  [[nodiscard]] SocketId id() const { return id_; }

 private:
  SocketId id_;
  std::shared_ptr<Channel> channel_;
};

}  // namespace

StandIns::StandIns(const Context& context) : context_{context} {
  handle<HangUp>(context.mesh, [this](NodeId from, HangUp& message) {
    const auto ended = callers_.extract({from, message.socket});
    if (ended) context_.host.hang_up(*ended.mapped(), message.goodbye);
  });
}

StandIns::CallerPtr StandIns::add(SocketId id, const std::string& address) {
  auto channel = context_.mesh.channel_to(id.gateway);
  if (!channel) return nullptr;
  auto& caller = callers_[id];
  if (!caller) {
    caller = std::make_shared<host::Caller>();
    caller->link = std::make_shared<RelayedLink>(id, std::move(channel));
    caller->address = address;
  }
  return caller;
}

StandIns::CallerPtr StandIns::find(SocketId id) const {
  const auto found = callers_.find(id);
  return found == callers_.end() ? nullptr : found->second;
}

std::optional<SocketId> StandIns::id_of(const host::Link& link) {
  const auto* relayed = dynamic_cast<const RelayedLink*>(&link);
  return relayed == nullptr ? std::nullopt : std::optional{relayed->id()};
}

Async<> StandIns::confirm(SocketId id, CallerPtr caller) {
  const Ping ping;
  if (find(id) == caller) std::ignore = co_await call(context_.mesh, id.gateway, ping);
  if (find(id) != caller) context_.host.hang_up(*caller, false);
}

void StandIns::lose(NodeId gateway) {
  auto next = callers_.lower_bound({gateway, 0});
  while (next != callers_.end() && next->first.gateway == gateway) {
    context_.host.hang_up(*next->second, false);
    next = callers_.erase(next);
  }
}

}  // namespace plaza::cluster
