# Builds the kernel and gzip tests for 64-bit Arm. The directory LIBRARIES must contain Arm builds
# of ISA-L, simdjson and utf8proc. GoogleTest is built from source, and the other dependencies are
# used header-only.
cmake_minimum_required(VERSION 3.22)
set(CMAKE_SYSTEM_NAME Linux)
set(CMAKE_CXX_COMPILER aarch64-linux-gnu-g++)
project(untwist_arm CXX)

get_filename_component(PROJECT_SOURCE_DIR ../.. ABSOLUTE)
set(gtest /usr/src/googletest/googletest)
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_UNITY_BUILD ON)
set(CMAKE_UNITY_BUILD_BATCH_SIZE 48)
include_directories(${PROJECT_SOURCE_DIR})
add_compile_options(-O1 -Wall -Wextra -Werror)
add_compile_definitions(FMT_HEADER_ONLY)
add_library(Boost::headers INTERFACE IMPORTED)
add_library(fmt::fmt INTERFACE IMPORTED)
add_library(range-v3::range-v3 INTERFACE IMPORTED)
add_library(PkgConfig::untwist_utf8proc INTERFACE IMPORTED)
target_link_libraries(PkgConfig::untwist_utf8proc INTERFACE ${LIBRARIES}/libutf8proc.so.2)
add_library(PkgConfig::untwist_isal INTERFACE IMPORTED)
target_link_libraries(PkgConfig::untwist_isal INTERFACE ${LIBRARIES}/libisal.so.2)
add_library(simdjson::simdjson INTERFACE IMPORTED)
target_link_libraries(simdjson::simdjson INTERFACE ${LIBRARIES}/libsimdjson.so.14)
add_subdirectory(${PROJECT_SOURCE_DIR}/core core)

set(io ${PROJECT_SOURCE_DIR}/stages/read)
add_executable(arm_tests ../core/kernels_test.cpp ../stages/gzip_test.cpp ${io}/gzip.cpp
  ${io}/decompressor.cpp ${gtest}/src/gtest-all.cc ${gtest}/src/gtest_main.cc)
target_include_directories(arm_tests SYSTEM PRIVATE ${gtest} ${gtest}/include)
target_link_libraries(arm_tests PRIVATE untwist_core)
