find_package(PkgConfig REQUIRED)
pkg_check_modules(sodium REQUIRED IMPORTED_TARGET libsodium)

# Whole servers in simulated surroundings. The tests of several modules use it too.
add_library(plaza_sim STATIC
  world/cluster_tables.cpp world/database.cpp world/machine.cpp world/maps.cpp world/network.cpp
  world/scene.cpp world/scheduler.cpp world/socket.cpp world/world.cpp)
plaza_include_folder(plaza_sim PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(plaza_sim PUBLIC plaza::app fmt::fmt nlohmann_json::nlohmann_json
                      PRIVATE plaza::disk PkgConfig::sodium)
plaza_compile_in_batches(plaza_sim 0)

if(PLAZA_SANITIZE STREQUAL thread)
  return()
endif()

add_library(plaza_sim_runs STATIC
  browsers.cpp builders.cpp client.cpp crowd.cpp inspection.cpp model.cpp referees.cpp
  run.cpp staff.cpp weather.cpp)
target_include_directories(plaza_sim_runs PUBLIC ${PROJECT_SOURCE_DIR})
target_link_libraries(plaza_sim_runs PUBLIC plaza_sim plaza::bot)
plaza_compile_in_batches(plaza_sim_runs 0)

add_executable(plaza_simulate main.cpp)
target_link_libraries(plaza_simulate PRIVATE plaza_sim_runs)

plaza_test(sim replay_test.cpp LINK plaza_sim_runs)

# The same seeds every time, in parts that can run side by side. An unoptimised build takes fewer.
set(seeds 2)
if(CMAKE_BUILD_TYPE STREQUAL Release)
  set(seeds 100)
endif()
foreach(first IN ITEMS 0 100 200 300)
  add_test(NAME sim.seeds_from_${first} COMMAND plaza_simulate ${first} ${seeds})
  set_tests_properties(sim.seeds_from_${first} PROPERTIES COST 100 TIMEOUT 900)
endforeach()
