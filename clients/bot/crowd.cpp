#include "bot/crowd.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include <sys/epoll.h>
#include <unistd.h>

namespace plaza::bot {
namespace {

using namespace std::chrono_literals;

/// More joins at once would only overflow the server's queue of connections.
constexpr std::size_t most_joining = 128;
constexpr std::size_t read_size = 256 << 10;
/// A socket that brings nothing for this long after a request counts as lost.
constexpr auto longest_silence = 20s;
constexpr auto first_backoff = 100ms;
constexpr unsigned most_doublings = 4;

}  // namespace

Crowd::Crowd(const Plan& plan, std::vector<Site> sites, std::vector<Ground> grounds, Tally& tally)
    : plan_{plan},
      sites_{std::move(sites)},
      grounds_{std::move(grounds)},
      tally_{tally},
      random_(plan.seed),
      poller_{epoll_create1(EPOLL_CLOEXEC)},
      buffer_(read_size),
      playing_by_room_(grounds_.size()) {
  tally_.rooms = grounds_.size();
  std::vector<Tile> mainlands(grounds_.size());
  std::ranges::transform(grounds_, mainlands.begin(),
                         [&](const Ground& ground) { return ground.mainland(random_); });
  for (std::size_t i = 0; std::cmp_less(i, plan.players); ++i) {
    const auto room = i % grounds_.size();
    const auto& ground = grounds_[room];
    protocol::Join join{.name = "Bot " + std::to_string(i + 1), .room = ground.room};
    if (plan.sight > 0) join.sight = plan.sight;
    join.arrival.at = ground.pick(mainlands[room], nav::longest_side, random_);
    members_.push_back({Bot{i, join, *this, random_}, room, *join.arrival.at});
    due_.emplace(now_, i);
  }

  // Room by room in pairs, since it takes two to compare orders.
  std::vector<std::size_t> candidates(members_.size());
  for (std::size_t i = 0; i < candidates.size(); ++i) candidates[i] = i;
  std::ranges::stable_sort(candidates, {}, [rooms = grounds_.size()](std::size_t i) {
    return std::pair{i / rooms / 2, i % rooms};
  });
  candidates.resize(std::min(plan.verifiers, plan.players));
  for (const auto i : candidates) {
    const auto& ground = grounds_[members_[i].room];
    members_[i].verifier = std::make_unique<Verifier>(
        ground.room, ground.grid, [this](const std::string& fault) { tally_.add_fault(fault); });
  }
}

Crowd::~Crowd() {
  for (auto& member : members_) member.bot.leave();
  close(poller_);
}

void Crowd::wait(Clock::time_point until) {
  now_ = Clock::now();
  connect_those_due();
  if (now_ >= next_roll_call_) cut_those_unheard();
  if (!due_.empty() && joining_ < most_joining) until = std::min(until, due_.top().first);

  std::array<epoll_event, 64> ready{};
  const auto timeout = std::chrono::ceil<std::chrono::milliseconds>(until - now_);
  const int count = epoll_wait(poller_, ready.data(), ready.size(),
                               static_cast<int>(std::max(timeout, 0ms).count()));
  for (const auto& event : std::span{ready}.first(std::max(count, 0))) {
    members_[event.data.u64].bot.serve(buffer_, (event.events & EPOLLRDHUP) != 0);
  }
}

void Crowd::connect_those_due() {
  while (!due_.empty() && due_.top().first <= now_ && joining_ < most_joining) {
    auto& member = members_[due_.top().second];
    due_.pop();
    connect(member);
  }
}

void Crowd::connect(Member& member) {
  ++joining_;
  member.waiting_since = now_;
  const auto number = member.bot.number();
  const auto& site = sites_[(number / grounds_.size() + member.connections++) % sites_.size()];
  const int descriptor = member.bot.connect(site);
  epoll_event wanted{EPOLLIN | EPOLLOUT | EPOLLRDHUP | EPOLLET, {.u64 = number}};
  if (member.bot.connected()) epoll_ctl(poller_, EPOLL_CTL_ADD, descriptor, &wanted);
}

void Crowd::cut_those_unheard() {
  next_roll_call_ = now_ + 1s;
  for (auto& member : members_) {
    if (now_ - member.waiting_since.value_or(now_) < longest_silence) continue;
    member.bot.cut();
    lost(member.bot, "No answer", true);
  }
}

void Crowd::click(std::size_t bot) {
  auto& member = members_[bot];
  if (!member.bot.playing()) return;
  member.goal = grounds_[member.room].pick(member.goal, plan_.reach, random_);
  const auto id = std::ssize(clicks_);
  clicks_.push_back({Clock::now(), member.bot.player(), playing_by_room_[member.room]});
  member.bot.send({id, protocol::Move{member.goal, true}});

  if (!member.waiting_since) member.waiting_since = clicks_.back().sent;
  ++member.unanswered;
  ++tally_.clicks;
  if (tally_.expected) *tally_.expected += clicks_.back().audience;
}

void Crowd::drop(std::size_t bot) {
  auto& member = members_[bot];
  if (!member.bot.playing()) return;
  member.bot.cut();
  note_absence(member);
  due_.emplace(now_, bot);
}

void Crowd::replace(std::size_t bot, bool on_purpose) {
  auto& member = members_[bot];
  if (!member.bot.playing()) return;
  if (on_purpose) member.bot.leave();
  member.bot.cut();
  member.bot.leave();
  note_absence(member);
  member.lost_at.reset();
  due_.emplace(now_, bot);
}

void Crowd::note_absence(Member& member) {
  now_ = Clock::now();
  member.waiting_since.reset();
  if (!std::exchange(member.counted, false)) {
    --joining_;
    return;
  }
  --tally_.playing;
  --playing_by_room_[member.room];
  tally_.abandoned += std::exchange(member.unanswered, 0);
  tally_.expected.reset();
  member.lost_at = now_;
}

void Crowd::heard(Bot& bot, std::string_view frame) {
  now_ = Clock::now();
  auto& member = members_[bot.number()];
  member.waiting_since.reset();
  tally_.received_bytes += frame.size();
  if (member.verifier) member.verifier->take(frame);
}

void Crowd::joined(Bot& bot, std::int64_t earlier) {
  auto& member = members_[bot.number()];
  member.counted = true;
  member.failures = 0;
  --joining_;
  ++tally_.playing;
  ++playing_by_room_[member.room];
  if (earlier != 0 && earlier != bot.player()) ++tally_.twins;
  if (member.lost_at) tally_.to_return.add(now_ - *std::exchange(member.lost_at, std::nullopt));
  if (bot.sees_less() || tally_.clicks > 0) tally_.expected.reset();
}

void Crowd::answered(Bot& bot, const Glance& answer) {
  if (*answer.re < 0 || *answer.re >= std::ssize(clicks_)) return;
  const auto& click = clicks_[*answer.re];
  const bool walks = answer.type == Glance::Type::walk;
  // People who aren't ours number their requests too.
  if (walks && answer.player != click.player) return;
  if (walks) ++tally_.delivered;
  if (click.player != bot.player()) return tally_.to_others.add(now_ - click.sent);

  if (auto& unanswered = members_[bot.number()].unanswered; unanswered > 0) {
    --unanswered;
    ++tally_.answered;
  }
  if (walks) return tally_.to_clicker.add(now_ - click.sent);
  ++tally_.errors[std::string{answer.text("code")}];
  if (tally_.expected) *tally_.expected -= click.audience;
}

void Crowd::lost(Bot& bot, const std::string& cause, bool may_retry) {
  auto& member = members_[bot.number()];
  ++tally_.errors[cause];
  note_absence(member);
  if (!may_retry) {
    ++given_up_;
    return;
  }
  const auto backoff = first_backoff * (1U << std::min(member.failures++, most_doublings));
  const auto jittered = backoff * std::uniform_real_distribution{0.5, 1.0}(random_);
  due_.emplace(now_ + std::chrono::ceil<Clock::duration>(jittered), bot.number());
}

void Crowd::compare_notes() {
  std::vector<const Verifier*> first_by_room(grounds_.size());
  for (const auto& member : members_) {
    if (!member.verifier) continue;
    tally_.walks_verified += member.verifier->walks_checked();
    auto& first = first_by_room[member.room];
    if (first == nullptr) first = member.verifier.get();
    const auto ours = [&](const Verifier& verifier) {
      std::vector<Verifier::Answer> answers{verifier.answers().begin(), verifier.answers().end()};
      std::erase_if(answers, [&](const Verifier::Answer& answer) {
        const auto [player, re] = answer;
        return re < 0 || re >= std::ssize(clicks_) ||
               protocol::PlayerId{clicks_[re].player} != player;
      });
      return answers;
    };
    if (!in_one_order(ours(*first), ours(*member.verifier))) {
      tally_.add_fault("In " + grounds_[member.room].room + ", walks came twice or out of order.");
    }
  }
}

}  // namespace plaza::bot
