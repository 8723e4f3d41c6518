find_package(GTest REQUIRED)
find_package(rapidcheck REQUIRED)
include(GoogleTest)

# plaza_test(NAME SOURCES… LINK TARGETS…) makes the GoogleTest program NAME_test. The tests that
# match TOGETHER FILTER run in one process, since they share something that is slow to start.
function(plaza_test name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" TOGETHER LINK)
  add_executable(${name}_test ${arg_UNPARSED_ARGUMENTS})
  target_link_libraries(${name}_test PRIVATE ${arg_LINK} GTest::gmock_main rapidcheck)
  target_include_directories(${name}_test PRIVATE ${PROJECT_SOURCE_DIR})
  # Optimising a test takes far longer than running it.
  target_compile_options(${name}_test PRIVATE -O0)
  # Tests name their files from the top of the checkout. Properties are seeded.
  gtest_discover_tests(${name}_test TEST_PREFIX ${name}. WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}
                       DISCOVERY_MODE PRE_TEST TEST_FILTER *-${arg_TOGETHER}
                       PROPERTIES TIMEOUT 300 ENVIRONMENT RC_PARAMS=seed=1)
  if(arg_TOGETHER)
    add_test(NAME ${name}.together COMMAND ${name}_test --gtest_filter=${arg_TOGETHER}
             WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
  endif()
endfunction()

if(PLAZA_SANITIZE STREQUAL thread)
  # No other tests have more than one thread.
  add_subdirectory(sim)
  add_subdirectory(rooms)
  add_subdirectory(runtime)
  return()
endif()

file(GLOB lists CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(list IN LISTS lists)
  cmake_path(GET list PARENT_PATH folder)
  add_subdirectory(${folder})
endforeach()
