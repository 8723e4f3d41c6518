plaza_library(api
  attendance_routes.cpp directory_route.cpp page_routes.cpp people_routes.cpp place_routes.cpp
  room_admin_routes.cpp
  room_routes.cpp service_routes.cpp session_routes.cpp
  setting_routes.cpp status_routes.cpp template_routes.cpp
  world_routes.cpp
  attendance_report.cpp bodies.cpp branding.cpp credentials.cpp csv.cpp fair_turns.cpp grid_json.cpp
  map_parts.cpp resources.cpp route.cpp router.cpp)
target_link_libraries(plaza_api
  PUBLIC plaza::net plaza::social
  PRIVATE fmt::fmt nlohmann_json::nlohmann_json plaza::lab)
plaza_compile_in_batches(plaza_api 13)
