find_package(Boost 1.81 REQUIRED)
find_package(Threads REQUIRED)

# Beast takes long to compile, so this is built only by name.
add_executable(broadcast_baseline EXCLUDE_FROM_ALL baseline.cpp)
target_link_libraries(broadcast_baseline PRIVATE Boost::headers fmt::fmt plaza::protocol Threads::Threads)
target_compile_options(broadcast_baseline PRIVATE $<$<CXX_COMPILER_ID:GNU>:-Wno-restrict>)
set_target_properties(broadcast_baseline PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

add_executable(bare_send EXCLUDE_FROM_ALL bare_send.cpp)
target_link_libraries(bare_send PRIVATE fmt::fmt Threads::Threads)
set_target_properties(bare_send PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
