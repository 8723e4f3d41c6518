find_package(fmt REQUIRED)
find_package(nlohmann_json 3.11 REQUIRED)
find_package(tl-expected REQUIRED)

plaza_library(protocol codec.cpp json_writer.cpp text.cpp)
target_link_libraries(plaza_protocol PUBLIC plaza::nav tl::expected PRIVATE fmt::fmt nlohmann_json::nlohmann_json)
