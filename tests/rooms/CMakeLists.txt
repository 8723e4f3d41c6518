plaza_test(rooms
  edits_test.cpp fairness_test.cpp feed_test.cpp life_test.cpp loading_test.cpp map_folder_test.cpp
  position_save_queue_test.cpp search_pool_test.cpp thread_shares_test.cpp
  LINK plaza_sim)
plaza_compile_in_batches(rooms_test 0)
