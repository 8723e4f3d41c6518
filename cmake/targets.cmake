# How every target of the project is compiled.

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)

find_program(PLAZA_CCACHE ccache)
if(PLAZA_CCACHE AND NOT CMAKE_CXX_COMPILER_LAUNCHER)
  # With a base directory, all checkouts on a machine share their cached objects.
  set(CMAKE_CXX_COMPILER_LAUNCHER
      ${CMAKE_COMMAND} -E env CCACHE_BASEDIR=${PROJECT_SOURCE_DIR} CCACHE_NOHASHDIR=1 ${PLAZA_CCACHE})
endif()

# Designated initialisers leave fields at their defaults on purpose.
add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -Wno-missing-field-initializers)
if(PLAZA_WERROR)
  add_compile_options(-Werror)
endif()

if(PLAZA_SANITIZE)
  add_compile_options(-fsanitize=${PLAZA_SANITIZE} -fno-sanitize-recover=all -fno-omit-frame-pointer)
  add_link_options(-fsanitize=${PLAZA_SANITIZE})
  if(PLAZA_SANITIZE MATCHES thread AND CMAKE_CXX_COMPILER_ID STREQUAL GNU)
    add_compile_options(-Wno-tsan) # Asio uses fences, which TSan doesn't model.
  endif()
endif()

# plaza_library(NAME SOURCES…) makes the current folder the target plaza::NAME,
# whose headers are included as "NAME/header.hpp".
function(plaza_library name)
  add_library(plaza_${name} STATIC ${ARGN})
  add_library(plaza::${name} ALIAS plaza_${name})
  cmake_path(GET CMAKE_CURRENT_SOURCE_DIR PARENT_PATH parent)
  target_include_directories(plaza_${name} PUBLIC $<BUILD_INTERFACE:${parent}>)
endfunction()

# For a target whose files spend most of their compile time on the same headers.
function(plaza_compile_in_batches target size)
  if(NOT CMAKE_UNITY_BUILD)
    set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE ${size})
  endif()
endfunction()
