find_package(OpenSSL 3 REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(sodium REQUIRED IMPORTED_TARGET libsodium)

plaza_library(auth admin_token.cpp jwt.cpp jwt_key.cpp password.cpp secrets.cpp sodium.cpp)
target_link_libraries(plaza_auth PUBLIC plaza::protocol
                      PRIVATE plaza::disk nlohmann_json::nlohmann_json OpenSSL::Crypto PkgConfig::sodium)
