// The least that a broadcast can cost: one send() for each frame, and nothing else.
//
// It writes to each of its loopback connections ten times a second, fifty at a time, while another
// thread reads them. It prints the writing thread's processor time for one write, in µs.
//
// usage: bare_send CONNECTIONS FRAME_BYTES SECONDS

#include <array>
#include <chrono>
#include <ctime>
#include <span>
#include <string>
#include <thread>
#include <vector>

#include <arpa/inet.h>
#include <fmt/core.h>
#include <netinet/tcp.h>
#include <sys/epoll.h>
#include <sys/resource.h>

namespace {

using namespace std::chrono_literals;

int checked(int result) {
  if (result < 0) throw std::system_error{errno, std::generic_category()};
  return result;
}

/// Returns the writing ends. The poller gets the others.
std::vector<int> connect_pairs(std::size_t count, int poller) {
  sockaddr_in address{.sin_family = AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}};
  auto* const any = reinterpret_cast<sockaddr*>(&address);
  socklen_t size = sizeof address;
  const int listener = checked(socket(AF_INET, SOCK_STREAM, 0));
  checked(bind(listener, any, size));
  checked(listen(listener, 1));
  checked(getsockname(listener, any, &size));

  std::vector<int> writers(count);
  for (auto& writer : writers) {
    epoll_event reader{EPOLLIN | EPOLLET, {.fd = checked(socket(AF_INET, SOCK_STREAM, 0))}};
    checked(connect(reader.data.fd, any, size));
    checked(epoll_ctl(poller, EPOLL_CTL_ADD, reader.data.fd, &reader));
    writer = checked(accept(listener, nullptr, nullptr));
    const int on = 1;
    checked(setsockopt(writer, IPPROTO_TCP, TCP_NODELAY, &on, sizeof on));
  }
  return writers;
}

void read_all(const std::stop_token& stop, int poller) {
  std::vector<char> buffer(256 << 10);
  std::array<epoll_event, 64> ready{};
  while (!stop.stop_requested()) {
    const int count = epoll_wait(poller, ready.data(), ready.size(), 100);
    for (const auto& event : std::span{ready}.first(std::max(count, 0))) {
      recv(event.data.fd, buffer.data(), buffer.size(), MSG_DONTWAIT);
    }
  }
}

double thread_micros() {
  timespec time{};
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
  return 1e6 * static_cast<double>(time.tv_sec) + 1e-3 * static_cast<double>(time.tv_nsec);
}

double micros_a_write(std::size_t connections, std::size_t frame_bytes, std::size_t seconds) {
  constexpr std::size_t batch = 50;
  const int poller = checked(epoll_create1(0));
  const auto writers = connect_pairs(connections, poller);
  const std::jthread reader{read_all, poller};
  const std::string frame(frame_bytes, 'w');
  const auto between_writes = std::chrono::nanoseconds{100ms} / connections;

  const auto writes = connections * 10 * seconds;
  const auto start = std::chrono::steady_clock::now();
  const double before = thread_micros();
  for (std::size_t i = 0; i < writes; ++i) {
    if (i % batch == 0) std::this_thread::sleep_until(start + i * between_writes);
    checked(static_cast<int>(send(writers[i % connections], frame.data(), frame.size(), 0)));
  }
  return (thread_micros() - before) / static_cast<double>(writes);
}

}  // namespace

int main(int argc, char** argv) try {
  if (argc != 4) throw std::invalid_argument{"usage: bare_send CONNECTIONS FRAME_BYTES SECONDS"};
  rlimit descriptors{};
  getrlimit(RLIMIT_NOFILE, &descriptors);
  descriptors.rlim_cur = descriptors.rlim_max;
  setrlimit(RLIMIT_NOFILE, &descriptors);
  fmt::print("{}\n", micros_a_write(std::stoul(argv[1]), std::stoul(argv[2]), std::stoul(argv[3])));
} catch (const std::exception& error) {
  std::fputs(error.what(), stderr);
  return 1;
}
