#include <algorithm>
#include <cctype>
#include <chrono>
#include <iostream>
#include <vector>

#include "sim/run.hpp"

namespace {

constexpr std::string_view usage =
    "usage: plaza_simulate FIRST_SEED SEEDS [MINUTES]    prints each seed that fails\n"
    "       plaza_simulate SEED                          prints all that happens\n";

bool is_number(const std::string& text) { return !text.empty() && std::isdigit(text[0]) != 0; }

}  // namespace

int main(int argc, char** argv) {
  const std::vector<std::string> arguments{argv + 1, argv + argc};
  if (arguments.empty() || !std::ranges::all_of(arguments, is_number)) {
    std::cerr << usage;
    return 2;
  }
  const bool replays = arguments.size() == 1;
  const auto first = std::stoull(arguments.at(0));
  const auto seeds = replays ? 1 : std::stoull(arguments[1]);
  const std::chrono::duration<double, std::ratio<60>> time{
      arguments.size() > 2 ? std::stod(arguments[2]) : 1e9};

  const auto start = std::chrono::steady_clock::now();
  std::uint64_t runs = 0;
  std::uint64_t steps = 0;
  std::uint64_t failures = 0;
  for (; runs < seeds && std::chrono::steady_clock::now() - start < time; ++runs) {
    const auto result = plaza::sim::run_seed(first + runs, replays);
    steps += result.steps;
    if (result.failure.empty()) continue;
    ++failures;
    std::cout << "Seed " << first + runs << ": " << result.failure << '\n' << std::flush;
  }
  std::cout << runs << " seeds from " << first << ", " << steps << " steps, " << failures
            << " failed\n";
  if (failures > 0 && !replays) std::cout << "To see one: scripts/simulate --replay SEED\n";
  return failures == 0 ? 0 : 1;
}
