plaza_library(cluster
  cluster_placement.cpp
  membership/lease.cpp membership/member.cpp
  ownership/change_sync.cpp ownership/map_check.cpp ownership/ownership.cpp
  relay/frame_relay.cpp relay/gateway.cpp relay/relayed_sink.cpp relay/remote_clients.cpp
  membership/postgres_registry.cpp ownership/postgres_claims.cpp
  rpc/handshake.cpp rpc/mesh.cpp rpc/tcp_channel.cpp rpc/encoding.cpp)
target_link_libraries(plaza_cluster PUBLIC plaza::net plaza::placement
                      PRIVATE nlohmann_json::nlohmann_json)
plaza_compile_in_batches(plaza_cluster 8)
# GCC 12 misjudges the move of a variant that holds an optional.
target_compile_options(plaza_cluster PRIVATE $<$<CXX_COMPILER_ID:GNU>:-Wno-maybe-uninitialized>)
