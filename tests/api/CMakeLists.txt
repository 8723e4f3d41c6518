plaza_test(api router_test.cpp LINK plaza_sim)
