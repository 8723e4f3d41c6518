#pragma once

// What `plaza serve` finds out about the machine that it runs on.

#include <filesystem>
#include <string>
#include <vector>

namespace plaza::cli {

/// A folder of share/plaza, which lies beside the program in a build and beside its bin when
/// installed. So an installation works wherever it is unpacked.
[[nodiscard]] std::filesystem::path shipped(const std::string& folder);

/// The IPv4 addresses by which other devices may reach this machine.
[[nodiscard]] std::vector<std::string> network_addresses();

/// How many cores this process may use.
[[nodiscard]] std::size_t usable_cores();

}  // namespace plaza::cli
