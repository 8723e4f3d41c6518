#pragma once

#include <deque>
#include <memory>
#include <queue>
#include <vector>

#include "bot/bot.hpp"
#include "bot/load.hpp"
#include "bot/verifier.hpp"

namespace plaza::bot {

/// A load's bots. It keeps them connected, and counts what they get.
class BotPool final : private Bot::Listener {
 public:
  /// Nobody connects until wait() is called.
  BotPool(const LoadPlan& plan, std::vector<Endpoint> endpoints, std::vector<RoomMap> maps,
          LoadStats& stats);
  BotPool(const BotPool&) = delete;
  BotPool& operator=(const BotPool&) = delete;
  /// All say goodbye.
  ~BotPool() override;

  /// Serves sockets once: returns when something has come, or at this time.
  void wait(Clock::time_point until);
  /// Whether everyone is playing or has given up.
  [[nodiscard]] bool all_joined() const { return stats_.playing + given_up_ == members_.size(); }

  // These do nothing to a bot that isn't playing.
  void click(std::size_t bot);
  /// It loses its socket, and resumes at once.
  void drop(std::size_t bot);
  /// It goes, with or without a goodbye, and someone new joins.
  void replace(std::size_t bot, bool on_purpose);

  /// Adds what the verifying bots found, with any disagreement between them, to the stats.
  void collect_faults();

 private:
  struct Member {
    Bot bot;
    std::size_t room = 0;
    Tile goal;
    std::unique_ptr<Verifier> verifier;
    /// Whether the stats count it as playing.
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
  using DueConnect = std::pair<Clock::time_point, std::size_t>;

  void on_read(Bot& bot, std::size_t bytes) override;
  void on_frame(Bot& bot, std::string_view frame, Encoding encoding) override;
  void on_joined(Bot& bot, std::int64_t earlier) override;
  void on_answer(Bot& bot, const EventView& answer) override;
  void on_lost(Bot& bot, const std::string& cause, bool may_retry) override;

  void connect(Member& member);
  void connect_those_due();
  void cut_timed_out();
  void note_absence(Member& member);

  const LoadPlan& plan_;
  std::vector<Endpoint> endpoints_;
  std::vector<RoomMap> maps_;
  LoadStats& stats_;
  Random random_;
  int poller_;
  std::vector<char> buffer_;
  /// When the socket that is being served was read.
  Clock::time_point now_ = Clock::now();
  Clock::time_point next_timeout_check_ = now_;

  std::deque<Member> members_;
  std::vector<std::size_t> playing_by_room_;
  std::priority_queue<DueConnect, std::vector<DueConnect>, std::greater<>> due_;
  std::size_t joining_ = 0;
  std::size_t given_up_ = 0;
  /// By request id.
  std::vector<Click> clicks_;
};

}  // namespace plaza::bot
