find_package(OpenSSL 3 REQUIRED)

plaza_library(cluster
  channel.cpp chore.cpp claims.cpp context.cpp custody.cpp digest.cpp far_people.cpp gateway.cpp
  handshake.cpp http_relay.cpp joins.cpp journeys.cpp lease.cpp map_check.cpp mesh.cpp news.cpp
  node.cpp ownership.cpp reception.cpp registry.cpp stand_ins.cpp)
target_link_libraries(plaza_cluster PUBLIC plaza::net PRIVATE OpenSSL::Crypto)
plaza_compile_in_batches(plaza_cluster 11)
