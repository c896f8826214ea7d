add_executable(train train.cpp)
target_link_libraries(train PRIVATE untwist_pipeline)
