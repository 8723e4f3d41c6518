plaza_library(world
  agenda.cpp chat.cpp detours.cpp doors.cpp heat.cpp room.cpp search.cpp seats.cpp sight.cpp spots.cpp
  walk.cpp walking.cpp)
target_link_libraries(plaza_world PUBLIC plaza::nav plaza::protocol)
