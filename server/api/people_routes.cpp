// People, with the reports and sanctions on them, and the audit log.

#include <charconv>

#include "api/bodies.hpp"
#include "api/route.hpp"

namespace plaza::api {
namespace {

constexpr std::int64_t longest_page = 500;

std::optional<std::int64_t> whole_number(std::string_view text) {
  std::int64_t number = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  if (error != std::errc{} || end != text.data() + text.size()) return std::nullopt;
  return number;
}

Outcome<store::Page> page_of(const net::Request& request) {
  store::Page page;
  if (const auto before = request.query.find("before"); before != request.query.end()) {
    page.before = whole_number(before->second);
    if (!page.before) return refused(ErrorCode::bad_message, "before must be an id.");
  }
  if (const auto limit = request.query.find("limit"); limit != request.query.end()) {
    const auto number = whole_number(limit->second).value_or(0);
    if (number < 1 || number > longest_page) {
      return refused(ErrorCode::bad_message,
                     "limit must be from 1 to " + std::to_string(longest_page) + '.');
    }
    page.limit = number;
  }
  return page;
}

Answer find_people(Call& call) {
  const auto page = page_of(call.request);
  if (!page) co_return refused(page);
  const auto& text = call.request.query["q"];
  const auto people = co_await call.host.services().storage.call(
      [&](store::Store& store) { return store.find_people(text, page->limit); });
  if (!people) co_return refused(people);
  co_return json_text(json_objects(*people, [&](auto& field, const store::Person& person) {
    const auto present = call.host.roster().find(person.id);
    field("id", person.id);
    field("name", person.name);
    field("role", present ? present->role() : person.role);
    field("room", person.room);
    field("seen", person.seen);
    if (present) field("player", present->id);
    if (!present && call.host.services().cluster != nullptr) field("player", person.player);
  }));
}

Answer grant_role(Call& call) {
  const auto role = read_role(call.request.body);
  if (!role) co_return refused(role);
  co_return done(co_await call.host.moderation().grant(call.visitor, call.names[0], *role));
}

Answer erase_person(Call& call) {
  co_return done(co_await call.host.moderation().erase(call.visitor, call.names[0]));
}

Answer impose_sanction(Call& call) {
  const auto measure = read_measure(call.request.body);
  if (!measure) co_return refused(measure);
  co_return done(co_await call.host.moderation().impose(call.visitor, call.names[0], *measure));
}

Answer lift_sanction(Call& call) {
  const auto kind = protocol::from_name<store::SanctionKind>(call.names[1]);
  if (!kind) co_return not_found("A sanction is a mute or a ban.");
  co_return done(co_await call.host.moderation().lift(call.visitor, call.names[0], *kind));
}

Answer list_sanctions(Call& call) {
  const auto sanctions = call.host.moderation().sanctions();
  co_return json_text(json_objects(sanctions, [](auto& field, const store::Sanction& sanction) {
    field("person", sanction.person);
    field("name", sanction.name);
    field("kind", sanction.kind);
    field("reason", sanction.reason);
    field("since", sanction.since);
    field("until", sanction.until);
    field("address", sanction.address);
  }));
}

Answer list_reports(Call& call) {
  const auto page = page_of(call.request);
  if (!page) co_return refused(page);
  const auto reports = co_await call.host.services().storage.call(
      [&](store::Store& store) { return store.reports(*page); });
  if (!reports) co_return refused(reports);
  co_return json_text(json_objects(*reports, [](auto& field, const store::Report& report) {
    field("id", report.id);
    field("at", report.at);
    field("room", report.room);
    field("reporter", report.reporter);
    field("reporter_name", report.reporter_name);
    field("person", report.person);
    field("name", report.name);
    field("reason", report.reason);
    field("lines", report.lines);
    field("resolved", report.resolved);
  }));
}

Answer resolve_report(Call& call) {
  const auto id = whole_number(call.names[0]).value_or(0);
  const auto found = co_await call.host.services().storage.call(
      [&](store::Store& store) { return store.resolve_report(id); });
  if (!found) co_return refused(found);
  if (!*found) co_return not_found("There is no such report.");
  const auto detail = "report " + std::to_string(id);
  co_return done(co_await call.host.moderation().audit(call.visitor, "resolve", "", detail));
}

Answer list_audit_log(Call& call) {
  const auto page = page_of(call.request);
  if (!page) co_return refused(page);
  const auto acts = co_await call.host.services().storage.call(
      [&](store::Store& store) { return store.audit_log(*page); });
  if (!acts) co_return refused(acts);
  co_return json_text(json_objects(*acts, [](auto& field, const store::AuditEntry& act) {
    field("id", act.id);
    field("at", act.at);
    field("actor", act.actor);
    field("actor_name", act.actor_name);
    field("action", act.action);
    field("target", act.target);
    field("target_name", act.target_name);
    field("detail", act.detail);
  }));
}

}  // namespace

std::span<const Route> people_routes() {
  static constexpr std::array routes{
      Route{"GET", "/api/people", Need::moderate, find_people},
      Route{"DELETE", "/api/people/{}", Need::administer, erase_person},
      Route{"PUT", "/api/people/{}/role", Need::administer, grant_role, Body::small},
      Route{"POST", "/api/people/{}/sanctions", Need::moderate, impose_sanction, Body::small},
      Route{"DELETE", "/api/people/{}/sanctions/{}", Need::moderate, lift_sanction},
      Route{"GET", "/api/sanctions", Need::moderate, list_sanctions},
      Route{"GET", "/api/reports", Need::moderate, list_reports},
      Route{"POST", "/api/reports/{}/resolve", Need::moderate, resolve_report},
      Route{"GET", "/api/audit", Need::administer, list_audit_log},
  };
  return routes;
}

}  // namespace plaza::api
