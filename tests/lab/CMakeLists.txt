find_package(nlohmann_json REQUIRED)

plaza_test(lab request_test.cpp route_test.cpp svg_test.cpp
           LINK plaza::lab nlohmann_json::nlohmann_json)
