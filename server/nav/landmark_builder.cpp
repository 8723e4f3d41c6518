#include "landmark_builder.hpp"

namespace plaza::nav {

LandmarkBuilder::LandmarkBuilder(std::vector<Regions::Label> regions, Regions::Label region_count)
    : regions_{std::move(regions)}, products_(regions_.size(), 1) {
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
  std::ranges::fill(products_, 1);
  Distance farthest = 0;
  for (const Node landmark : landmarks_) farthest = std::max(farthest, distances_[landmark]);
  return farthest;
}

void LandmarkBuilder::spread_out() {
  // Keeps a product of 64 distances within the range of a double.
  constexpr double shrink = 1.0 / (1 << 16);
  std::vector<double> greatest(landmarks_.size() + 1);
  for (Node node = 0; node < regions_.size(); ++node) {
    const double product = products_[node] *= shrink * distances_[node];
    const Regions::Label region = regions_[node];
    if (product <= greatest[region] || region == 0) continue;
    greatest[region] = product;
    landmarks_[region - 1] = node;
  }
}

}  // namespace plaza::nav
