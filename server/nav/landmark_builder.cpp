#include "landmark_builder.hpp"

#include <limits>

namespace plaza::nav {

LandmarkBuilder::LandmarkBuilder(std::vector<Regions::Label> regions, Regions::Label region_count)
    : regions_{std::move(regions)}, crowding_(regions_.size()) {
  // Numbers afresh the regions that have nodes.
  std::vector<Regions::Label> renumbered(region_count + 1);
  for (Node node = 0; node < regions_.size(); ++node) {
    if (regions_[node] == 0) continue;
    Regions::Label& label = renumbered[regions_[node]];
    if (label == 0) {
      landmarks_.push_back(node);
      label = static_cast<Regions::Label>(landmarks_.size());
    }
    regions_[node] = label;
  }
}

LandmarkBuilder::Distance LandmarkBuilder::move_to_far_end() {
  spread_out();
  std::ranges::fill(crowding_, 0);
  Distance farthest = 0;
  for (const Node landmark : landmarks_) farthest = std::max(farthest, distances_[landmark]);
  return farthest;
}

void LandmarkBuilder::spread_out() {
  std::vector<float> least(landmarks_.size() + 1, std::numeric_limits<float>::infinity());
  for (Node node = 0; node < regions_.size(); ++node) {
    const float distance = static_cast<float>(distances_[node]) + 1;
    const float crowding = crowding_[node] += 1 / (distance * distance);
    const Regions::Label region = regions_[node];
    if (crowding >= least[region] || region == 0) continue;
    least[region] = crowding;
    landmarks_[region - 1] = node;
  }
}

}  // namespace plaza::nav
