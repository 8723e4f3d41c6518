// People, with the reports and sanctions on them, and the audit log.

#include "api/bodies.hpp"
#include "api/route.hpp"
#include "social/finder.hpp"

namespace plaza::api {
namespace {

Result<store::Page> page_of(const HttpRequest& request) {
  store::Page page;
  if (const auto before = request.query.find("before"); before != request.query.end()) {
    page.before = number_in<std::int64_t>(before->second);
    if (!page.before) return refused(ErrorCode::bad_message, "before must be an id.");
  }
  return limit_of(request, page.limit).map([&](std::size_t limit) {
    return store::Page{page.before, limit};
  });
}

Answer find_people(Call& call) {
  const auto page = page_of(call.request);
  if (!page) co_return refused(page);
  const auto& text = call.request.query["q"];
  const auto people = co_await call.services.storage.find_people(text, page->limit);
  if (!people) co_return refused(people);
  co_return json_text(json_objects(*people, [&](auto& field, const store::Person& person) {
    const auto& [account, position, session] =
        std::tie(person.account, person.position, person.session);
    const bool is_here = session && call.services.control.now() < session->ends;
    const auto room = call.services.catalogue.find(position.room);
    field("id", account.id);
    field("name", account.profile.name);
    field("role", is_here ? std::max(account.role, session->voucher.role) : account.role);
    field("room", room ? room->summary->id : position.room.key);
    field("seen", account.seen);
    field("tags", account.tags);
    if (is_here) field("player", account.player);
  }));
}

/// Has the owner of the person in the path answer.
template <class Message>
placement::Placement::Answer<Message> ask_owner(Call& call, Message& message) {
  if (const auto valid = identity::check_person_id(call.names[0]); !valid) co_return refused(valid);
  message.subject = call.names[0];
  message.actor = call.actor;
  co_return co_await call.services.placement.call(message);
}

Answer grant_role(Call& call) {
  const auto role = read_role(call.request.body);
  if (!role) co_return refused(role);
  placement::Grant grant{.what = *role};
  co_return done(co_await ask_owner(call, grant));
}

Answer grant_tags(Call& call) {
  const auto tags = read_tags(call.request.body);
  if (!tags) co_return refused(tags);
  placement::Grant grant{.what = *tags};
  co_return done(co_await ask_owner(call, grant));
}

Answer erase_person(Call& call) {
  placement::Erase erase;
  co_return done(co_await ask_owner(call, erase));
}

Answer sign_out_everywhere(Call& call) {
  placement::SignOutEverywhere sign_out;
  co_return in_force(co_await ask_owner(call, sign_out));
}

Answer look_up(Call& call) {
  constexpr std::size_t longest_text = 200;
  constexpr Millis longest_rest{20};
  auto& services = call.services;
  placement::LookUp question{call.request.query["q"].substr(0, longest_text), call.principal};
  if (!services.addresses.take(identity::AddressLimit::look_ups, call.request.address.text,
                               services.control.now())) {
    co_return refused(ErrorCode::rate_limited, "Too many searches from your address. Wait a bit.");
  }
  placement::LookUp::Reply found;
  const auto start = services.control.now();
  co_await services.placement.call_all(question, [&found](auto& reply) {
    found.insert(found.end(), reply.begin(), reply.end());
    return false;
  });
  // The address's next look-up waits for this one, so joins get the strand meanwhile.
  const auto rest = std::min(2 * (services.control.now() - start), longest_rest);
  if (rest > Millis{0}) co_await runtime::pause(services.control, rest);
  social::keep_best(found);
  co_return json_text(json_objects(found, [](auto& field, const placement::Sighting& seen) {
    field("player", seen.player);
    field("name", seen.profile.name);
    field("look", seen.profile.look);
    field("room", seen.room);
    field("room_name", seen.room_name);
  }));
}

Answer impose_sanction(Call& call) {
  const auto measure = read_measure(call.request.body);
  if (!measure) co_return refused(measure);
  placement::Impose impose{.measure = *measure};
  co_return in_force(co_await ask_owner(call, impose));
}

Answer lift_sanction(Call& call) {
  const auto kind = from_name<store::SanctionKind>(call.names[1]);
  if (!kind) co_return not_found("A sanction is a mute or a ban.");
  placement::Lift lift{.kind = *kind};
  co_return in_force(co_await ask_owner(call, lift));
}

Answer list_sanctions(Call& call) {
  auto sanctions = co_await call.services.storage.sanctions();
  if (!sanctions) co_return refused(sanctions);
  std::erase_if(*sanctions,
                [&](const auto& each) { return !each.holds_at(call.services.control.now()); });
  co_return json_text(json_objects(*sanctions, [](auto& field, const store::Sanction& sanction) {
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
  const auto reports = co_await call.services.storage.call(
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
  const auto id = number_in<std::int64_t>(call.names[0]).value_or(0);
  const auto found = co_await call.services.storage.call(
      [&](store::Store& store) { return store.resolve_report(id); });
  if (!found) co_return refused(found);
  if (!*found) co_return not_found("There is no such report.");
  const auto detail = "report " + std::to_string(id);
  co_await audit(call, "resolve", "", detail);
  co_return HttpResponse{204};
}

Answer list_audit_log(Call& call) {
  const auto page = page_of(call.request);
  if (!page) co_return refused(page);
  const auto acts = co_await call.services.storage.call(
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
      Route{"GET", "/api/players", Need::visitor, At::node, look_up},
      Route{"DELETE", "/api/people/{}/sessions", Need::admin, At::node, sign_out_everywhere},
      Route{"GET", "/api/people", Need::moderator, At::node, find_people},
      Route{"DELETE", "/api/people/{}", Need::admin, At::node, erase_person},
      Route{"PUT", "/api/people/{}/role", Need::admin, At::node, grant_role, Body::small},
      Route{"PUT", "/api/people/{}/tags", Need::admin, At::node, grant_tags, Body::settings},
      Route{"POST", "/api/people/{}/sanctions", Need::moderator, At::node, impose_sanction,
            Body::small},
      Route{"DELETE", "/api/people/{}/sanctions/{}", Need::moderator, At::node, lift_sanction},
      Route{"GET", "/api/sanctions", Need::moderator, At::node, list_sanctions},
      Route{"GET", "/api/reports", Need::moderator, At::node, list_reports},
      Route{"POST", "/api/reports/{}/resolve", Need::moderator, At::node, resolve_report},
      Route{"GET", "/api/audit", Need::admin, At::node, list_audit_log},
  };
  return routes;
}

}  // namespace plaza::api
