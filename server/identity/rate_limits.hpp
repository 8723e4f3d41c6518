#pragma once

// Rates belong to a person and to an address, so a new socket doesn't start them afresh.

#include <array>
#include <mutex>
#include <string>
#include <unordered_map>

#include "core/result.hpp"
#include "core/token_bucket.hpp"
#include "protocol/traits.hpp"
#include "settings/settings.hpp"

namespace plaza::identity {

using protocol::Limit;

[[nodiscard]] Rate rate_of(Limit limit, const settings::Limits& limits);
[[nodiscard]] tl::unexpected<Error> over_limit(Limit limit);

/// What one person, or one socket, has used of the rates that requests count against.
struct Allowance {
  std::array<TokenBucket, protocol::limit_count> buckets;

  [[nodiscard]] Result<> take(protocol::LimitSet wanted, const settings::Limits& limits, Time now,
                              std::size_t bytes = 0);
  [[nodiscard]] bool full(const settings::Limits& limits, Time now) const;
};

enum class AddressLimit {
  joins,
  new_guests,
  wrong_passwords,
  wrong_tokens,
  traces,
  requests,
  look_ups,
  copies,
  further_blocks,
  guests_reports,
  // These two are counted by the person, in place of an address.
  own_rooms,
  own_edits,
  chat,
  reports,
};

/// Holds each network address to its rates. Safe from any thread.
class AddressLimits {
 public:
  explicit AddressLimits(const settings::Limits& limits);

  /// The rates of chat and reports grow with an address's sockets, since a school has only one.
  void count_sockets(const std::string& address, int more);

  [[nodiscard]] bool take(AddressLimit limit, const std::string& address, Time now);
  [[nodiscard]] bool is_spent(AddressLimit limit, const std::string& address, Time now);
  /// For an act that turned out not to count, such as a right guess.
  void give_back(AddressLimit limit, const std::string& address);

  /// Forgets the addresses that are as good as new.
  void tidy(Time now);

 private:
  static constexpr std::size_t count = 14;

  struct Usage {
    int sockets = 0;
    std::array<TokenBucket, count> buckets;
  };

  [[nodiscard]] Rate rate_for(const Usage& usage, std::size_t limit) const;

  const bool lifted_;
  const std::array<Rate, count> rates_;
  std::mutex mutex_;
  std::unordered_map<std::string, Usage> usage_;
};

/// One socket's rates. Anyone can come back as a new guest, so a socket borrows its first burst of
/// chat and reports from its address. After that it lives on what it has earned by staying, and a
/// neighbour who drains the address can't silence it. Use it on one strand.
class SocketLimits {
 public:
  SocketLimits(const settings::Limits& limits, AddressLimits& addresses, std::string address,
               Time now);
  SocketLimits(const SocketLimits&) = delete;
  SocketLimits& operator=(const SocketLimits&) = delete;
  ~SocketLimits() { addresses_.count_sockets(address_, -1); }

  [[nodiscard]] Result<> take(protocol::LimitSet wanted, Time now);

 private:
  const settings::Limits& limits_;
  AddressLimits& addresses_;
  const std::string address_;
  Allowance allowance_;
  TokenBucket earned_chat_;
  TokenBucket earned_reports_;
};

}  // namespace plaza::identity
