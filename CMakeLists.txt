cmake_minimum_required(VERSION 3.22)
project(untwist VERSION 1.0.0 LANGUAGES CXX
        DESCRIPTION "Streaming batch decoder for classical ciphers")

option(UNTWIST_TESTS "Build the tests and the benchmarks" OFF)
option(UNTWIST_WERROR "Treat warnings as errors" OFF)

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
include_directories(${PROJECT_SOURCE_DIR})
add_compile_options(-Wall -Wextra -Wpedantic -Wshadow $<$<BOOL:${UNTWIST_WERROR}>:-Werror>)
if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
  add_compile_options(-Wno-restrict)  # It misfires inside std::string.
endif()

# Most of a small file's time goes on the standard headers, so each layer is compiled as one.
option(CMAKE_UNITY_BUILD "Compile each layer as one file" ON)
set(CMAKE_UNITY_BUILD_BATCH_SIZE 0)

add_subdirectory(core)
add_subdirectory(stages)
add_subdirectory(pipeline)

if(UNTWIST_TESTS)
  enable_testing()
  add_subdirectory(data)
  add_subdirectory(tests)
endif()
