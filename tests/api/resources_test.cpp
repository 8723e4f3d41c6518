#include "api/resources.hpp"

#include <gmock/gmock.h>

#include "sim/world/scheduler.hpp"

namespace plaza::api {
namespace {

struct LargeResources : testing::Test {
  sim::Random random{1};
  sim::Scheduler scheduler{random, SIZE_MAX};
  sim::Process process{scheduler};
  runtime::Strand strand{process};
  Resources resources{process, settings::Limits{.connections_per_address = 600}};
  std::vector<HttpResponse> unread;

  Async<> fetch(std::string key, HttpRequest request) {
    Resources::Recipe recipe;
    recipe.version = [] { return std::string{}; };
    recipe.make = [] { return Content{"image/png", std::string(70 << 20, 'x')}; };
    auto response = co_await resources.serve(request, key, recipe);
    unread.push_back(std::move(response.value()));
  }
  int status_of(std::string key, std::string address) {
    HttpRequest request;
    request.address.text = std::move(address);
    strand.spawn(fetch(std::move(key), request));
    const auto end = scheduler.now() + std::chrono::seconds{1};
    while (scheduler.step(end)) continue;
    return unread.back().status;
  }
};

TEST_F(LargeResources, AnAddressCanKeepOnlySoManyDifferentOnesInMemory) {
  for (const auto* key : {"a", "b", "c", "d", "e"}) ASSERT_EQ(status_of(key, "slow"), 200);
  EXPECT_EQ(status_of("f", "slow"), 429);
  EXPECT_EQ(status_of("e", "slow"), 200);
  EXPECT_EQ(status_of("f", "other"), 200);
  unread.clear();
  EXPECT_EQ(status_of("g", "slow"), 200);
}

}  // namespace
}  // namespace plaza::api
