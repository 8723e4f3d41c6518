plaza_test(identity jwt_test.cpp rate_limits_test.cpp secrets_test.cpp
           LINK plaza::identity nlohmann_json::nlohmann_json)
