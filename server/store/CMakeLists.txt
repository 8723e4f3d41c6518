find_package(SQLite3 3.37 REQUIRED)

plaza_library(store
  open.cpp
  sql/moderation.cpp
  sql/people.cpp
  sql/rooms.cpp
  sqlite/connection.cpp
  sqlite/database.cpp
  sqlite/schema.cpp
)
target_link_libraries(plaza_store PUBLIC plaza::protocol PRIVATE plaza::disk SQLite::SQLite3)
