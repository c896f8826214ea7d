# The core layer and its kernels' tests, for 64-bit Arm. It needs no library built for Arm: all but
# GoogleTest are used as headers, and that is built from its source.
cmake_minimum_required(VERSION 3.22)
set(CMAKE_SYSTEM_NAME Linux)
set(CMAKE_CXX_COMPILER aarch64-linux-gnu-g++)
project(untwist_arm CXX)

get_filename_component(PROJECT_SOURCE_DIR ../.. ABSOLUTE)
set(gtest /usr/src/googletest/googletest)
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_UNITY_BUILD ON)
set(CMAKE_UNITY_BUILD_BATCH_SIZE 0)
include_directories(${PROJECT_SOURCE_DIR})
add_compile_options(-O1 -Wall -Wextra -Werror)
add_compile_definitions(FMT_HEADER_ONLY)
add_library(fmt::fmt INTERFACE IMPORTED)
add_library(range-v3::range-v3 INTERFACE IMPORTED)
add_subdirectory(${PROJECT_SOURCE_DIR}/core core)

add_executable(core_tests ../core/kernels_test.cpp ${gtest}/src/gtest-all.cc ${gtest}/src/gtest_main.cc)
target_include_directories(core_tests SYSTEM PRIVATE ${gtest} ${gtest}/include)
target_link_libraries(core_tests PRIVATE untwist_core -static)
