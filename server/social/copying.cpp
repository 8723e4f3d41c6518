#include "social/copying.hpp"

namespace plaza::social {
namespace {

constexpr int deepest_copy = 4;

Millis tidying_interval(const settings::Settings& settings) {
  return std::min<Millis>(to_millis(settings.keep_temporary) / 4, std::chrono::minutes{1});
}

}  // namespace

Copying::Copying(runtime::Strand control, const settings::Settings& settings,
                 store::Storage& storage, placement::Placement& placement,
                 const rooms::Catalogue& catalogue, rooms::RoomLoader& loader,
                 rooms::RoomEditor& editor, people::Authority& authority, const AuditLog& audit)
    : control_{std::move(control)},
      settings_{settings},
      storage_{storage},
      placement_{placement},
      catalogue_{catalogue},
      loader_{loader},
      editor_{editor},
      authority_{authority},
      audit_{audit},
      tidying_{control_, tidying_interval(settings), [this] { return tidy(); }} {
  placement.handle<placement::MakeCopy>([this](auto& call) { return make(call); });
  placement.handle<placement::ReviewOwner>(
      [this](auto& call) { return review_rooms_of(call.person); });
  placement.handle<placement::EndCopy>(
      [this](auto& call) { return end_if_deserted(call.subject); });
}

Result<> Copying::check_limits(const placement::MakeCopy& call, bool is_visitors) const {
  const auto& limits = settings_.limits;
  // Visitors must leave some for the host.
  if (catalogue_.copies() >= (is_visitors ? limits.copies / 2 : limits.copies)) {
    return tl::make_unexpected(Error{.code = ErrorCode::forbidden,
                                     .message = "This server has as many rooms as it may have.",
                                     .rule = "copies"});
  }
  int depth = 0;
  for (auto room = catalogue_.original(call.copy.of); room; room = room->original) ++depth;
  if (depth <= deepest_copy) return {};
  return refused(ErrorCode::bad_message,
                 "That room is a copy of a copy of a copy of a copy. Copy an earlier one.");
}

Async<Result<>> Copying::authorize(const placement::MakeCopy& call, rooms::CopyRequest& request) {
  if (!call.actor) co_return check_limits(call, false);
  const auto who = co_await authority_.identify(*call.actor);
  if (!who) co_return refused(who);
  const auto original = catalogue_.original(call.copy.of);
  if (!original) co_return refused(ErrorCode::no_room, "That template has just gone.");
  auto allowed = rooms::check_may_copy(*who, *original, settings_.auth);
  const bool is_visitor = who->role < protocol::Role::builder;
  if (allowed && is_visitor &&
      (call.copy.owner != who->person || call.copy.kind == store::Copy::Kind::lasting)) {
    allowed = refused(ErrorCode::forbidden, "Only a builder can make a room for someone else.");
  }
  if (allowed) allowed = check_limits(call, is_visitor);
  if (is_visitor) request.most_of_its_owner = settings_.limits.rooms_per_person;
  request.act = audit_.entry(*who, "copy", call.subject, "", "of " + original->id);
  co_return allowed;
}

Async<Result<>> Copying::make(placement::MakeCopy& call) {
  rooms::CopyRequest request{call.copy, call.name, call.listed};
  const rooms::RoomEditor::Authorize authorize = [&] { return this->authorize(call, request); };
  const auto made = co_await editor_.copy(call.subject, request, authorize);
  if (!made) co_return made;
  if (request.act) log_act(*request.act);
  co_await placement_.spread_changes();
  co_return made;
}

Result<> Copying::check_deserted(const rooms::Room& room) const {
  if (room.summary->is_temporary() && room.players == 0 &&
      room.last_occupied + to_millis(settings_.keep_temporary) <= control_.now()) {
    return {};
  }
  return refused(ErrorCode::forbidden, "That room is still wanted.");
}

Async<Result<>> Copying::end_if_deserted(std::string key) {
  const rooms::RoomEditor::Authorize is_deserted = [&]() -> Async<Result<>> {
    co_return catalogue_.get(key).and_then(
        [this](const auto& room) { return check_deserted(*room); });
  };
  const auto ended = co_await editor_.remove(key, is_deserted);
  if (ended) co_await placement_.spread_changes();
  co_return ended;
}

Async<Result<>> Copying::review_rooms_of(std::string person) {
  const auto rooms = catalogue_.summaries();
  for (const auto& room : *rooms) {
    if (room->is_owned_by(person)) co_await loader_.renew(room->ref.key);
  }
  co_return Result<>{};
}

Async<Result<>> Copying::review_owners() {
  if (catalogue_.copies() == 0) co_return Result<>{};
  const auto stored = co_await storage_.call([](store::Store& store) { return store.copies(); });
  if (!stored) co_return refused(stored);
  for (const auto& entry : *stored) {
    const auto room = catalogue_.find(entry.first);
    if (!room || !room->summary->copy || room->summary->copy == entry.second) continue;
    co_await loader_.renew(entry.first);
  }
  co_return Result<>{};
}

Async<> Copying::tidy() {
  if (catalogue_.copies() == 0) co_return;
  std::ignore = co_await review_owners();
  placement::CountPlayers census;
  const bool all_told = co_await placement_.call_all(census, [this](auto& counts) {
    for (const auto& [key, players] : counts) {
      if (const auto room = catalogue_.find(key)) room->last_occupied = control_.now();
    }
    return false;
  });
  if (!all_told) co_return;
  std::vector<placement::EndCopy> deserted;
  for (const auto& [key, room] : catalogue_.all()) {
    if (room->summary->is_temporary() && check_deserted(*room)) deserted.push_back({key});
  }
  for (auto& call : deserted) std::ignore = co_await placement_.call(call);
}

}  // namespace plaza::social
