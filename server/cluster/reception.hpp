#pragma once

#include "cluster/far_people.hpp"
#include "cluster/joins.hpp"
#include "cluster/journeys.hpp"
#include "cluster/news.hpp"

namespace plaza::cluster {

/// The cluster as the host sees it. Gets each request to the node that has its player.
class Reception final : public host::Cluster {
 public:
  Reception(const Context& context, Ownership& ownership, Custody& custody, Gateway& gateway,
            News& news);

  /// The link to that node has ended.
  void lose(NodeId node);

  bool must_wait(const protocol::Request& request) const override;
  void take(host::Caller& caller, protocol::Request request) override;
  Async<> serve(host::Caller& caller, protocol::Request request) override;
  void hang_up(host::Caller& caller, bool goodbye) override;

  Async<Outcome<>> travel(std::shared_ptr<host::Presence> presence, std::string room,
                          protocol::Arrival arrival, protocol::RequestId re) override;
  Async<std::optional<host::Visitor>> find(PlayerId player) override;
  Async<> announce(std::string text, std::optional<std::string> room) override;
  Async<> forget_lines(std::string person) override;
  Async<> spread_news() override;

 private:
  /// Answers a request that has come while its player is between two rooms.
  [[nodiscard]] bool overtaken(const host::Caller& caller, const protocol::Request& request) const;
  void take_here(host::Caller& caller, protocol::Request request);
  [[nodiscard]] Async<> serve_here(host::Caller& caller, protocol::Request request);
  [[nodiscard]] Async<Nothing> serve_relayed(NodeId gateway, const Serve& asked);

  const Context& context_;
  Gateway& gateway_;
  News& news_;
  StandIns stand_ins_{context_};
  FarPeople far_people_{context_};
  Joins joins_;
  Journeys journeys_;
};

}  // namespace plaza::cluster
