#pragma once

#include "people/person.hpp"
#include "people/player_ids.hpp"
#include "placement/placement.hpp"
#include "runtime/periodic_task.hpp"

namespace plaza::people {

/// The people whom this node owns. All that is done to one of them takes their turn here, so it
/// finds them as the act before it left them. Lives on the control strand.
class People {
 public:
  template <class Message>
  using Answer = placement::Placement::Answer<Message>;
  using PersonPtr = std::shared_ptr<Person>;

  People(runtime::Strand control, const settings::Settings& settings, store::Storage& storage,
         placement::Placement& placement);

  [[nodiscard]] Async<Result<>> start();
  void stop() { tidying_.stop(); }

  /// Has `act` answer one kind of call, in the turn of the person whom it is about.
  template <class Message>
  void handle(const std::function<Answer<Message>(Person&, Message&)>& act) {
    placement_.handle<Message>([this, act](Message& call) { return with_person(act, call); });
  }
  /// Likewise for a player's request, once it has passed its row in the table of traits.
  template <class Request>
  void handle_request(
      const std::function<Async<Result<>>(Person&, protocol::RequestId, Request&)>& act = {}) {
    handle<placement::FromPlayer<Request>>(
        [this, act](Person& person, auto& call) { return if_permitted(act, person, call); });
  }
  /// Starts an act in the turn of a person. It is dropped unless they then have a stay here.
  void later(std::string person, std::function<Async<>(Person&)> act,
             runtime::Urgency urgency = runtime::Urgency::usual);

  /// Null unless this node has them.
  [[nodiscard]] PersonPtr find(const std::string& person) const;
  [[nodiscard]] PersonPtr find(PlayerId player) const;
  [[nodiscard]] const auto& all() const { return by_id_; }

  /// Takes over a person from another node.
  PersonPtr adopt(store::Person record);
  /// Stores nothing.
  void drop(const Person& person);
  /// Has the person's next turn read them from the store again.
  void unload(Person& person);

  /// Their own, or else a new one, which is theirs once it has been given to set_profile().
  [[nodiscard]] Async<Result<PlayerId>> player_for(const Person& person);
  [[nodiscard]] Async<Result<>> ensure_account(Person& person);

  // Each of these changes one field, and has it stored soon.
  void set_profile(Person& person, PlayerId player, store::Profile profile);
  void set_vouched(Person& person, Role role, const std::string& issuer);
  void set_position(Person& person, store::Position position);
  void set_session(Person& person, std::optional<store::Session> session);
  void set_session_end(Person& person, Time end);
  void set_sign_ins(Person& person, std::vector<store::SignIn> sign_ins);
  void set_findable(Person& person, bool findable);
  /// Has the store take back a role or tags that were refused.
  void restore_grants(Person& person);
  void save_visit(Person& person, const store::Visit& visit);

  /// How many calls wait for their turn.
  [[nodiscard]] std::size_t waiting_for(const Person& person) const {
    return placement_.waiting_for(person.id());
  }
  [[nodiscard]] Time now() const { return control_.now(); }
  /// When a session ends if its socket is lost now.
  [[nodiscard]] Time resume_deadline() const { return now() + to_millis(settings_.resume); }
  /// When one with a socket does. It is put off in time, so it matters only if this node dies.
  [[nodiscard]] Time session_horizon() const;

 private:
  template <class Message, class Act>
  Answer<Message> with_person(const Act& act, Message& call) {
    if constexpr (requires { call.is_new; }) {
      if (call.is_new) make(call.subject)->loaded = true;
    }
    const auto person = co_await load(call.subject);
    if (!person) co_return refused(person);
    co_return co_await act(**person, call);
  }

  template <class Request, class Act>
  Async<Result<placement::Asker>> if_permitted(const Act& act, Person& person,
                                               placement::FromPlayer<Request>& call) {
    const auto asker = permit(person, call.socket, protocol::traits<Request>);
    if (!asker || !act) co_return asker;
    const auto done = co_await act(person, call.re, call.request);
    if (!done) co_return refused(done);
    co_return asker;
  }

  [[nodiscard]] Async<Result<PersonPtr>> load(const std::string& id);
  [[nodiscard]] PersonPtr make(const std::string& id);
  void take_record(const PersonPtr& person, store::Person record);
  [[nodiscard]] Result<placement::Asker> permit(const Person& person, SocketId socket,
                                                const protocol::RequestTraits& traits) const;
  Async<> act_in_turn(std::string id, std::function<Async<>(Person&)> act,
                      runtime::Urgency urgency);
  void defer(Person& person, const std::function<void(store::PersonUpdate&)>& change);
  [[nodiscard]] bool is_idle(const Person& person) const;
  Async<> tidy();

  runtime::Strand control_;
  const settings::Settings& settings_;
  store::Storage& storage_;
  placement::Placement& placement_;
  PlayerIds ids_{control_, storage_};
  std::unordered_map<std::string, PersonPtr> by_id_;
  std::unordered_map<PlayerId, PersonPtr> by_player_;
  runtime::PeriodicTask tidying_;
};

}  // namespace plaza::people
