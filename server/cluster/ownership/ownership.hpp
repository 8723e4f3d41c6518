#pragma once

#include "cluster/ownership/claims.hpp"
#include "cluster/rpc/mesh.hpp"
#include "store/storage.hpp"

namespace plaza::cluster {

/// The people and rooms that this node owns, and where it last found the others. The database
/// decides who owns what. Lives on the control strand.
class Ownership {
 public:
  Ownership(runtime::Strand control, store::Storage& storage, Claims& claims, Mesh& mesh);

  [[nodiscard]] bool owns(const Subject& subject) const;
  [[nodiscard]] std::size_t owned_rooms() const;
  /// Keeps an owned subject from being released as idle.
  [[nodiscard]] runtime::Guard hold(const Subject& subject);

  /// None if it is free. Without the database, the other nodes are asked.
  [[nodiscard]] Async<Result<NodeId>> look_up(Subject subject);
  /// Claims a subject, and runs `take_up` before it counts as owned. Returns its owner afterwards,
  /// or none if that isn't known.
  [[nodiscard]] Async<Result<NodeId>> claim(Claim claim, std::function<Async<Result<>>()> take_up);

  /// From now on the subject isn't owned, but its claim stands until release() or
  /// release_unneeded(). Returns that claim's epoch.
  std::int64_t disown(const Subject& subject);
  /// The claim goes with the next release_unneeded().
  void release(const Subject& subject);
  /// Releases the rooms that have been empty and unused since then.
  void release_idle_rooms(Time since, const placement::Node& node);
  [[nodiscard]] Async<> release_unneeded();
  /// The lease is gone. No call may be under way.
  void lose_all() { entries_.clear(); }

  /// Where the subject was lately found. None for no guess.
  [[nodiscard]] NodeId guess(const Subject& subject) const;
  /// None forgets the guess.
  void note_owner(const Subject& subject, NodeId node);

 private:
  struct Entry {
    enum class State {
      /// It is being claimed or handed over.
      changing,
      owned,
      /// The database may still have a claim of this node's.
      unneeded,
    };
    State state{};
    std::int64_t epoch = 0;
    std::size_t holds = 0;
    Time used;
  };
  struct Guess {
    NodeId node{};
    Time made;
  };
  using Batches = runtime::Batcher<Claim, Holding>;

  [[nodiscard]] Async<Result<Batches::Answers>> claim_all(const Batches::Questions& claims);
  /// Passes on `failure` if none has it.
  [[nodiscard]] Async<Result<NodeId>> ask_peers(Subject subject, Error failure);
  [[nodiscard]] Async<NodeId> answer_find(FindOwner& find) const;

  runtime::Strand control_;
  store::Storage& storage_;
  Claims& claims_;
  Mesh& mesh_;
  Batches batches_{[this](const auto& claims) { return claim_all(claims); }};
  runtime::KeyedMutex claiming_;
  std::map<Subject, Entry> entries_;
  std::map<Subject, Guess> guesses_;
};

}  // namespace plaza::cluster
