plaza_library(disk folder_events.cpp private_files.cpp)
