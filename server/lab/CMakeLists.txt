find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(tl-expected REQUIRED)

plaza_library(lab crowd.cpp request.cpp route.cpp svg.cpp trace.cpp)
target_link_libraries(plaza_lab PUBLIC plaza::nav tl::expected
                      PRIVATE plaza::protocol fmt::fmt nlohmann_json::nlohmann_json)
