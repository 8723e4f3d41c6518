plaza_library(placement local_placement.cpp placement.cpp socket_table.cpp)
target_link_libraries(plaza_placement PUBLIC plaza::identity plaza::runtime plaza::store plaza::world)
plaza_compile_in_batches(plaza_placement 0)
