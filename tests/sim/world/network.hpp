#pragma once

#include <set>

#include "cluster/rpc/channel.hpp"
#include "sim/world/scheduler.hpp"

namespace plaza::sim {

/// The links between machines, which are known by their numbers. Like TCP, it delays packets but
/// keeps their order, and what waited behind a cut arrives once that is mended.
class Network {
 public:
  /// A server's end of the network.
  struct Port {
    unsigned machine = 0;
    runtime::Runtime& runtime;
    /// Empty while it doesn't listen.
    std::function<Async<>(std::shared_ptr<cluster::Channel>)> accept;
    /// Its process has ended, so it can't dial.
    bool closed = false;
  };

  Network(Scheduler& scheduler, Random& random) : scheduler_{scheduler}, random_{random} {}

  void open(Port& port) { ports_[port.machine] = &port; }
  /// Ends its channels. The other ends hear of it.
  void close(Port& port);
  [[nodiscard]] Async<cluster::Dialled> dial(Port& from, runtime::Strand strand, unsigned to,
                                             Time deadline);

  void cut(unsigned a, unsigned b) { cuts_.insert(std::minmax(a, b)); }
  void mend() { cuts_.clear(); }
  /// Breaks the connections between two machines, which may dial again at once.
  void reset(unsigned a, unsigned b);

  Millis longest_delay{4};

 private:
  class End;

  [[nodiscard]] bool is_cut(unsigned a, unsigned b) const {
    return cuts_.contains(std::minmax(a, b));
  }
  void close_ends(const std::function<bool(const End&)>& which);

  Scheduler& scheduler_;
  Random& random_;
  std::map<unsigned, Port*> ports_;
  std::set<std::pair<unsigned, unsigned>> cuts_;
  std::vector<std::weak_ptr<End>> ends_;
};

}  // namespace plaza::sim
