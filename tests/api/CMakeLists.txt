plaza_test(api attendance_test.cpp resources_test.cpp router_test.cpp LINK plaza_sim)
plaza_compile_in_batches(api_test 0)
