#pragma once

#include <array>

#include "rooms/map_folder.hpp"

namespace plaza::sim {

inline constexpr int map_size = 7;
/// The first two are map files, and the others are there once they are uploaded. Each has a door to
/// the nth of them at [2n, 0].
inline constexpr std::array<std::string_view, 4> room_ids{"hall", "garden", "den", "vault"};
inline constexpr std::size_t map_files = 2;

/// Of the Tiled map that every room has.
[[nodiscard]] const nav::Grid& map_grid();
/// The body that uploads it, with these members of a JSON object as its settings.
[[nodiscard]] std::string upload_json(std::string_view settings);

class MemoryMapFolder final : public rooms::MapFolder {
 public:
  std::vector<Change> scan() override;
  void depend_on(const std::string& /*room*/,
                 const std::vector<std::filesystem::path>& /*files*/) override {}
  void recheck(const std::string& /*room*/) override {}
  tl::expected<maps::Map, maps::LoadError> load(const std::filesystem::path& file,
                                                const maps::LoadOptions& options) const override;
  std::optional<maps::Skimmed> skim(const std::filesystem::path& file) const override;

 private:
  bool scanned_ = false;
};

}  // namespace plaza::sim
