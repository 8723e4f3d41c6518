plaza_library(sockets client_session.cpp dispatcher.cpp)
target_link_libraries(plaza_sockets PUBLIC plaza::net plaza::social)
plaza_compile_in_batches(plaza_sockets 0)
