plaza_library(disk private_files.cpp)
