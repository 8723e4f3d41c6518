#include "cluster/ownership/ownership.hpp"

#include "telemetry/log.hpp"

namespace plaza::cluster {
namespace {

constexpr std::chrono::minutes guess_lifetime{1};
/// Long enough for a crowd to pass on one answer, and over before anyone tries again.
constexpr Millis fresh_guess{100};

}  // namespace

Ownership::Ownership(runtime::Strand control, store::Storage& storage, Claims& claims, Mesh& mesh)
    : control_{std::move(control)}, storage_{storage}, claims_{claims}, mesh_{mesh} {
  mesh.handle<FindOwner>([this](NodeId, auto& find) { return answer_find(find); });
}

bool Ownership::owns(const Subject& subject) const {
  const auto entry = entries_.find(subject);
  return entry != entries_.end() && entry->second.state == Entry::State::owned &&
         mesh_.self() != NodeId::none;
}

std::size_t Ownership::owned_rooms() const {
  return std::count_if(entries_.lower_bound(Subject::room("")), entries_.end(),
                       [this](const auto& entry) { return owns(entry.first); });
}

runtime::Guard Ownership::hold(const Subject& subject) {
  auto& entry = entries_.at(subject);
  ++entry.holds;
  return runtime::Guard{[this, &entry] {
    --entry.holds;
    entry.used = control_.now();
  }};
}

Async<Result<Ownership::Batches::Answers>> Ownership::claim_all(const Batches::Questions& claims) {
  return storage_.call([this, &claims](store::Store&) { return claims_.claim(claims); });
}

Async<NodeId> Ownership::answer_find(FindOwner& find) const {
  co_return owns(find.subject) ? mesh_.self() : NodeId::none;
}

Async<Result<NodeId>> Ownership::ask_peers(Subject subject, Error failure) {
  NodeId owner{};
  const FindOwner find{std::move(subject)};
  co_await mesh_.call_each(mesh_.peers(), find,
                           [&owner](NodeId reply) { return (owner = reply) != NodeId::none; });
  if (owner == NodeId::none) co_return tl::make_unexpected(std::move(failure));
  co_return owner;
}

Async<Result<NodeId>> Ownership::look_up(Subject subject) {
  const Claim look{subject};
  const auto holding = co_await batches_.ask(look);
  if (holding) co_return holding->node;
  if (owns(subject)) co_return mesh_.self();
  co_return co_await ask_peers(subject, holding.error());
}

Async<Result<NodeId>> Ownership::claim(Claim claim, std::function<Async<Result<>>()> take_up) {
  const auto& subject = claim.subject;
  const auto came = control_.now();
  const auto key = subject.kind == Subject::Kind::room ? '/' + subject.id : subject.id;
  auto turn = co_await claiming_.lock(key);
  if (owns(subject)) co_return mesh_.self();
  const auto known = guesses_.find(subject);
  if (known != guesses_.end() && known->second.made + fresh_guess > came && !claim.handed_epoch &&
      subject.kind == Subject::Kind::room) {
    co_return known->second.node;
  }

  auto& entry = entries_[subject];
  entry.state = Entry::State::changing;
  const auto holding = co_await batches_.ask(claim);
  Result<> taken_up;
  if (holding && holding->taken) taken_up = co_await take_up();
  entry.state = Entry::State::unneeded;
  if (!taken_up) co_return refused(taken_up);
  if (!holding) {
    turn = {};
    co_return co_await ask_peers(subject, holding.error());
  }
  if (!holding->taken) {
    const auto owner = holding->node == mesh_.self() ? NodeId::none : holding->node;
    if (owner != NodeId::none && entry.holds == 0) entries_.erase(subject);
    note_owner(subject, owner);
    co_return owner;
  }

  entry.state = Entry::State::owned;
  entry.epoch = holding->epoch;
  entry.used = control_.now();
  note_owner(subject, NodeId::none);
  if (subject.kind == Subject::Kind::room) {
    telemetry::log(telemetry::Level::info, "room claimed",
                   {{"room", subject.id}, {"epoch", holding->epoch}});
  }
  co_return holding->node;
}

std::int64_t Ownership::disown(const Subject& subject) {
  auto& entry = entries_.at(subject);
  entry.state = Entry::State::changing;
  return entry.epoch;
}

void Ownership::release(const Subject& subject) {
  const auto entry = entries_.find(subject);
  if (entry != entries_.end()) entry->second.state = Entry::State::unneeded;
}

void Ownership::release_idle_rooms(Time since, const placement::Node& node) {
  for (auto each = entries_.lower_bound(Subject::room("")); each != entries_.end(); ++each) {
    auto& [subject, entry] = *each;
    if (node.is_in_use(subject.id)) entry.used = control_.now();
    if (entry.state != Entry::State::owned || entry.holds > 0 || entry.used >= since) continue;
    entry.state = Entry::State::unneeded;
    telemetry::log(telemetry::Level::info, "room released", {{"room", subject.id}});
  }
}

Async<> Ownership::release_unneeded() {
  std::erase_if(guesses_, [this](const auto& guess) {
    return guess.second.made + guess_lifetime < control_.now();
  });
  std::vector<Subject> unneeded;
  std::erase_if(entries_, [&](const auto& entry) {
    const bool goes = entry.second.state == Entry::State::unneeded && entry.second.holds == 0;
    if (goes) unneeded.push_back(entry.first);
    return goes;
  });
  if (unneeded.empty()) co_return;
  // A later claim on one of these reaches the store's thread after this.
  const auto released =
      co_await storage_.call([&](store::Store&) { return claims_.release(unneeded); });
  if (released) co_return;
  for (const auto& subject : unneeded) entries_.try_emplace(subject, Entry{Entry::State::unneeded});
}

NodeId Ownership::guess(const Subject& subject) const {
  const auto found = guesses_.find(subject);
  return found == guesses_.end() ? NodeId::none : found->second.node;
}

void Ownership::note_owner(const Subject& subject, NodeId node) {
  if (node == NodeId::none) {
    guesses_.erase(subject);
  } else {
    guesses_[subject] = {node, control_.now()};
  }
}

}  // namespace plaza::cluster
