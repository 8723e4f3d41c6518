#include "store/postgres/dialler.hpp"

#include <array>
#include <thread>

#include <libpq-fe.h>
#include <poll.h>

#include "store/sql/connection.hpp"

namespace plaza::store::postgres {
namespace {

using std::chrono::steady_clock;

constexpr const char* connect_seconds = "3";
constexpr std::chrono::milliseconds dial_pause{200};

/// libpq repeats what it can't parse, and would take the rest of such a password for a host.
void check_url(const std::string& url) {
  const auto rest = std::string_view{url}.substr(url.find("://") + 3);
  const auto last_at = rest.rfind('@');
  const bool stray_at = last_at != std::string_view::npos && rest.find_first_of("@/") < last_at;
  auto* options = stray_at ? nullptr : PQconninfoParse(url.c_str(), nullptr);
  if (options == nullptr) {
    throw sql::Error{
        "The database URL isn't postgresql://USER:PASSWORD@HOST:PORT/NAME, or has an option that "
        "PostgreSQL doesn't know. Within a part, write @ as %40, / as %2F and % as %25."};
  }
  PQconninfoFree(options);
}

bool is_ready(const auto& future, steady_clock::time_point by = {}) {
  return future.valid() && future.wait_until(by) == std::future_status::ready;
}

bool is_pending(const auto& future) { return future.valid() && !is_ready(future); }

/// The URL may name several hosts, of which this asks one.
bool ping(const std::string& url, const std::string& host, const std::string& address,
          const std::string& port) {
  const std::array<const char*, 6> keys{"dbname", "host", "hostaddr", "port", "connect_timeout"};
  const std::array<const char*, 6> values{url.c_str(), host.c_str(), address.c_str(),
                                          port.empty() ? "5432" : port.c_str(), connect_seconds};
  return PQpingParams(keys.data(), values.data(), 1) != PQPING_NO_RESPONSE;
}

}  // namespace

void Finish::operator()(PGconn* connection) const { PQfinish(connection); }

bool is_open(PGconn* connection) {
  // A database that has restarted has left its last words, and then the end of the stream.
  while (PQstatus(connection) == CONNECTION_OK) {
    pollfd socket{PQsocket(connection), POLLIN};
    if (poll(&socket, 1, 0) <= 0) return true;
    if (PQconsumeInput(connection) == 0) break;
  }
  return false;
}

Dialler::Dialler(std::string url, std::string name) : url_{std::move(url)}, name_{std::move(name)} {
  check_url(url_);
}

Dialler::~Dialler() { closing_ = true; }

Handle Dialler::dial() const {
  // The URL overrides what comes before it, and is overridden by what follows.
  const std::array<const char*, 7> keys{"connect_timeout", "tcp_user_timeout", "keepalives_idle",
                                        "dbname",          "application_name", "client_encoding"};
  const std::array<const char*, 7> values{connect_seconds, "5000",        "10",
                                          url_.c_str(),    name_.c_str(), "UTF8"};
  return Handle{PQconnectdbParams(keys.data(), values.data(), 1)};
}

Handle Dialler::dial_until_answered() {
  while (!closing_) {
    auto connection = dial();
    if (PQstatus(connection.get()) == CONNECTION_OK) return connection;
    std::unique_lock lock{mutex_};
    last_refusal_ = PQerrorMessage(connection.get());
    lock.unlock();
    std::this_thread::sleep_for(dial_pause);
  }
  return nullptr;
}

Handle Dialler::redial() {
  // One that was made while nobody asked may have ended since.
  auto waiting = is_ready(redialled_) ? redialled_.get() : nullptr;
  if (is_open(waiting.get())) return waiting;

  if (!redialled_.valid()) {
    last_refusal_ = "no answer";
    awaited_until_ = steady_clock::now();
    if (!is_pending(pinged_)) awaited_until_ += patience;
    redialled_ = std::async(std::launch::async, &Dialler::dial_until_answered, this);
  }
  return is_ready(redialled_, awaited_until_) ? redialled_.get() : nullptr;
}

std::string Dialler::last_refusal() const {
  const std::lock_guard lock{mutex_};
  return last_refusal_;
}

bool Dialler::is_answering(const PGconn* connection) {
  if (!is_pending(pinged_)) {
    pinged_ = std::async(std::launch::async, ping, url_, std::string{PQhost(connection)},
                         std::string{PQhostaddr(connection)}, std::string{PQport(connection)});
  }
  return is_ready(pinged_, steady_clock::now() + patience) && pinged_.get();
}

}  // namespace plaza::store::postgres
