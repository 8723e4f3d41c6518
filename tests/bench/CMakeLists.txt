# Figures mean nothing under a sanitizer.
if(PLAZA_SANITIZE)
  return()
endif()

add_subdirectory(search)
add_subdirectory(maps)
add_subdirectory(serving)
