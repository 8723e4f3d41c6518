#pragma once

#include "people/people.hpp"

namespace plaza::social {

/// Whispers, profiles, taking calls, blocks and reports: how a player deals with people in any
/// room. Lives on the control strand.
class Conversation {
 public:
  Conversation(const settings::Voice& voice, store::Storage& storage,
               placement::Placement& placement, people::People& people,
               identity::AddressLimits& addresses);

  /// Gives the line, once its listener's room has it. The speaker doesn't learn of a block.
  [[nodiscard]] Async<Result<protocol::Line>> whisper(const placement::Asker& speaker,
                                                      const protocol::Whisper& whisper);

  /// The blocker's room answers it.
  [[nodiscard]] Async<Result<>> block(const placement::Asker& asker, SocketId socket,
                                      protocol::RequestId re, const protocol::Block& block);
  [[nodiscard]] Async<Result<>> report(const placement::Asker& reporter,
                                       const protocol::Report& report);

  /// The person behind an id that `asker` has seen, here or gone.
  [[nodiscard]] Async<Result<placement::Acquaintance>> identify(PlayerId asker, PlayerId other);

 private:
  using Re = protocol::RequestId;
  using Person = people::Person;

  /// Asks the nodes alone, which needs no store. Fails with `no_player` if none has them.
  [[nodiscard]] Async<Result<placement::Acquaintance>> locate(PlayerId asker, PlayerId other);
  [[nodiscard]] static Async<Result<>> hear(Person& listener, placement::Whisper& call);
  [[nodiscard]] Async<Result<>> change_profile(Person& person, Re re, protocol::Profile& profile);
  [[nodiscard]] Async<Result<>> switch_voice(Person& person, Re re, protocol::Voice& voice) const;
  [[nodiscard]] Async<Result<>> count_block(const Person& person, const protocol::Block& block);
  [[nodiscard]] static Async<Result<>> apply_block(Person& person, placement::ApplyBlock& call);
  [[nodiscard]] static Async<Result<placement::Evidence>> give_evidence(
      Person& person, placement::GetEvidence& call);

  const settings::Voice& voice_;
  store::Storage& storage_;
  placement::Placement& placement_;
  people::People& people_;
  identity::AddressLimits& addresses_;
};

}  // namespace plaza::social
