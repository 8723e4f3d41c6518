plaza_test(auth jwt_test.cpp secrets_test.cpp LINK plaza::auth nlohmann_json::nlohmann_json)
