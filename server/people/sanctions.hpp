#pragma once

#include <map>

#include "identity/principal.hpp"
#include "store/storage.hpp"

namespace plaza::people {

/// "for good", or "until" a time, and the reason if there is one.
[[nodiscard]] std::string terms_of(const store::Sanction& sanction);
/// What the sanctioned person is told when it stops them.
[[nodiscard]] tl::unexpected<Error> stopped_by(const store::Sanction& sanction);

/// The bans that cover an address, of which every node has a copy. They hold guests without a role.
/// Lives on the control strand.
class AddressBans {
 public:
  explicit AddressBans(store::Storage& storage) : storage_{storage} {}

  /// Null if there is none.
  [[nodiscard]] const store::Sanction* find(const identity::Principal& who,
                                            const ClientAddress& address, Time now) const;
  /// Tells nothing of the ban's reason, which is somebody else's.
  [[nodiscard]] Result<> check(const identity::Principal& who, const ClientAddress& address,
                               Time now) const;

  void set(const std::string& person, const std::optional<store::Sanction>& ban);
  [[nodiscard]] Async<Result<>> reload();

 private:
  store::Storage& storage_;
  std::multimap<std::string, store::Sanction> by_address_;
  std::uint64_t changes_ = 0;
};

}  // namespace plaza::people
