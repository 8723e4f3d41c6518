plaza_test(store sqlite_test.cpp store_test.cpp TOGETHER PostgreSQL/* LINK plaza::disk plaza::store)
