#include <gmock/gmock.h>

#include "api/attendance_report.hpp"
#include "api/csv.hpp"
#include "sim/world/scene.hpp"

namespace plaza::api {
namespace {

using namespace std::chrono_literals;

TEST(Csv, TextStaysText) {
  for (const std::string text : {"=1+1", "+1", "-1", "@a", " =1", "\t=1", "＝1", "\u200B=1", "007",
                                 "1/2", "TRUE", "May 5"}) {
    EXPECT_EQ(csv_text(text), "\"'" + text + '"');
  }
  for (const std::string text : {"", "Ada", "May", "Bo 2", "艾达", "Émile, Jr"}) {
    EXPECT_EQ(csv_text(text), '"' + text + '"');
  }
  EXPECT_EQ(csv_text(R"(a"b;=1)"), R"("a""b;'=1")");
}

TEST(AttendanceChart, CountsTheMostWhoWereThereAtOnce) {
  const auto visit = [](Millis from, Millis to) {
    return store::Visit{.entered = Time{from}, .left = Time{to}};
  };
  const std::vector visits{visit(70s, 130s), visit(130s, 190s), visit(80s, 90s), visit(310s, 310s)};
  const auto chart = chart_of(visits, {Time{}, Time::max()});
  EXPECT_EQ(chart.from, Time{60s});
  EXPECT_EQ(chart.step, 60'000);
  EXPECT_THAT(chart.counts, testing::ElementsAre(2, 1, 1, 0, 1));
  EXPECT_THAT(chart_of(std::vector{visit(0h, 9000h)}, {Time{}, Time::max()}).counts,
              testing::SizeIs(testing::Le(121)));
}

TEST(Attendance, AVisitEndsWhenItsSocketDidAndACrashLosesSecondsOnly) {
  sim::Scene scene{1, {{"attendance.enabled", "true"}}};
  auto& ada = scene.join({.name = "Ada"});
  scene.join({.name = "Bo"});
  scene.run_for(100s);
  ada.socket->hang_up(false);
  scene.run_for(100s);
  scene.crash();
  const auto csv = *scene.call(scene.machines[0], "GET", "/api/attendance.csv").body;
  EXPECT_THAT(csv, testing::ContainsRegex("\"Ada\"[^\r]*,100\r"));
  EXPECT_THAT(csv, testing::ContainsRegex("\"Bo\"[^\r]*,1[789][0-9]\r"));
}

TEST(Attendance, AVisitGoesOnUntilAnotherRoomIsEntered) {
  sim::Scene scene{1, {{"attendance.enabled", "true"}}};
  auto& ada = scene.join({.room = "hall"});
  for (const auto* room : {"hall", "garden", "garden"}) {
    scene.run_for(10s);
    ASSERT_EQ(ada.refusal(protocol::Visit{room}), std::nullopt);
  }
  const auto csv = *scene.call(scene.machines[0], "GET", "/api/attendance.csv").body;
  EXPECT_EQ(std::ranges::count(csv, '\n'), 3) << csv;
}

}  // namespace
}  // namespace plaza::api
