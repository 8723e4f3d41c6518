find_package(PkgConfig REQUIRED)
find_package(pugixml REQUIRED)
find_package(ZLIB REQUIRED)
pkg_check_modules(spng REQUIRED IMPORTED_TARGET spng)
pkg_check_modules(zstd REQUIRED IMPORTED_TARGET GLOBAL libzstd)

plaza_library(maps
  files.cpp image_header.cpp lint.cpp load.cpp moving_ai.cpp read_error.cpp regions.cpp
  scenario.cpp scene.cpp scene_json.cpp sources.cpp text.cpp walkable_png.cpp tiled/coverage.cpp
  tiled/depth_buffer.cpp tiled/document.cpp tiled/factors.cpp tiled/image_collector.cpp
  tiled/json.cpp tiled/layer_data.cpp tiled/node.cpp tiled/object.cpp tiled/place_properties.cpp
  tiled/places.cpp tiled/planes.cpp tiled/properties.cpp tiled/reference_resolver.cpp
  tiled/scene_builder.cpp tiled/skim.cpp tiled/tile_table.cpp tiled/tiled.cpp tiled/tileset.cpp tiled/walls.cpp
  tiled/xml.cpp)
target_link_libraries(plaza_maps
  PUBLIC plaza::core plaza::nav tl::expected
  PRIVATE fmt::fmt nlohmann_json::nlohmann_json PkgConfig::spng PkgConfig::zstd
          pugixml::pugixml ZLIB::ZLIB)
# The files are small and share their headers, so together they compile much sooner.
set_target_properties(plaza_maps PROPERTIES UNITY_BUILD ON)
if(NOT CMAKE_UNITY_BUILD)
  set_target_properties(plaza_maps PROPERTIES UNITY_BUILD_BATCH_SIZE 12)
endif()
