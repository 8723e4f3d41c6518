find_package(ZLIB REQUIRED)

add_executable(map_load_bench main.cpp)
target_include_directories(map_load_bench PRIVATE ${PROJECT_SOURCE_DIR})
target_link_libraries(map_load_bench PRIVATE fmt::fmt PkgConfig::zstd plaza::maps ZLIB::ZLIB)
set_target_properties(map_load_bench PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
