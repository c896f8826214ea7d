find_package(GTest REQUIRED)
find_package(Python3 3.9 REQUIRED)
find_package(rapidcheck REQUIRED)

# The sanitizers make the tests several times slower, so they get a part of the random cases.
set(case_percentage 100)
if(UNTWIST_SANITIZE)
  set(case_percentage 30)
endif()
math(EXPR property_cases "3 * ${case_percentage}")

# Builds one test program for a layer, from all the sources in that layer's test directory.
function(untwist_test_folder folder)
  file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.cpp)
  add_executable(${folder}_tests ${sources})
  target_link_libraries(${folder}_tests PRIVATE ${ARGN} GTest::gmock GTest::gtest_main)
  # The tests take longer to optimize than to run.
  target_compile_options(${folder}_tests PRIVATE -O0)
  add_test(NAME ${folder} COMMAND ${folder}_tests --gtest_brief=1 WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
  set_tests_properties(${folder} PROPERTIES TIMEOUT 600
    ENVIRONMENT "RC_PARAMS=seed=1 max_success=${property_cases}")
endfunction()

untwist_test_folder(core untwist_core)
target_compile_options(core_tests PRIVATE -O1)
untwist_test_folder(stages untwist_pipeline)
untwist_test_folder(pipeline untwist_corpus rapidcheck)
target_compile_definitions(pipeline_tests PRIVATE UNTWIST_CASE_PERCENTAGE=${case_percentage})

add_library(faults MODULE cli/faults.cpp)
target_compile_options(faults PRIVATE -fno-sanitize=all)
target_link_options(faults PRIVATE -fno-sanitize=all)

foreach(name analyze archives byte_codes codes commands crack docs faults fields files followed_directories help
        languages live long_texts manifests outputs recipes scan solving)
  add_test(NAME cli_${name} COMMAND Python3::Interpreter -B -m unittest test_${name}
           WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}/cli)
  set_tests_properties(cli_${name} PROPERTIES TIMEOUT 600
    ENVIRONMENT "UNTWIST_BUILD=${PROJECT_BINARY_DIR};UNTWIST_SANITIZE=${UNTWIST_SANITIZE}")
endforeach()

# The fuzzer is defined in every Clang build so that it is linted, but only tests/run-fuzzers builds
# it.
if(CMAKE_CXX_COMPILER_ID STREQUAL Clang)
  add_executable(fuzzer EXCLUDE_FROM_ALL fuzz/fuzzer.cpp)
  target_link_libraries(fuzzer PRIVATE untwist_pipeline -fsanitize=fuzzer)
endif()
