plaza_library(nav factors.cpp grid.cpp legs.cpp options.cpp regions.cpp search.cpp snapshot.cpp)
target_include_directories(plaza_nav PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>
                                            $<INSTALL_INTERFACE:include>)
target_compile_features(plaza_nav PUBLIC cxx_std_20)
