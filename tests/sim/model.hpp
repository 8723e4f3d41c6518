#pragma once

#include <deque>
#include <set>

#include "sim/history.hpp"
#include "sim/world/maps.hpp"
#include "sim/world/world.hpp"

namespace plaza::sim {

using protocol::Role;

struct Person;
struct SignIn;

/// Something to sign in with, and what it should be worth.
struct Credential {
  Person* person = nullptr;
  std::string text;
  /// What it adds to the person's own role.
  Role role = Role::visitor;
  /// Which of the site's JWT secrets it goes back to. 0 for none.
  int jwt_key = 0;
  bool is_resume_secret = false;
  /// Null unless it came of one.
  const SignIn* sign_in = nullptr;
};

struct SignIn {
  Credential pass;
  std::string cookie;
  History<bool> ended;
};

struct Person {
  std::string id;
  std::string address;
  /// A guest's, or the admin's.
  std::string token;
  /// Every resume secret that they were given, the newest last.
  std::deque<Credential> secrets;
  std::deque<SignIn> sign_ins;
  std::set<std::string> passwords_tried;
  PlayerId player{};
  /// `player` is stored, and nobody has tried to erase them since.
  bool keeps_player = false;
  /// They have asked to, at some time.
  bool took_calls = false;
  /// A session lets its person back into their room. This one's began no earlier than that.
  Moment present_since = never;
  /// The highest of any token that they have joined with since then.
  Role role_since_present = Role::visitor;
  /// Where they were at the last lull, if anywhere.
  std::string settled_in;

  History<Role> role;
  /// The resume secret that works. Empty for none.
  History<std::string> session;
  /// The tag that opens safes.
  History<bool> has_key;
  History<bool> muted;
  History<bool> banned;
  History<bool> erased;
  std::map<std::string, History<bool>> blocks;

  [[nodiscard]] bool is_guest() const { return id.starts_with("guest:"); }
  [[nodiscard]] bool is_member() const { return id.starts_with("member:"); }
};

struct Lock {
  /// As room.access has it. Empty where there is no such room.
  std::string access;
  std::string password;

  friend bool operator==(const Lock&, const Lock&) = default;
};

struct Room {
  std::string id;
  History<Lock> lock;
  std::string last_password;
  /// The furniture at [x, 4].
  std::array<History<std::string>, 3> tiles;
  /// Each upload names the room anew. Its act here holds only if it made a new room.
  std::map<std::string, ActPtr> uploads;
  std::set<std::string> solid_uploads;

  /// No line from before this belongs in the room that has this name.
  [[nodiscard]] Moment made_at(const std::string& name) const;
};

/// Each has a text of its own.
struct Line {
  const Person* speaker = nullptr;
  /// Of a whisper.
  const Person* listener = nullptr;
  Moment first_heard = never;
  std::string room;
  /// For each client that got it, how many lines it had got before.
  std::map<std::size_t, std::size_t> places;
};

/// What the servers have told their clients, and what follows from it. It knows nothing of how they
/// work.
class Model {
 public:
  explicit Model(World& its_world);

  [[nodiscard]] Moment now() { return ++moment_; }
  [[nodiscard]] ActPtr begin_act();
  /// An act whose outcome is unknown needn't be ended.
  void end_act(Act& act, Act::Outcome outcome);
  /// Whatever wasn't stored may be gone.
  void note_loss();
  /// Call it after each step.
  void watch();
  /// Nothing has failed or been asked for a while, so all is stored that ever will be.
  void note_lull();

  /// Fails the run, unless a node has been serving without a lease since then. Such a node can't
  /// know of revocations.
  void expect(bool promise_kept, Moment since, const std::function<std::string()>& otherwise);
  void fail(std::string why) { world.journal.fail(std::move(why)); }

  [[nodiscard]] static bool may_have(const Credential& credential, Role least, Moment since);
  /// Call these when the server has accepted a credential, or shown a person's role.
  void check_accepted(const Credential& credential, Role least, Moment since);
  void check_role(const Credential& credential, Role shown, Moment since);
  /// Call it when the server has opened a safe.
  void check_key(const Credential& credential, Moment since);
  /// Without a credential, for a stranger.
  void check_entry(const Credential* credential, const Room& room, Moment since);

  [[nodiscard]] Room& room(std::string_view id);
  /// Null if nobody has been seen with it.
  [[nodiscard]] Person* person_with(PlayerId player);
  void note_player(Person& person, PlayerId player);

  World& world;
  std::deque<Person> people;
  std::vector<Room> rooms;
  std::map<std::string, Line> lines;
  /// With the moment at which the erasure was acknowledged.
  std::map<PlayerId, Moment> erased_players;
  /// The site's rule. No room has one of its own.
  History<bool> whispers{true};
  int jwt_key = 1;
  Moment last_lull = 0;

 private:
  Moment moment_ = 0;
  Moment last_loss_ = 0;
  Moment last_split_ = 0;
  /// Since the last lull.
  std::vector<ActPtr> acts_;
  std::map<PlayerId, Person*> by_player_;
  std::vector<Machine::Presence> presences_;
};

}  // namespace plaza::sim
