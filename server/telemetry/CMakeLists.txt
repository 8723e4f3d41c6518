find_package(prometheus-cpp REQUIRED)
find_package(spdlog REQUIRED)

plaza_library(telemetry log.cpp metrics.cpp)
target_link_libraries(plaza_telemetry PRIVATE plaza::core prometheus-cpp::core spdlog::spdlog)
