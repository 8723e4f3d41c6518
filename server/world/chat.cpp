#include "world/chat.hpp"

#include <cmath>

namespace plaza::world {
namespace {

using protocol::Scope;

constexpr std::size_t kept_asides = 200;
constexpr std::size_t evidence_lines = 10;

}  // namespace

std::optional<std::size_t> Chat::quiet_area(const Player& player) const {
  const auto& areas = stage_.plan->quiet_areas;
  const auto area = areas.find(player.tile(stage_.now));
  if (area == areas.end()) return std::nullopt;
  return area->second;
}

Audience Chat::within_earshot(const Player& speaker, Scope scope) const {
  if (scope == Scope::room) return Audience::everyone();
  const Tile here = speaker.tile(stage_.now);
  const auto area = quiet_area(speaker);
  const auto hears = [&](const Player& listener) {
    if (scope == Scope::area) return quiet_area(listener) == area;
    const Tile there = listener.tile(stage_.now);
    return std::hypot(there.x - here.x, there.y - here.y) <= stage_.rules().nearby_tiles;
  };
  Audience audience;
  for (const auto& [id, listener] : stage_.players) {
    if (hears(listener)) audience.also.push_back(id);
  }
  return audience;
}

Audience Chat::without_blockers(Audience audience, const Player& speaker) const {
  for (const auto& [id, listener] : stage_.players) {
    if (listener.identity.blocks(speaker.identity.person)) audience.except.push_back(id);
  }
  return audience;
}

void Chat::say(const Player& speaker, RequestId re, const protocol::Say& say) {
  const auto scope = quiet_area(speaker)          ? Scope::area
                     : say.nearby.value_or(false) ? Scope::nearby
                                                  : Scope::room;
  Remark remark{speaker.identity.person,
                {speaker.id, speaker.identity.name, say.text, scope, stage_.now}};
  const auto audience = within_earshot(speaker, scope);
  stage_.answer(speaker.id, re, without_blockers(audience, speaker), protocol::Said{remark.line});

  if (scope != Scope::room) return remember({std::move(remark), audience.also});
  stage_.effects.remarks.push_back(remark);
  history_.push_back(std::move(remark));
  if (history_.size() > history_lines) history_.pop_front();
}

void Chat::type(const Player& speaker, RequestId re, bool active) {
  stage_.answer(speaker.id, re, without_blockers(sight_.audience(speaker), speaker),
                protocol::Typed{speaker.id, active});
}

void Chat::emote(const Player& speaker, RequestId re, protocol::Gesture gesture) {
  stage_.answer(speaker.id, re, without_blockers(sight_.audience(speaker), speaker),
                protocol::Emoted{speaker.id, gesture});
}

void Chat::whisper_to(const Player& listener, Remark whisper) {
  if (listener.identity.blocks(whisper.person)) return;
  stage_.tell(Audience::only(listener.id), protocol::Said{whisper.line});
  remember({std::move(whisper), {listener.id}});
}

void Chat::remember(Aside aside) {
  asides_.push_back(std::move(aside));
  if (asides_.size() > kept_asides) asides_.pop_front();
}

void Chat::recall(std::vector<Remark> remarks) {
  history_.assign(std::make_move_iterator(remarks.begin()), std::make_move_iterator(remarks.end()));
}

void Chat::forget(const std::string& person) {
  std::erase_if(history_, [&](const Remark& remark) { return remark.person == person; });
  std::erase_if(asides_, [&](const Aside& aside) { return aside.remark.person == person; });
}

std::vector<protocol::Line> Chat::history(const Player& listener) const {
  std::vector<protocol::Line> lines;
  for (const auto& [person, line] : history_) {
    const bool kept = line.at > stage_.now - stage_.rules().keep_chat;
    if (kept && !listener.identity.blocks(person)) lines.push_back(line);
  }
  return lines;
}

std::vector<std::string> Chat::heard_from(const std::string& person, PlayerId listener) const {
  std::vector<const protocol::Line*> lines;
  for (const auto& remark : history_) {
    if (remark.person == person) lines.push_back(&remark.line);
  }
  for (const auto& [remark, listeners] : asides_) {
    if (remark.person == person && std::ranges::count(listeners, listener) > 0) {
      lines.push_back(&remark.line);
    }
  }
  std::ranges::stable_sort(lines, {}, &protocol::Line::at);

  std::vector<std::string> texts;
  for (const auto* line : std::span{lines}.last(std::min(lines.size(), evidence_lines))) {
    texts.push_back(line->text);
  }
  return texts;
}

}  // namespace plaza::world
