find_package(OpenSSL 3 REQUIRED)

plaza_library(net http.cpp http_connection.cpp server.cpp tls.cpp trust.cpp websocket.cpp wire.cpp)
target_link_libraries(plaza_net PUBLIC plaza::host PRIVATE OpenSSL::SSL)
