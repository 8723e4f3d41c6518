plaza_test(sockets session_test.cpp LINK plaza_sim)
