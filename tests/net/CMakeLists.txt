plaza_test(net net_test.cpp send_queue_test.cpp LINK plaza::net)
