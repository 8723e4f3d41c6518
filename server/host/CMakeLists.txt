find_package(Boost 1.81 REQUIRED)
find_package(Threads REQUIRED)

plaza_library(host
  access.cpp addresses.cpp admission.cpp async.cpp clock.cpp courier.cpp feed.cpp host.cpp
  layout.cpp live_room.cpp map_files.cpp moderation.cpp passports.cpp room_sources.cpp rooms.cpp
  roster.cpp search_pool.cpp session.cpp social.cpp storage.cpp walkers.cpp worker.cpp)
target_link_libraries(plaza_host PUBLIC
  Boost::headers Threads::Threads
  plaza::auth plaza::maps plaza::settings plaza::store plaza::telemetry plaza::world)
# Asio's own functions are compiled once, in async.cpp.
target_compile_definitions(plaza_host PUBLIC BOOST_ASIO_SEPARATE_COMPILATION BOOST_ASIO_NO_DEPRECATED)
# GCC 12 misjudges Asio's coroutine frames and some string assignments.
target_compile_options(plaza_host PUBLIC
  $<$<CXX_COMPILER_ID:GNU>:-Wno-mismatched-new-delete -Wno-restrict -Wno-subobject-linkage>)
plaza_compile_in_batches(plaza_host 6)
