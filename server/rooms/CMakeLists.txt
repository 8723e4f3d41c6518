plaza_library(rooms
  access.cpp admission.cpp atlas.cpp back_end_feed.cpp
  catalogue.cpp edits.cpp event_log.cpp feed.cpp idle_rooms.cpp map_choice.cpp
  map_folder.cpp map_watcher.cpp position_save_queue.cpp room_actor.cpp room_back_ends.cpp
  room_calls.cpp room_definition.cpp
  room_editor.cpp room_index.cpp room_loader.cpp room_moves.cpp room_plan.cpp room_summary.cpp
  route_planner.cpp search_pool.cpp site.cpp templates.cpp thread_shares.cpp)
target_link_libraries(plaza_rooms
  PUBLIC plaza::disk plaza::maps plaza::placement plaza::settings plaza::world
  PRIVATE fmt::fmt nlohmann_json::nlohmann_json)
plaza_compile_in_batches(plaza_rooms 13)
