plaza_test(placement placement_test.cpp LINK plaza_sim)
