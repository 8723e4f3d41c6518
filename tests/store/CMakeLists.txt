plaza_test(store sqlite_test.cpp store_test.cpp LINK plaza::disk plaza::store)
