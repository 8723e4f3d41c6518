plaza_test(cluster encoding_test.cpp faults_test.cpp relay_test.cpp LINK plaza_sim)
plaza_compile_in_batches(cluster_test 0)
