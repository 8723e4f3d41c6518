plaza_library(world
  arrivals.cpp calls.cpp chat.cpp chat_rules.cpp contacts.cpp crossings.cpp crowd_planner.cpp
  crowding.cpp detours.cpp earshot.cpp game.cpp gates.cpp heard.cpp heat.cpp journeys.cpp
  landing.cpp passing.cpp place_news.cpp places.cpp reach.cpp room.cpp room_control.cpp
  room_players.cpp search.cpp seats.cpp sidings.cpp sight.cpp spots.cpp thresholds.cpp
  timer_queue.cpp townsfolk.cpp traffic.cpp walk.cpp walking.cpp)
target_link_libraries(plaza_world PUBLIC plaza::nav plaza::protocol)
plaza_compile_in_batches(plaza_world 17)
