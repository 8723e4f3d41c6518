#include "cluster/joins.hpp"

#include "cluster/far_people.hpp"

namespace plaza::cluster {

/// One attempt's holds. A step that can't be done here fails the join, and leaves a `detour`.
class Joins::Passage final : public host::Passage {
 public:
  Passage(Joins& joins, bool insist) : joins_{joins}, insist_{insist} {}

  bool may_restore() const override { return restorable; }

  Async<Outcome<>> reach(const std::string& room) override {
    // Admission has the words for one that doesn't exist.
    if (!joins_.context_.host.rooms().find(room)) co_return Outcome<>{};
    auto held = co_await joins_.ownership_.hold(room, insist_);
    if (!held) co_return divert(held.error());
    hold_ = std::move(*held);
    co_return Outcome<>{};
  }

  Async<Outcome<>> take_over(host::Applicant& applicant, store::Person arriving) override {
    const auto& context = joins_.context_;
    lock_ = co_await joins_.custody_.lock(applicant.person.id);
    if (hold_ && !context.host.roster().find(applicant.person.id)) {
      auto taken = co_await joins_.custody_.take(applicant.person.id, applicant.restored, false);
      if (!taken) co_return divert(taken.error());
      applicant.player = taken->player;
      if (taken->traveller) {
        applicant.person = std::move(taken->traveller->person);
        const auto keys = context.import_keys(taken->traveller->keys);
        applicant.keys.insert(applicant.keys.end(), keys.begin(), keys.end());
      } else if (!applicant.restored) {
        arriving.player = taken->player;
        arriving.seen = host::now();
        const auto saved = co_await joins_.custody_.store_newcomer(std::move(arriving));
        if (!saved) co_return saved;
      }
    }
    if (!hold_) co_return divert(try_again());
    co_return Outcome<>{};
  }

  bool restorable = false;
  std::optional<Attempt> detour;

 private:
  Outcome<> divert(Attempt attempt) {
    detour = std::move(attempt);
    return refused(ErrorCode::unavailable, "");
  }

  Joins& joins_;
  bool insist_;
  Ownership::Hold hold_;
  Custody::Lock lock_;
};

Joins::Joins(const Context& context, Ownership& ownership, Custody& custody, Gateway& gateway,
             StandIns& stand_ins)
    : context_{context},
      ownership_{ownership},
      custody_{custody},
      gateway_{gateway},
      stand_ins_{stand_ins} {
  handle<JoinHere>(context.mesh,
                   [this](NodeId from, JoinHere& asked) { return join_relayed(from, asked); });
}

Async<Outcome<>> Joins::join(host::Caller& caller, protocol::Request request) {
  // The gateway counts the join, once, whichever nodes it passes.
  if (!context_.services.addresses.may(host::Addresses::Act::join, caller.address)) {
    co_return refused(ErrorCode::rate_limited, "Too many joins from your address. Try again soon.");
  }
  caller.join_came = host::now();
  const Context::Attempter attempt = [&](NodeId node, bool insist) {
    gateway_.add(caller);
    return node == context_.mesh.self() ? join_here(caller, request, insist)
                                        : join_there(node, caller, request, insist);
  };
  co_return co_await context_.pursue(attempt, longest_pursuit);
}

Async<Attempt> Joins::join_there(NodeId node, host::Caller& caller,
                                 const protocol::Request& request, bool insist) {
  auto& socket = gateway_.add(caller);
  socket.known_at.insert(node);
  const JoinHere asked{socket.number, caller.address, request, insist,
                       host::now() - caller.join_came};
  const auto attempt = co_await call(context_.mesh, node, asked);
  if (attempt) co_return *attempt;
  // It got in before the link ended, so its socket is being closed.
  if (caller.relayed) co_return Attempt{};
  gateway_.detach(socket, false);
  co_return try_again();
}

Async<Attempt> Joins::join_relayed(NodeId gateway, const JoinHere& asked) {
  const SocketId id{gateway, asked.socket};
  std::ignore = co_await context_.mesh.connect(gateway);
  const auto caller = stand_ins_.add(id, asked.address);
  if (!caller) co_return try_again();
  caller->join_came = host::now() - asked.waited;
  const auto attempt = co_await join_here(*caller, asked.request, asked.insist);
  if (!caller->presence) co_return attempt;
  if (stand_ins_.find(id) == caller) note(context_.mesh, gateway, Bind{id.number});
  co_await stand_ins_.confirm(id, caller);
  co_return attempt;
}

Async<Outcome<NodeId>> Joins::find_player(const protocol::Join& join, Passage& passage) {
  const auto& passports = context_.host.passports();
  const auto stub = passports.check_resume(join.resume.value_or(""));
  std::string person = stub ? stub->person : "";
  if (!stub && !join.room && join.token) {
    person = passports.check(*join.token).value_or(host::Passport{}).person;
  }
  if (person.empty() || context_.host.roster().find(person)) co_return NodeId::none;

  const auto holding = co_await custody_.look_up(person);
  if (!holding && stub) {
    const auto seen = co_await locate(context_, stub->player);
    if (seen) co_return seen->node;
  }
  if (!holding) co_return refused(holding);
  if (stub && stub->player != holding->player) co_return NodeId::none;
  if (holding->node != NodeId::none && holding->node != context_.mesh.self())
    co_return holding->node;
  passage.restorable = stub.has_value();
  co_return NodeId::none;
}

Async<Attempt> Joins::join_here(host::Caller& caller, const protocol::Request& request,
                                bool insist) {
  if (!context_.serving()) co_return try_again();
  const auto& join = std::get<protocol::Join>(request.body);
  Passage passage{*this, insist};
  const auto elsewhere = co_await find_player(join, passage);
  if (!context_.serving()) co_return try_again();
  if (!elsewhere) co_return Attempt{elsewhere.error()};
  if (*elsewhere != NodeId::none) co_return Attempt{.elsewhere = *elsewhere};

  const auto joined = co_await context_.host.admission().join(caller, request.id, join, &passage);
  if (!joined && !context_.serving()) co_return try_again();
  co_return passage.detour.value_or(attempt_of(joined));
}

}  // namespace plaza::cluster
