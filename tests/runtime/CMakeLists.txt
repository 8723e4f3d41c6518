plaza_test(runtime async_test.cpp batcher_test.cpp LINK plaza_sim)
plaza_compile_in_batches(runtime_test 0)
