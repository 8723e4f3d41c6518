plaza_test(host
  batcher_test.cpp feed_test.cpp map_files_test.cpp rate_test.cpp search_pool_test.cpp
  walkers_test.cpp LINK plaza::host)
plaza_compile_in_batches(host_test 0)
