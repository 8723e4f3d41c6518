plaza_library(protocol codec.cpp json_writer.cpp text.cpp)
target_link_libraries(plaza_protocol PUBLIC plaza::core plaza::nav tl::expected
                      PRIVATE fmt::fmt nlohmann_json::nlohmann_json PkgConfig::utf8proc)
