#include "landmark_builder.hpp"

#include <limits>

namespace plaza::nav {

LandmarkBuilder::LandmarkBuilder(std::vector<Regions::Label> regions, Regions::Label region_count)
    : regions_{std::move(regions)}, scores_(regions_.size(), 1) {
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

template <class Rescore>
void LandmarkBuilder::move_to_best(Rescore rescore) {
  std::vector<double> best(landmarks_.size() + 1, std::numeric_limits<double>::lowest());
  for (Node node = 0; node < regions_.size(); ++node) {
    const double score = scores_[node] = rescore(scores_[node], distances_[node]);
    const Regions::Label region = regions_[node];
    if (score <= best[region] || region == 0) continue;
    best[region] = score;
    landmarks_[region - 1] = node;
  }
}

LandmarkBuilder::Distance LandmarkBuilder::move_to_far_end() {
  spread_round_rim();
  std::ranges::fill(scores_, 1);
  Distance farthest = 0;
  for (const Node landmark : landmarks_) farthest = std::max(farthest, distances_[landmark]);
  return farthest;
}

void LandmarkBuilder::spread_round_rim() {
  // Keeps a product of 64 distances within the range of a double.
  constexpr double shrink = 1.0 / (1 << 16);
  move_to_best([](double score, double distance) { return score * (shrink * distance); });
}

void LandmarkBuilder::spread_evenly() {
  move_to_best([](double score, double distance) { return score - 1 / (distance * distance + 1); });
}

}  // namespace plaza::nav
