#pragma once

#include "host/addresses.hpp"
#include "host/search_pool.hpp"
#include "host/storage.hpp"
#include "settings/settings.hpp"

namespace plaza::host {

class Cluster;

/// What all parts of the host lean on: the settings, and the threads.
struct Services {
  const settings::Settings& settings;
  Loop& loop;
  Storage storage;
  SearchPool searches;
  Addresses addresses{settings.limits};
  /// Knows which rooms there are and who is where. All requests pass through it, so it does
  /// nothing that takes long.
  Strand lobby{loop};
  /// Makes the grids of edits.
  Worker editor{};
  /// Reads maps.
  Worker reader{};
  Worker passwords{};
  Worker tables{Worker::Priority::low};
  /// Null on one machine.
  Cluster* cluster = nullptr;
  /// The lobby's own.
  bool stopping = false;
};

}  // namespace plaza::host
