find_package(Boost 1.81 REQUIRED)
find_package(Threads REQUIRED)

plaza_library(runtime async.cpp async_mutex.cpp periodic_task.cpp thread_runtime.cpp)
target_link_libraries(plaza_runtime PUBLIC Boost::headers Threads::Threads plaza::core plaza::telemetry)
# Asio's own functions are compiled once, in thread_runtime.cpp.
target_compile_definitions(plaza_runtime PUBLIC BOOST_ASIO_SEPARATE_COMPILATION BOOST_ASIO_NO_DEPRECATED)
# A recycled frame may be far larger than an idle socket's coroutine needs, and is then kept for hours.
target_compile_definitions(plaza_runtime PUBLIC BOOST_ASIO_DISABLE_AWAITABLE_FRAME_RECYCLING)
# GCC 12 misjudges Asio's coroutine frames and some string assignments.
target_compile_options(plaza_runtime PUBLIC
  $<$<CXX_COMPILER_ID:GNU>:-Wno-mismatched-new-delete -Wno-restrict -Wno-subobject-linkage>)
plaza_compile_in_batches(plaza_runtime 0)
