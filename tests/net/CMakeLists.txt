plaza_test(net net_test.cpp LINK plaza::net)
