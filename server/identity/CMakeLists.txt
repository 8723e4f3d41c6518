find_package(OpenSSL 3 REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(sodium REQUIRED IMPORTED_TARGET libsodium)

plaza_library(identity
  admin_token.cpp jwt.cpp jwt_key.cpp password.cpp principal.cpp rate_limits.cpp secrets.cpp
  sodium.cpp token_service.cpp)
target_link_libraries(plaza_identity
  PUBLIC plaza::protocol plaza::settings plaza::store
  PRIVATE plaza::disk nlohmann_json::nlohmann_json OpenSSL::Crypto PkgConfig::sodium)
plaza_compile_in_batches(plaza_identity 0)
