plaza_test(bot bot_test.cpp LINK plaza::bot)
