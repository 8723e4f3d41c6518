#include "sim/client.hpp"

#include <fmt/core.h>

#include "world/calls.hpp"

namespace plaza::sim {

using protocol::Welcome;

Client::Client(Model& model, std::size_t number, Machine& machine, Login login, protocol::Join join)
    : socket{machine.connect("socket" + std::to_string(number), login.address)},
      model_{model},
      number_{number},
      sees_everyone_{!join.sight} {
  socket->on_event = [this](const auto& event) { take(event); };
  if (login.token) join.token = login.token->text;
  if (login.secret) join.resume = login.secret->text;
  const auto act = model.begin_act();
  if (const auto& known = login.token ? login.token : login.secret) {
    known->person->present_since = std::min(known->person->present_since, act->began);
    known->person->role_since_present = std::max(known->person->role_since_present, known->role);
    if (join.arrival.password) known->person->passwords_tried.insert(*join.arrival.password);
  }
  const auto password = join.arrival.password.value_or("");
  ask(std::move(join), [this, login, act, password](const auto& answer, Moment) {
    take_answer_to_join(answer, login, act);
    if (session_) person().passwords_tried.insert(password);
  });
}

void Client::ask(protocol::RequestBody request, OnAnswer on_answer) {
  unanswered_[++last_request_] = {model_.now(), std::move(on_answer)};
  socket->request({last_request_, std::move(request)});
}

void Client::take(const protocol::Event& event) {
  verifier_.take(event);
  const auto* welcome = std::get_if<Welcome>(&event.body);
  const auto* said = std::get_if<protocol::Said>(&event.body);
  const auto* walked = std::get_if<protocol::Walked>(&event.body);
  const auto* typed = std::get_if<protocol::Typed>(&event.body);
  const auto* emoted = std::get_if<protocol::Emoted>(&event.body);
  const auto* changed = std::get_if<protocol::Changed>(&event.body);
  const auto* sent = std::get_if<protocol::Sent>(&event.body);
  // An event that everyone gets has the `re` of the player whom it is about.
  const auto about = said != nullptr      ? said->line.player
                     : walked != nullptr  ? walked->player
                     : typed != nullptr   ? typed->player
                     : emoted != nullptr  ? emoted->player
                     : changed != nullptr ? changed->player
                     : sent != nullptr    ? sent->player.value_or(player_)
                                          : player_;
  if (event.re && about == player_) {
    const auto question = unanswered_.extract(*event.re);
    if (!question) return complain(fmt::format("Request {} has a second answer.", *event.re));
    const auto& [asked, on_answer] = question.mapped();
    if (welcome != nullptr) entering_since_ = asked;
    if (on_answer) on_answer(event.body, asked);
  }

  if (!session_ && !event.re) return complain("An event came before the welcome.");
  if (welcome != nullptr) check_welcome(*welcome);
  check_spacing(event.body);
  if (const auto* call = std::get_if<protocol::InCall>(&event.body)) check_call(*call);
  if (const auto* signal = std::get_if<protocol::Signalled>(&event.body)) check_signal(*signal);
  auto* line = said == nullptr ? nullptr : check_line(said->line);
  if (line != nullptr && line->listener == nullptr) check_order(*line);
}

void Client::take_answer_to_join(const protocol::EventBody& answer, const Login& login,
                                 const ActPtr& act) {
  const auto* welcome = std::get_if<Welcome>(&answer);
  if (welcome == nullptr) {
    refusal_ = std::get<Error>(answer).code;
    return socket->hang_up(false);
  }
  player_ = welcome->you;
  if (login.secret && login.secret->text == welcome->resume) {
    session_ = login.secret;
    return model_.check_accepted(*session_, Role::visitor, act->began);
  }
  if (login.token) {
    session_ = login.token;
    model_.check_accepted(*session_, Role::visitor, act->began);
  } else {
    auto& guest = model_.people.emplace_back(World::guest_of(welcome->token.value()), login.address,
                                             *welcome->token);
    guest.present_since = act->began;
    session_ = {&guest};
  }
  session_->text = welcome->resume;
  session_->is_resume_secret = true;
  person().secrets.push_back(*session_);
  person().session.write(welcome->resume, act);
  model_.end_act(*act, Act::Outcome::unstored);
}

void Client::check_welcome(const Welcome& welcome) {
  const auto& room = model_.room(welcome.room.id);
  if (welcome.you != player_) complain("The player's id has changed.");
  if (room_.empty()) model_.note_player(person(), player_);
  model_.check_role(*session_, welcome.role, entering_since_);

  // Whoever is inside a room may stay, and come back while their session lasts.
  const bool joins = room_.empty();
  if (room.id != (joins ? person().settled_in : room_)) {
    const Credential bearer{.person = &person(),
                            .role = joins ? person().role_since_present : session_->role};
    model_.check_entry(&bearer, room, joins ? person().present_since : entering_since_);
  }
  room_ = room.id;
  call_.clear();
  check_contents(welcome, room);
}

void Client::check_contents(const Welcome& welcome, const Room& room) {
  const auto since = entering_since_;
  const auto expect = [&](bool kept, std::string_view what) {
    model_.expect(kept, since,
                  [&] { return fmt::format("{}'s welcome {}.", socket->name(), what); });
  };
  for (int x = 0; const auto& tile : room.tiles) {
    const auto& edits = welcome.room.edits.value;
    const auto edit = std::ranges::find(edits, nav::Tile{x++, 4}, &protocol::EditedTile::at);
    expect(tile.may_equal(since, edit == edits.end() ? "" : edit->furniture.value_or("")),
           "has the wrong furniture");
  }
  for (const auto& player : welcome.players) {
    const auto* other = model_.person_with(player.id);
    const bool blocked = std::ranges::count(welcome.blocked, player.id) > 0;
    expect(other == nullptr || person().blocks[other->id].may_equal(since, blocked),
           "has the wrong blocks");
  }
  const auto made = room.made_at(welcome.room.name);
  // A node that missed an erasure hears of it from the database, a little later.
  const auto erased_by = model_.world.is_cluster() ? std::min(since, model_.last_lull) : since;
  for (const auto& heard : welcome.history) {
    const auto* line = check_line(heard);
    if (line == nullptr || line->listener != nullptr) continue;
    if (line->first_heard < made) complain("The chat of a removed room is back: " + heard.text);
    const auto erased = model_.erased_players.find(heard.player);
    expect(erased == model_.erased_players.end() || erased->second > erased_by,
           "has an erased person's line");
  }
}

Line* Client::check_line(const protocol::Line& heard) {
  const auto found = model_.lines.find(heard.text);
  if (found == model_.lines.end()) {
    complain("Nobody said " + heard.text);
    return nullptr;
  }
  auto& line = found->second;
  const auto* speaker = model_.person_with(heard.player);
  if (speaker != line.speaker) complain(heard.text + " is put in another's mouth.");
  if (line.listener != nullptr) {
    if (&person() != line.speaker && &person() != line.listener) {
      complain(fmt::format("{} reads a whisper to {}.", person().id, line.listener->id));
    }
    return &line;
  }
  if (line.room.empty()) {
    line.room = room_;
    line.first_heard = model_.now();
  }
  if (line.room != room_) complain(fmt::format("{} was said in {}.", heard.text, line.room));
  return &line;
}

void Client::check_spacing(const protocol::EventBody& event) {
  if (const auto* welcome = std::get_if<Welcome>(&event)) {
    spacing_.reset();
    if (model_.room(room_).solid_uploads.contains(welcome->room.name)) spacing_.emplace(*welcome);
  } else if (const auto too_near = spacing_ ? spacing_->take(event) : std::nullopt) {
    complain("Two are nearer than half a tile: " + *too_near);
  }
}

void Client::check_call(const protocol::InCall& call) {
  call_ = call.with;
  if (call_.size() >= world::Calls::largest || std::ranges::count(call_, player_) > 0)
    complain("A call has the wrong size.");
  for (const auto id : call_) {
    const auto* other = model_.person_with(id);
    if (other == nullptr) continue;
    if (!person().took_calls || !other->took_calls) complain("Someone is in a call unasked.");
    const auto since = model_.last_lull;
    model_.expect(person().blocks[other->id].may_equal(since, false), since,
                  [&] { return person().id + " is in a call with one whom they block."; });
  }
}

void Client::check_signal(const protocol::Signalled& signal) {
  if (signal.data.json_text != std::to_string(number_of(player_)))
    complain("A signal was meant for another.");
  if (std::ranges::count(call_, signal.player) == 0)
    complain("A signal came from outside the call.");
}

void Client::check_order(Line& line) {
  if (!line.places.emplace(number_, ++lines_heard_).second) return complain("A line came twice.");
  for (const auto& [other, place] : line.places) {
    if (std::exchange(last_shared_[other], place) > place) {
      complain(fmt::format("socket{} got two lines in the other order.", other));
    }
  }
}

}  // namespace plaza::sim
