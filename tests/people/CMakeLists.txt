plaza_test(people people_test.cpp LINK plaza_sim)
