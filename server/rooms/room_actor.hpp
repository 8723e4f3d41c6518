#pragma once

#include "identity/token_service.hpp"
#include "rooms/commands.hpp"
#include "rooms/feed.hpp"
#include "rooms/position_save_queue.hpp"
#include "rooms/search_pool.hpp"
#include "rooms/thread_shares.hpp"
#include "store/storage.hpp"

namespace plaza::rooms {

/// Hears what becomes of rooms and their players, on the control strand.
class RoomListener {
 public:
  virtual ~RoomListener() = default;
  virtual void door_reached(const RoomRef& room, const world::DoorReached& door) = 0;
  /// Of newcomers at once, and every few seconds of those who have walked.
  virtual void moved(const RoomRef& room, const std::vector<Whereabouts>& players) = 0;
  /// It has been removed, or its requirement may have changed: some players must be taken out.
  virtual void room_narrowed(const RoomRef& room) = 0;
};

/// What all running rooms share. Apart from the last three, each is safe from any thread.
struct ActorServices {
  runtime::Strand control;
  const settings::Settings& settings;
  const identity::TokenService& tokens;
  store::Storage& storage;
  SearchPool& searches;
  /// Frees grids, which takes a while for a large one.
  runtime::Runner& disposer;
  ThreadShares shares;
  RoomListener* listener = nullptr;
  /// Has command::Routed sent to the room.
  std::function<void(const RoomRef&, world::RouteRequest)> find_route;
  /// With the back end that has asked for a transfer.
  std::function<void(const RoomRef&, const world::Report&, BackEndFeed::Id)> report;
};

/// Runs a room's rules on a strand of its own, and carries out their effects. It takes commands
/// from any thread, in the order in which they come.
class RoomActor : public std::enable_shared_from_this<RoomActor> {
 public:
  RoomActor(ActorServices& services, DefinitionPtr definition, const world::Heat::Sparse& heat);

  template <class Command>
  void post(Command command) {
    strand_.defer([self = shared_from_this(), command = std::move(command)]() mutable {
      std::ignore = self->run(command);
    });
  }

  /// Moves from `command`.
  template <class Command>
  [[nodiscard]] Async<typename Command::Reply> ask(Command& command) {
    return runtime::ask(strand_,
                        [self = shared_from_this(), &command] { return self->run(command); });
  }

 private:
  template <class Command>
  auto run(Command& command) {
    const runtime::Guard then{[this] { schedule(); }};
    if constexpr (requires { typename Command::Reply; }) {
      return handle(command);
    } else {
      handle(command);
      return Nothing{};
    }
  }

  void handle(command::Enter& enter);
  bool handle(command::HoldTile& hold);
  void handle(command::ReleaseTile& release);
  void handle(command::Resume& resume);
  void handle(command::Disconnect& disconnect);
  void handle(command::Look& look);
  command::Leave::Reply handle(command::Leave& leave);
  void handle(command::Request& request);
  void handle(command::Searched& searched);
  void handle(command::Routed& routed);
  void handle(command::RefuseDoor& refusal);
  void handle(command::Identify& identify);
  void handle(command::Whisper& whisper);
  void handle(command::Tell& tell);
  void handle(command::Forget& forget);
  void handle(command::Recall& recall);
  Nothing handle(command::Edit& edit);
  void handle(command::Rebuild& rebuild);
  void handle(command::UseTables& tables);
  void handle(command::UseChatRules& chat);
  void handle(command::UseBots& bots);
  void handle(command::AddBackEnd& back_end);
  void handle(command::RemoveBackEnd& back_end);
  void handle(command::Order& order);
  void handle(command::RefuseTransfer& refusal);
  command::Close::Reply handle(command::Close& close);
  command::ListPlayers::Reply handle(command::ListPlayers& list);
  world::Heard handle(command::GetHeard& get);
  command::GetFooting::Reply handle(command::GetFooting& get);
  world::Heat handle(command::GetHeat& get);

  [[nodiscard]] Time now() const { return strand_.now(); }
  void carry_out(world::Effects effects);
  /// Short searches take less time than handing them to the pool does.
  void search_here_if_short(world::Effects effects);
  void retry_held_searches();
  [[nodiscard]] bool must_rest(PlayerId player, Time time) const;
  /// Counts the time since `start` against the player. The clock's ticks are a fair sample of it.
  void charge(PlayerId player, Time start);
  void save(const world::Remark& remark);
  void start_search(world::SearchJob job);
  void welcome(PlayerId player, protocol::RequestId re, bool with_whispers = false);
  void welcome_back_end(BackEndFeed::Id id, protocol::RequestId re);
  /// Adds what the rules don't know.
  void complete(protocol::Welcome& welcome) const;
  void add_credentials(world::Notice& notice) const;
  void disconnect(PlayerId player, std::optional<CloseCode> code);
  void schedule();
  void wake();
  void report_unsaved(Time time);
  void report(std::vector<Whereabouts> moved);
  [[nodiscard]] Whereabouts whereabouts_of(const world::Player& player) const;

  ActorServices& services_;
  runtime::Strand strand_;
  /// Writes what the feed's sinks hold.
  runtime::Strand writer_;
  runtime::Timer timer_{strand_};
  DefinitionPtr definition_;
  world::Room room_;
  Feed feed_;
  BackEndFeed back_ends_;
  /// When the last back end's game ends, unless one is back by then.
  std::optional<Time> abandoned_at_;
  std::unordered_map<PlayerId, Client> clients_;
  /// Also of those without a socket, who may still be following someone.
  std::unordered_map<PlayerId, std::string> addresses_;
  std::shared_ptr<SearchPool::Queue> searches_ = std::make_shared<SearchPool::Queue>();
  /// The latest result of each player who must rest.
  std::map<PlayerId, command::Searched> held_searches_;
  std::optional<Time> retry_held_at_;
  PositionSaveQueue unsaved_;
  std::optional<Time> wakes_at_;
  /// A move has taken long, so the next is planned only after other rooms have had the thread.
  bool is_yielding_ = false;
  bool closed_ = false;
};

}  // namespace plaza::rooms
