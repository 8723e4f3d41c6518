#pragma once

#include "net/http.hpp"

namespace plaza::host {
class Host;
}

namespace plaza::api {

/// Answers every HTTP request: pages, rooms, the lab and the admin's routes.
[[nodiscard]] net::Handler make_handler(host::Host& host);

}  // namespace plaza::api
