find_package(Boost 1.81 REQUIRED)
find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(tl-expected REQUIRED)

plaza_library(maps
  advice.cpp base64.cpp fault.cpp files.cpp load.cpp moving_ai.cpp regions.cpp scenario.cpp
  scene.cpp scene_json.cpp sources.cpp text.cpp)
target_link_libraries(plaza_maps
  PUBLIC plaza::nav tl::expected
  PRIVATE Boost::headers fmt::fmt nlohmann_json::nlohmann_json)
