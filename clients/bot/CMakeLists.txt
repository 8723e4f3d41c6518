find_package(Boost 1.81 REQUIRED COMPONENTS url)
find_package(OpenSSL 3 REQUIRED)

plaza_library(bot
  bot.cpp bot_pool.cpp endpoint.cpp event_view.cpp frames.cpp latency_histogram.cpp load.cpp
  load_stats.cpp room_map.cpp stream.cpp verifier.cpp)
target_link_libraries(plaza_bot PUBLIC plaza::protocol
                      PRIVATE Boost::url fmt::fmt nlohmann_json::nlohmann_json OpenSSL::SSL
                              plaza::http_client)
# GCC 12 misjudges some string assignments (its bug 105329).
target_compile_options(plaza_bot PRIVATE $<$<CXX_COMPILER_ID:GNU>:-Wno-restrict>)
plaza_compile_in_batches(plaza_bot 6)
