find_package(Boost 1.74 REQUIRED CONFIG)
find_package(Threads REQUIRED)

add_library(untwist_pipeline STATIC
  input_flow.cpp
  inputs.cpp
  job.cpp
  outputs.cpp
  plan.cpp
  reporter.cpp
  scheduler.cpp
  workload.cpp)
target_link_libraries(untwist_pipeline PUBLIC untwist_stages Boost::headers Threads::Threads)

add_subdirectory(cli)
