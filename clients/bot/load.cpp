#include "bot/load.hpp"

#include <algorithm>
#include <ctime>
#include <utility>

#include <fmt/core.h>
#include <sys/resource.h>

#include "bot/crowd.hpp"

namespace plaza::bot {
namespace {

using namespace std::chrono_literals;
using Seconds = std::chrono::duration<double>;

constexpr auto progress_interval = 250ms;
/// Long enough for what a room has gathered to reach everyone.
constexpr auto settling_time = 300ms;
constexpr int spare_descriptors = 16;

Clock::duration lasting(double seconds) {
  return std::chrono::round<Clock::duration>(Seconds{seconds});
}

double seconds_since(Clock::time_point start) { return Seconds{Clock::now() - start}.count(); }

double cpu_seconds() { return static_cast<double>(std::clock()) / CLOCKS_PER_SEC; }

void allow_sockets(int count) {
  rlimit limit{};
  getrlimit(RLIMIT_NOFILE, &limit);
  limit.rlim_cur = limit.rlim_max;
  setrlimit(RLIMIT_NOFILE, &limit);
  if (std::cmp_less(limit.rlim_max, count + spare_descriptors)) {
    throw Unworkable{fmt::format(
        "{} players need a socket each, but this process may open {} files. Raise ulimit -Hn.",
        count, limit.rlim_max)};
  }
}

std::vector<Ground> fetch_grounds(const Plan& plan, const Site& site) {
  auto rooms = plan.rooms;
  if (rooms.empty()) {
    rooms = fetch_open_rooms(site);
    if (std::ssize(rooms) < plan.room_count) {
      throw Unworkable{fmt::format("{} rooms were asked for, but {} has {} that are open.",
                                   plan.room_count, site.url.authority, rooms.size())};
    }
    rooms.resize(plan.room_count);
  }
  std::vector<Ground> grounds;
  for (const auto& room : rooms) {
    if (std::ranges::count(grounds, room, &Ground::room) > 0) continue;
    grounds.push_back(fetch_ground(site, room));
  }
  return grounds;
}

/// Gives each bot a turn in every period, at a random moment of its own.
class Rota {
 public:
  /// With a period of 0, no turn ever comes.
  Rota(std::size_t bots, double period_seconds, Clock::time_point start, Random& random)
      : period_{lasting(period_seconds)}, start_{start} {
    for (std::size_t bot = 0; period_seconds > 0 && bot < bots; ++bot) {
      turns_.emplace_back(lasting(std::uniform_real_distribution{0.0, period_seconds}(random)),
                          bot);
    }
    std::ranges::sort(turns_);
  }

  [[nodiscard]] Clock::time_point due() const {
    return turns_.empty() ? Clock::time_point::max() : start_ + turns_[next_].first;
  }

  /// Says whose turn is due, and moves on.
  std::size_t take() {
    const auto bot = turns_[next_].second;
    next_ = (next_ + 1) % turns_.size();
    if (next_ == 0) start_ += period_;
    return bot;
  }

 private:
  Clock::duration period_;
  Clock::time_point start_;
  std::vector<std::pair<Clock::duration, std::size_t>> turns_;
  std::size_t next_ = 0;
};

class Load {
 public:
  Load(const Plan& plan, const std::vector<Site>& sites, const Progress& progress)
      : plan_{plan},
        site_{sites.front()},
        progress_{progress},
        crowd_{plan, sites, fetch_grounds(plan, site_), tally_} {}

  Tally run() {
    tally_.empty = fetch_usage(site_);
    gather();
    if (tally_.playing > 0) measure();
    crowd_.compare_notes();
    return tally_;
  }

 private:
  void gather() {
    const auto start = Clock::now();
    for (std::size_t most = 0; !crowd_.gathered(); most = tally_.playing) {
      serve(Stage::joining, lasting(plan_.patience),
            [&] { return tally_.playing > most || crowd_.gathered(); });
      if (tally_.playing <= most) break;
    }
    tally_.join_seconds = seconds_since(start);
    serve(Stage::joining, settling_time, [] { return false; });
  }

  void measure() {
    tally_.joined = fetch_usage(site_);
    tally_.received_bytes = 0;
    const double cpu_before = cpu_seconds();
    start_ = Clock::now();
    for (int bot = 0; plan_.drop && bot < plan_.players; ++bot) crowd_.drop(bot);
    click();
    serve(Stage::waiting, lasting(plan_.patience),
          [&] { return tally_.settled() && (crowd_.gathered() || tally_.expected); });
    if (!tally_.expected) serve(Stage::waiting, settling_time, [] { return false; });
    tally_.seconds = seconds_since(*start_);
    tally_.own_cpu_seconds = cpu_seconds() - cpu_before;
    tally_.last = fetch_usage(site_);
  }

  void click() {
    Random random(plan_.seed + 1U);
    Rota clicks(plan_.players, plan_.click_every, *start_, random);
    Rota churn(plan_.players, plan_.churn > 0 ? plan_.players / plan_.churn : 0, *start_, random);
    const auto end = *start_ + lasting(plan_.seconds);
    for (auto now = *start_; now < end && !stopped_;) {
      wait(Stage::clicking, std::min({end, clicks.due(), churn.due()}));
      now = std::min(Clock::now(), end);
      while (clicks.due() <= now) {
        tally_.click_lag.add(Clock::now() - clicks.due());
        crowd_.click(clicks.take());
      }
      while (churn.due() <= now) {
        const auto fate = random() % 3;
        fate == 0 ? crowd_.drop(churn.take()) : crowd_.replace(churn.take(), fate == 1);
      }
    }
  }

  void serve(Stage stage, Clock::duration at_most, const std::function<bool()>& done) {
    const auto end = Clock::now() + at_most;
    // Even a load that was cut short waits for the walks that are on their way.
    while (!done() && Clock::now() < end && (!stopped_ || stage == Stage::waiting)) {
      wait(stage, end);
    }
  }

  void wait(Stage stage, Clock::time_point until) {
    crowd_.wait(std::min(until, next_progress_));
    if (Clock::now() < next_progress_) return;
    next_progress_ = Clock::now() + progress_interval;
    if (start_) tally_.seconds = seconds_since(*start_);
    stopped_ |= !progress_(stage, tally_);
  }

  const Plan& plan_;
  const Site& site_;
  const Progress& progress_;
  Tally tally_;
  Crowd crowd_;
  std::optional<Clock::time_point> start_;
  Clock::time_point next_progress_ = Clock::now();
  bool stopped_ = false;
};

}  // namespace

Tally run_load(const Plan& plan, const Progress& progress) {
  allow_sockets(plan.players);
  std::vector<Site> sites(plan.urls.size());
  std::ranges::transform(plan.urls, sites.begin(), find_site);
  return Load{plan, sites, progress}.run();
}

}  // namespace plaza::bot
