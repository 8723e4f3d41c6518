plaza_test(nav property_test.cpp search_test.cpp snapshot_test.cpp LINK plaza::nav)
