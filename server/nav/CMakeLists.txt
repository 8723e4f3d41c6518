plaza_library(
  nav
  cluster_graph.cpp
  factors.cpp
  grid.cpp
  jump_graph.cpp
  jump_landmarks.cpp
  lanes.cpp
  legs.cpp
  options.cpp
  pages.cpp
  regions.cpp
  search.cpp
  snapshot.cpp
  surveyor.cpp
  tile_landmarks.cpp)
target_include_directories(plaza_nav PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>
                                            $<INSTALL_INTERFACE:include>)
target_compile_features(plaza_nav PUBLIC cxx_std_20)
