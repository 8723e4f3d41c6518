#pragma once

#include <vector>

#include "rooms/catalogue.hpp"

namespace plaza::rooms {

/// Which of the running rooms to unload now. Of those that nobody wants, the `kept` that were
/// wanted last stay, unless they are large. The others get a while, unless there are very many.
[[nodiscard]] std::vector<RoomPtr> rooms_to_unload(const Catalogue::Rooms& running,
                                                   std::size_t kept, Time now);

}  // namespace plaza::rooms
