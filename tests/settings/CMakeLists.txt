plaza_test(settings settings_test.cpp LINK plaza::settings)
