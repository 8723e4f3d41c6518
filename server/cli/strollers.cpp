#include "cli/strollers.hpp"

#include <array>

#include "telemetry/log.hpp"

namespace plaza::cli {
namespace {

constexpr host::Millis stroll_tick{100};
constexpr host::Millis mean_time_between_strolls{8000};

constexpr std::array stroller_names{"Alder", "Aspen", "Birch", "Cedar",  "Clover", "Fern",
                                    "Hazel", "Holly", "Ivy",   "Laurel", "Linden", "Maple",
                                    "Olive", "Poppy", "Rowan", "Sage",   "Willow"};

class DeafLink final : public host::Link {
 public:
  void send(std::span<const std::string_view> /*parts*/) override {}
  void close(protocol::CloseCode /*code*/) override {}
};

}  // namespace

host::Async<> Strollers::start(int count) {
  for (int i = 0; i < count; ++i) {
    const auto room = host_.rooms().find(host_.rooms().default_id());
    protocol::Join join;
    join.name = std::string{stroller_names.at(i % stroller_names.size())} + " (bot)";
    if (room) join.arrival.at = somewhere(*room->layout);
    host::Caller caller{std::make_shared<DeafLink>(), "bot " + std::to_string(i + 1)};
    protocol::Request request{{}, std::move(join)};
    co_await host_.serve(caller, std::move(request));
    if (!caller.playing()) {
      telemetry::log(telemetry::Level::warning, "the default room is closed or full to more bots",
                     {{"bots", strollers_.size()}});
      break;
    }
    // A bot is nobody to remember.
    caller.presence->erased = true;
    strollers_.push_back(std::move(caller));
  }
  if (!strollers_.empty()) stroll();
}

void Strollers::stroll() {
  if (host_.services().stopping) return;
  std::bernoulli_distribution sets_off{1.0 * stroll_tick / mean_time_between_strolls};
  for (auto& stroller : strollers_) {
    if (!stroller.playing() || !sets_off(random_)) continue;
    host_.take(stroller, {{}, protocol::Move{somewhere(*stroller.presence->room->layout)}});
  }
  timer_.set(host::now() + stroll_tick, [this] { stroll(); });
}

nav::Tile Strollers::somewhere(const host::Layout& layout) {
  constexpr int tries = 100;
  const auto& grid = layout.snapshot.grid();
  const auto& plan = *layout.plan;
  const auto spawn = plan.spawn.empty() ? nav::Tile{} : plan.spawn.front();
  for (int i = 0; i < tries; ++i) {
    const nav::Tile tile{static_cast<int>(random_() % grid.width()),
                         static_cast<int>(random_() % grid.height())};
    if (grid.region(tile) == grid.region(spawn) && !plan.doors.contains(tile)) return tile;
  }
  return spawn;
}

}  // namespace plaza::cli
