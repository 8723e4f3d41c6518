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

# Lets a target include the headers in FOLDER as "NAME/header.hpp", where NAME is the folder's own.
# The include path holds just a link to that folder, so the folders beside it stay out of sight.
function(plaza_include_folder target scope folder)
  cmake_path(GET folder FILENAME name)
  set(links ${CMAKE_CURRENT_BINARY_DIR}/include)
  file(MAKE_DIRECTORY ${links})
  file(CREATE_LINK ${folder} ${links}/${name} SYMBOLIC)
  target_include_directories(${target} ${scope} $<BUILD_INTERFACE:${links}>)
endfunction()

# plaza_library(NAME SOURCES…) makes the current folder the target plaza::NAME. Only targets that
# link it can include its headers, as "NAME/header.hpp".
function(plaza_library name)
  add_library(plaza_${name} STATIC ${ARGN})
  add_library(plaza::${name} ALIAS plaza_${name})
  plaza_include_folder(plaza_${name} PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
endfunction()

# For a target whose files spend most of their compile time on the same headers.
function(plaza_compile_in_batches target size)
  if(NOT CMAKE_UNITY_BUILD)
    set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE ${size})
  endif()
endfunction()
