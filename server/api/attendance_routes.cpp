#include <ranges>

#include "api/attendance_report.hpp"
#include "api/route.hpp"

namespace plaza::api {
namespace {

/// Others get to the store in between.
constexpr std::size_t visits_in_a_call = 4000;
constexpr std::size_t most_visits = 500'000;

struct ListedVisit : store::Visit {
  static void fields(auto& self, auto&& field) {
    field("person", self.person);
    field("name", self.name);
    field("room", self.room);
    field("entered", self.entered);
    field("left", self.left);
  }
};

Result<store::VisitFilter> filter_of(Call& call) {
  auto& query = call.request.query;
  const auto now = call.services.control.now();
  const auto days = call.services.site.state()->settings.site.keep_attendance_days;
  const Time oldest = now - to_millis(days * std::chrono::days{1});
  const auto room = call.services.catalogue.find(query["room"]);
  // Another node's clock may be ahead.
  store::VisitFilter filter{oldest, now + std::chrono::days{1},
                            room ? room->summary->id : query["room"]};
  for (const auto& [name, time] : {std::pair{"from", &filter.from}, {"to", &filter.to}}) {
    if (query[name].empty()) continue;
    const auto given = number_in<std::int64_t>(query[name]);
    if (!given) {
      return refused(ErrorCode::bad_message,
                     name + std::string{" must be in milliseconds since 1970."});
    }
    *time = Time{Millis{*given}};
  }
  filter.from = std::max(filter.from, oldest);
  return filter;
}

/// The newest first, with those that are going on.
Async<Result<std::vector<store::Visit>>> read_visits(Call& call, const store::VisitFilter& filter) {
  placement::SaveAttendance save;
  co_await call.services.placement.call_all(save);
  std::vector<store::Visit> visits;
  store::Page page{.limit = visits_in_a_call};
  while (visits.size() <= most_visits) {
    auto more = co_await call.services.storage.call(
        [&](store::Store& store) { return store.visits(filter, page); });
    if (!more) co_return refused(more);
    std::ranges::move(more->matches, std::back_inserter(visits));
    if (!more->next) co_return visits;
    page.before = more->next;
  }
  co_return refused(ErrorCode::bad_message,
                    "That is over " + std::to_string(most_visits) +
                        " visits. Ask for a shorter time, or for one room.");
}

Answer show_attendance(Call& call) {
  const auto limit = limit_of(call.request, store::Page{}.limit);
  if (!limit) co_return refused(limit);
  const auto filter = filter_of(call);
  if (!filter) co_return refused(filter);
  const auto visits = co_await read_visits(call, *filter);
  if (!visits) co_return refused(visits);
  co_return json_text(co_await runtime::ask(call.workers.bodies, [&] {
    std::vector<ListedVisit> listed;
    for (const auto& visit : *visits | std::views::take(*limit)) listed.push_back({visit});
    return json_object([&](auto& field) {
      field("visits", listed);
      field("total", visits->size());
      field("people", people_among(*visits));
      field("chart", chart_of(*visits, *filter));
    });
  }));
}

Answer download_attendance(Call& call) {
  const auto filter = filter_of(call);
  if (!filter) co_return refused(filter);
  const auto visits = co_await read_visits(call, *filter);
  if (!visits) co_return refused(visits);
  auto csv = co_await runtime::ask(call.workers.bodies, [&] { return attendance_csv(*visits); });
  auto response = net::respond(200, "text/csv; charset=utf-8", std::move(csv));
  response.headers.emplace_back("Content-Disposition", R"(attachment; filename="attendance.csv")");
  co_return response;
}

}  // namespace

std::span<const Route> attendance_routes() {
  static constexpr std::array routes{
      Route{"GET", "/api/attendance", Need::admin, At::node, show_attendance},
      Route{"GET", "/api/attendance.csv", Need::admin, At::node, download_attendance},
  };
  return routes;
}

}  // namespace plaza::api
