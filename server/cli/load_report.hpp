#pragma once

#include <string>

#include "bot/load.hpp"

namespace plaza::cli {

[[nodiscard]] std::string load_progress(bot::Stage stage, const bot::Plan& plan,
                                        const bot::Tally& tally);
void print_load_table(const bot::Plan& plan, const bot::Tally& tally);
void print_load_json(const bot::Plan& plan, const bot::Tally& tally);

}  // namespace plaza::cli
