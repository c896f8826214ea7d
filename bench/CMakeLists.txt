find_package(benchmark REQUIRED)

add_executable(benchmarks alphabets.cpp cracking.cpp kernels.cpp pipeline.cpp process.cpp
  scanning.cpp twist.cpp)
target_link_libraries(benchmarks PRIVATE untwist_corpus benchmark::benchmark_main)
target_compile_definitions(benchmarks PRIVATE UNTWIST_COMMAND="$<TARGET_FILE:untwist_command>")
add_dependencies(benchmarks untwist_command)

add_executable(getline_decoder getline_decoder.cpp)

# Each benchmark checks its result, so running each once is a test.
add_test(NAME benchmarks COMMAND benchmarks --benchmark_min_time=0)
set_tests_properties(benchmarks PROPERTIES ENVIRONMENT UNTWIST_BENCH_SMALL=1)
