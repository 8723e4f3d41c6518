#pragma once

#include <deque>
#include <memory>
#include <queue>
#include <vector>

#include "bot/bot.hpp"
#include "bot/load.hpp"
#include "bot/verifier.hpp"

namespace plaza::bot {

/// A load's bots. It keeps them connected, and tallies what they get.
class Crowd final : private Bot::Listener {
 public:
  /// Nobody connects until wait() is called.
  Crowd(const Plan& plan, std::vector<Site> sites, std::vector<Ground> grounds, Tally& tally);
  Crowd(const Crowd&) = delete;
  Crowd& operator=(const Crowd&) = delete;
  /// All say goodbye.
  ~Crowd() override;

  /// Serves sockets once: returns when something has come, or at this time.
  void wait(Clock::time_point until);
  /// Whether everyone is playing or has given up.
  [[nodiscard]] bool gathered() const { return tally_.playing + given_up_ == members_.size(); }

  // These do nothing to a bot that isn't playing.
  void click(std::size_t bot);
  /// It loses its socket, and resumes at once.
  void drop(std::size_t bot);
  /// It goes, with or without a goodbye, and someone new joins.
  void replace(std::size_t bot, bool on_purpose);

  /// Adds what the verifying bots found, with any disagreement between them, to the tally.
  void compare_notes();

 private:
  struct Member {
    Bot bot;
    std::size_t room = 0;
    Tile goal;
    std::unique_ptr<Verifier> verifier;
    /// Whether the tally counts it as playing.
    bool counted = false;
    std::size_t connections = 0;
    unsigned failures = 0;
    std::uint64_t unanswered = 0;
    /// Since when it has been waiting for the server, without hearing from it.
    std::optional<Clock::time_point> waiting_since;
    std::optional<Clock::time_point> lost_at;
  };
  struct Click {
    Clock::time_point sent;
    std::int64_t player = 0;
    /// How many bots it should reach.
    std::size_t audience = 0;
  };
  using Appointment = std::pair<Clock::time_point, std::size_t>;

  void heard(Bot& bot, std::string_view frame) override;
  void joined(Bot& bot, std::int64_t earlier) override;
  void answered(Bot& bot, const Glance& answer) override;
  void lost(Bot& bot, const std::string& cause, bool may_retry) override;

  void connect(Member& member);
  void connect_those_due();
  void cut_those_unheard();
  void note_absence(Member& member);

  const Plan& plan_;
  std::vector<Site> sites_;
  std::vector<Ground> grounds_;
  Tally& tally_;
  Random random_;
  int poller_;
  std::vector<char> buffer_;
  /// When the socket that is being served was read.
  Clock::time_point now_ = Clock::now();
  Clock::time_point next_roll_call_ = now_;

  std::deque<Member> members_;
  std::vector<std::size_t> playing_by_room_;
  std::priority_queue<Appointment, std::vector<Appointment>, std::greater<>> due_;
  std::size_t joining_ = 0;
  std::size_t given_up_ = 0;
  /// By request id.
  std::vector<Click> clicks_;
};

}  // namespace plaza::bot
