plaza_test(world
  calls_test.cpp chat_test.cpp crowd_test.cpp doors_test.cpp edits_test.cpp passing_test.cpp
  places_test.cpp seats_test.cpp sight_test.cpp simulation_test.cpp spots_test.cpp walking_test.cpp
  watching_test.cpp
  LINK plaza::world)
plaza_compile_in_batches(world_test 0)
