#pragma once

#include <string>

#include "bot/load.hpp"

namespace plaza::cli {

[[nodiscard]] std::string load_progress(bot::Stage stage, const bot::LoadPlan& plan,
                                        const bot::LoadStats& stats);
void print_load_table(const bot::LoadPlan& plan, const bot::LoadStats& stats);
void print_load_json(const bot::LoadPlan& plan, const bot::LoadStats& stats);

}  // namespace plaza::cli
