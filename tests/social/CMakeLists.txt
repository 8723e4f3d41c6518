plaza_test(social social_test.cpp LINK plaza_sim)
