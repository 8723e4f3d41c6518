#include "social/back_ends.hpp"

#include "rooms/access.hpp"

namespace plaza::social {
namespace {

namespace command = rooms::command;

constexpr std::size_t most_back_ends_of_a_room = 8;

/// Takes a back end's requests to its room, if it has one.
class BackEndRoute final : public placement::Route {
 public:
  BackEndRoute(rooms::BackEndFeed::Id id, std::shared_ptr<rooms::RoomActor> room,
               std::function<void()> on_hang_up)
      : id_{id}, room_{std::move(room)}, on_hang_up_{std::move(on_hang_up)} {}

  void submit(protocol::RequestId re, protocol::RoomRequest request) override {
    if (room_) room_->post(command::Order{id_, re, std::move(request)});
  }
  void hang_up(bool /*goodbye*/) override { on_hang_up_(); }

 private:
  const rooms::BackEndFeed::Id id_;
  const std::shared_ptr<rooms::RoomActor> room_;
  const std::function<void()> on_hang_up_;
};

}  // namespace

BackEnds::BackEnds(runtime::Strand control, const settings::Auth& auth, store::Storage& storage,
                   placement::Placement& placement, rooms::Catalogue& catalogue,
                   rooms::RoomLoader& loader, people::People& people, people::Travel& travel,
                   people::Authority& authority)
    : control_{std::move(control)},
      auth_{auth},
      storage_{storage},
      placement_{placement},
      catalogue_{catalogue},
      loader_{loader},
      people_{people},
      travel_{travel},
      authority_{authority} {
  placement.handle<placement::Control>([this](auto& call) { return take_control(call); });
  placement.handle<placement::ReviewBackEnds>([this](auto& call) { return review(call.suspect); });
  catalogue.on_report(std::bind_front(&BackEnds::take_report, this));
  catalogue.on_change([this](const std::string& key) {
    for (const auto id : watchers_) tell_of_room(links_.at(id), key);
    if (catalogue_.find(key)) return;
    std::vector<Id> orphans;
    for (const auto& [id, link] : links_) {
      if (link.room && link.room->life != rooms::Room::Life::open) orphans.push_back(id);
    }
    for (const auto id : orphans) drop(id, CloseCode::room_gone);
  });
}

Async<Result<identity::Principal>> BackEnds::identify(const identity::Actor& actor) {
  const auto& credentials = actor.credentials.value();
  const bool is_admins = credentials.person == identity::admin_person && credentials.is_token();
  if (is_admins || identity::is_service(credentials.person))
    co_return co_await authority_.identify(actor);
  co_return refused(ErrorCode::forbidden, "A back end needs a service token, or the admin token.");
}

Async<Result<>> BackEnds::attach(Id id, Link& link, SocketId socket) {
  const auto hung_up = std::make_shared<bool>();
  const auto on_hang_up = [this, id, hung_up] {
    control_.post([this, id, hung_up] {
      *hung_up = true;
      drop(id, std::nullopt);
    });
  };
  const auto actor = link.room ? link.room->actor : nullptr;
  const placement::Placement::RouteMaker make = [&](std::shared_ptr<ClientSink> sink) {
    link.sink = std::move(sink);
    return std::make_shared<BackEndRoute>(id, actor, on_hang_up);
  };
  const bool attached = co_await placement_.attach(socket, make);
  // A revocation that came meanwhile hasn't seen this link.
  const auto who = co_await identify(link.actor);
  if (!who) co_return refused(who);
  if (attached && !*hung_up) co_return Result<>{};
  co_return refused(ErrorCode::unavailable, "Your socket can't be reached.");
}

Async<Result<>> BackEnds::take_control(placement::Control& call) {
  const auto who = co_await identify(call.actor);
  if (!who) co_return refused(who);
  const auto find_room = [&] {
    return catalogue_.get(call.subject).and_then([&](const rooms::RoomPtr& room) {
      return check_entry(*who, *room->summary, auth_).map([&] { return room; });
    });
  };
  if (const auto allowed = find_room(); !allowed) co_return refused(allowed);
  auto running = co_await loader_.hold(call.subject);
  if (!running) co_return refused(running);
  const auto room = find_room();
  if (!room) co_return refused(room);

  const auto id = ++last_id_;
  Link link{call.actor, *who, nullptr, *room, std::move(*running)};
  const auto attached = co_await attach(id, link, call.socket);
  if (!attached) co_return attached;
  if (link.room->life != rooms::Room::Life::open || !link.room->is_running() ||
      !placement_.owns(placement::Subject::room(call.subject))) {
    co_return refused(ErrorCode::unavailable, "The room is moving. Try again soon.");
  }
  if (link.room->back_ends >= most_back_ends_of_a_room) {
    co_return refused(ErrorCode::room_full, "That room has as many back ends as it may have.");
  }
  ++link.room->back_ends;
  link.room->actor->post(command::AddBackEnd{id, link.sink, call.contacts, call.re});
  links_.emplace(id, std::move(link));
  co_return attached;
}

Async<Result<>> BackEnds::watch_rooms(const placement::Control& call) {
  const auto who = co_await identify(call.actor);
  if (!who) co_return refused(who);
  const auto id = ++last_id_;
  Link link{call.actor, *who};
  const auto attached = co_await attach(id, link, call.socket);
  if (!attached) co_return attached;
  rooms::send_event(*link.sink, {call.re, protocol::Done{}});
  for (const auto& [key, room] : catalogue_.all()) tell_of_room(link, key);
  links_.emplace(id, std::move(link));
  watchers_.insert(id);
  co_return attached;
}

void BackEnds::tell_of_room(Link& link, const std::string& key) const {
  const auto room = catalogue_.find(key);
  const auto now = room && may_enter(link.who, *room->summary, auth_) ? room->summary : nullptr;
  const auto before = link.told.find(key);
  if (before != link.told.end()) {
    if (now && now->ref == before->second->ref) return;
    rooms::send_event(*link.sink, {{}, protocol::Closed{before->second->id}});
    link.told.erase(before);
  }
  if (!now) return;
  link.told[key] = now;
  protocol::Opened opened{now->id};
  if (now->original) opened.original = now->original->id;
  rooms::send_event(*link.sink, {{}, std::move(opened)});
}

void BackEnds::drop(Id id, std::optional<CloseCode> code) {
  const auto gone = links_.extract(id);
  if (!gone) return;
  watchers_.erase(id);
  const auto& link = gone.mapped();
  if (link.room) {
    --link.room->back_ends;
    catalogue_.keep_for_a_resume(*link.room);
    link.room->actor->post(command::RemoveBackEnd{id, code});
  } else if (code) {
    link.sink->close(*code);
  }
}

void BackEnds::abandon() {
  while (!links_.empty()) drop(links_.begin()->first, CloseCode::restart);
}

Async<Result<>> BackEnds::review(std::string suspect) {
  if (links_.empty()) co_return Result<>{};
  const auto newest = last_id_;
  const auto services =
      co_await storage_.call([](store::Store& store) { return store.services(); });
  std::vector<Id> revoked;
  for (const auto& [id, link] : links_) {
    const auto& digest = link.actor.credentials->session;
    if (id > newest || digest.empty()) continue;
    if (services ? std::ranges::count(*services, digest, &store::Service::digest) == 0
                 : link.who.name == suspect) {
      revoked.push_back(id);
    }
  }
  for (const auto id : revoked) drop(id, services ? CloseCode::signed_out : CloseCode::restart);
  co_return services.map([](const auto&) {});
}

Async<Result<protocol::Kept>> BackEnds::keep(const identity::Actor& actor,
                                             const protocol::Keep& request) {
  const auto who = co_await identify(actor);
  if (!who) co_return refused(who);
  const auto changes = request.data.value_or(protocol::Data{});
  const auto kept = co_await storage_.call(
      [&](store::Store& store) { return store.keep(request.player, who->person, changes); });
  if (!kept) co_return refused(kept);
  co_return kept->map([&](const protocol::Data& data) {
    return protocol::Kept{request.player, data};
  });
}

void BackEnds::take_report(const RoomRef& room, const world::Report& report, Id id) {
  const auto own = catalogue_.find(room);
  if (!own || !own->is_running()) return;
  if (const auto* admitting = std::get_if<world::Admitting>(&report)) {
    own->takes_newcomers = admitting->newcomers;
  } else if (const auto* lent = std::get_if<world::TagsLent>(&report)) {
    const auto person = people_.find(lent->player);
    if (person && person->stay && person->stay->room == own) person->stay->lent_tags = lent->tags;
  } else {
    const auto& order = std::get<world::Transfer>(report);
    const auto person = people_.find(order.player);
    const auto link = links_.find(id);
    if (!person || link == links_.end()) {
      return own->actor->post(
          command::RefuseTransfer{order.player, {ErrorCode::no_player, "That player has left."}});
    }
    people_.later(person->id(), [this, room, order, who = link->second.who](people::Person& sent) {
      return transfer(sent, room, order, who);
    });
  }
}

Async<> BackEnds::transfer(people::Person& person, RoomRef from, world::Transfer order,
                           identity::Principal who) {
  const auto here = person.stay->room;
  if (here->ref() != from) co_return;
  placement::Entry entry{order.room};
  const auto there = catalogue_.find(order.room);
  const bool is_its_own = there && may_enter(who, *there->summary, auth_);
  // In a room that isn't its own, it can do only what the player could.
  (is_its_own ? entry.granted : entry.arrival) = order.arrival;
  for (auto lock = is_its_own ? there->summary : nullptr; lock; lock = lock->original) {
    entry.lent_keys.push_back(lock->password_key);
  }
  const auto gone = co_await travel_.go(person, entry);
  if (!gone) here->actor->post(command::RefuseTransfer{order.player, gone.error()});
}

}  // namespace plaza::social
