#include "protocol/codec.hpp"
#include "tests/fuzz/fuzzer.hpp"

void plaza::tests::fuzz(std::string_view input) {
  const auto request = protocol::parse_request(input);
  if (!request) {
    promise(!request.error().message.empty(), "a refusal says why");
    return;
  }
  const auto written = protocol::request_json(*request);
  const auto again = protocol::parse_request(written);
  promise(again && protocol::request_json(*again) == written, "a request reads back as written");
}
