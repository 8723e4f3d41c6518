#include "sim/staff.hpp"

#include <fmt/core.h>

namespace plaza::sim {
namespace {

using Outcome = Act::Outcome;

bool is_success(int status) { return status / 100 == 2; }

}  // namespace

Outcome Staff::outcome_of(const HttpResponse& response) const {
  if (is_success(response.status))
    return response.status == 202 ? Outcome::unstored : Outcome::stored;
  return response.status / 100 == 4 ? Outcome::refused : Outcome::unknown;
}

void Staff::send(const Order& order) {
  const auto credential =
      crowd_.credential_of(random_.one_in(3) ? crowd_.someone() : model_.people[0]);
  // Rights count as they are when the body has come.
  const auto since = std::make_shared<Moment>(model_.now());
  Exchange exchange{.body = order.body, .on_body = [this, since] { *since = model_.now(); }};
  exchange.request.address.text = credential.person->address;
  if (random_.one_in(4)) exchange.body_delay = random_.delay(std::chrono::seconds{5});
  exchange.on_response = [this, order, credential, since](const HttpResponse& response) {
    --unanswered_;
    if (is_success(response.status)) model_.check_accepted(credential, order.need, *since);
    // Another node may still be at it.
    const bool goes_on =
        model_.world.is_cluster() &&
        (!response.body || response.body->find("may or may not") != std::string::npos);
    if (!is_success(response.status) && goes_on) return;
    if (order.act) model_.end_act(*order.act, outcome_of(response));
    if (order.then) order.then(response.status, outcome_of(response));
  };
  ++unanswered_;
  model_.world.send(crowd_.some_machine(), order.method, order.target, credential.text,
                    std::move(exchange));
}

void Staff::read(const std::string& target, const std::string& token,
                 const std::function<void(const std::string&, Moment)>& check) {
  ++unanswered_;
  model_.world.send(crowd_.some_machine(), "GET", target, token,
                    {.on_response = [this, check, since = model_.now()](const auto& response) {
                      --unanswered_;
                      if (is_success(response.status)) check(*response.body, since);
                    }});
}

void Staff::grant_role() {
  auto& person = crowd_.someone();
  const auto role = random_.one_in(3) ? Role::visitor : static_cast<Role>(random_.below(4));
  const auto act = model_.begin_act();
  person.role.write(role, act);
  send({"PUT", "/api/people/" + person.id + "/role", Role::admin,
        fmt::format(R"({{"role":"{}"}})", name_of(role)), act});
}

void Staff::impose() {
  auto& person = crowd_.someone();
  const auto measure = crowd_.some_measure();
  const auto body = fmt::format(R"({{"action":"{}"{}}})", name_of(measure.action),
                                measure.by_address ? R"(,"by_address":true)" : "");
  send({"POST", "/api/people/" + person.id + "/sanctions", Role::moderator, body,
        crowd_.begin_measure(measure.action, person)});
}

void Staff::lift_ban() {
  auto& person = random_.one_in(4) ? random_.pick(model_.people) : crowd_.someone();
  const auto act = model_.begin_act();
  person.banned.write(false, act);
  send({"DELETE", "/api/people/" + person.id + "/sanctions/ban", Role::moderator, "", act});
}

void Staff::erase() {
  auto& person = crowd_.someone();
  const auto act = model_.begin_act();
  const bool is_first = !person.erased.may_equal(act->began, true);
  person.keeps_player = false;
  person.erased.write(true, act);
  person.role.write(Role::visitor, act);
  person.has_key.write(false, act);
  person.session.write("", act);
  for (auto& sign_in : person.sign_ins) sign_in.ended.write(true, act);
  for (const auto& other : model_.people) person.blocks[other.id].write(false, act);
  send({"DELETE", "/api/people/" + person.id, Role::admin, "", act,
        [this, is_first, player = person.player](int status, Outcome) {
          if (is_success(status) && is_first)
            model_.erased_players.try_emplace(player, model_.now());
        }});
}

void Staff::sign_out_everywhere() {
  auto& person = crowd_.someone();
  const auto act = model_.begin_act();
  person.session.write("", act);
  for (auto& sign_in : person.sign_ins) sign_in.ended.write(true, act);
  send({"DELETE", "/api/people/" + person.id + "/sessions", Role::admin, "", act});
}

void Staff::change_site() {
  if (random_.one_in(2)) {
    return send({"PATCH", "/api/site/settings", Role::admin,
                 fmt::format(R"({{"attendance.enabled":{}}})", random_.one_in(2))});
  }
  const bool whispers = !random_.one_in(3);
  const auto act = model_.begin_act();
  model_.whispers.write(whispers, act);
  send({"PATCH", "/api/site/settings", Role::moderator,
        fmt::format(R"({{"chat.whispers":{},"chat.slow_seconds":{}}})", whispers, random_.below(2)),
        act});
}

std::string Staff::new_lock(Room& room, const ActPtr& act) {
  static constexpr std::array kinds{"open", "members", "password"};
  Lock lock{random_.pick(kinds)};
  if (lock.access == "password") lock.password = room.last_password = crowd_.new_word();
  room.lock.write(lock, act);
  return fmt::format(R"("room.access":"{}","room.password":{})", lock.access,
                     lock.password.empty() ? "null" : '"' + lock.password + '"');
}

Room& Staff::uploaded_room() {
  return model_.rooms[map_files + random_.below(room_ids.size() - map_files)];
}

void Staff::lock_room() {
  // The hall stays open, or soon nobody would get in.
  auto& room = model_.rooms[1 + random_.below(room_ids.size() - 1)];
  const auto act = model_.begin_act();
  send({"PATCH", "/api/rooms/" + room.id + "/settings", Role::admin,
        '{' + new_lock(room, act) + '}', act});
}

void Staff::upload_room() {
  auto& room = uploaded_room();
  const auto name = crowd_.new_word();
  const auto act = model_.begin_act();
  // What happens only if there is no such room yet.
  const auto makes_room = room.uploads[name] = model_.begin_act();
  for (auto& tile : room.tiles) tile.write("", makes_room);
  const auto crowd = static_cast<protocol::Crowd>(random_.below(3));
  if (crowd == protocol::Crowd::solid) room.solid_uploads.insert(name);
  auto settings = fmt::format(R"("room.name":"{}","walk.crowd":"{}")", name, name_of(crowd));
  if (random_.one_in(2)) {
    settings += ',' + new_lock(room, act);
  } else {
    room.lock.write({"open"}, makes_room);
  }
  send({"PUT", "/api/rooms/" + room.id, Role::admin, upload_json(settings), act,
        [this, makes_room](int status, Outcome outcome) {
          model_.end_act(*makes_room, status == 200 ? Outcome::refused : outcome);
        }});
}

void Staff::remove_room() {
  auto& room = uploaded_room();
  const auto act = model_.begin_act();
  room.lock.write({}, act);
  send({"DELETE", "/api/rooms/" + room.id, Role::admin, "", act});
}

void Staff::edit_room() {
  auto& room = random_.pick(model_.rooms);
  const auto x = random_.below(room.tiles.size());
  const auto furniture = crowd_.new_word();
  const auto act = model_.begin_act();
  room.tiles[x].write(furniture, act);
  send({"PATCH", "/api/rooms/" + room.id + "/tiles", Role::builder,
        fmt::format(R"({{"tiles":[{{"at":[{},4],"furniture":"{}","blocked":{}}}]}})", x, furniture,
                    random_.one_in(2)),
        act});
}

void Staff::look_around() {
  const auto& room = random_.pick(model_.rooms);
  switch (random_.below(7)) {
    case 2:
      return send({"GET", "/api/attendance", Role::admin});
    case 3:
      return send({"GET", "/api/players", Role::visitor});
    case 4:
      return send({"PATCH", "/api/me", Role::visitor, R"({"findable":false})"});
    case 0:
      return send({"GET", "/api/audit", Role::admin});
    case 1:
      return send({"GET", "/api/rooms/" + room.id + "/players", Role::moderator});
    default:
      read("/api/rooms/" + room.id + "/grid", "",
           [this, &room](const auto&, Moment since) { model_.check_entry(nullptr, room, since); });
  }
}

void Staff::announce() {
  send({"POST", "/api/announcements", Role::moderator, R"({"text":"Hear ye"})"});
}

}  // namespace plaza::sim
