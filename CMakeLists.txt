cmake_minimum_required(VERSION 3.22)
project(untwist VERSION 2.0.0 LANGUAGES CXX
        DESCRIPTION "Streaming batch decoder for classical ciphers")

option(UNTWIST_TESTS "Build the tests" OFF)
option(UNTWIST_BENCHMARKS "Build the benchmarks" OFF)
option(UNTWIST_PYTHON "Build the Python module; pyproject.toml sets this" OFF)
option(UNTWIST_WERROR "Treat warnings as errors" OFF)
set(UNTWIST_SANITIZE "" CACHE STRING "Sanitizers, as -fsanitize takes them")

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
# This lets a consumer link the library into a shared library.
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
include(GNUInstallDirs)
include_directories(${PROJECT_SOURCE_DIR})

# Most of a small file's compile time goes to the standard headers, so files are compiled in batches.
# The batches are bounded, so that an edit recompiles only part of a library and all cores have work.
if(NOT DEFINED CMAKE_UNITY_BUILD)
  set(CMAKE_UNITY_BUILD ON)
endif()
set(CMAKE_UNITY_BUILD_BATCH_SIZE 40)

# Use -O2 plus the loop optimizations of -O3. Only those make a measurable difference, and the extra
# inlining of -O3 is slow to compile.
string(REPLACE -O3 -O2 CMAKE_CXX_FLAGS_RELEASE "${CMAKE_CXX_FLAGS_RELEASE}")
add_compile_options("$<$<CXX_COMPILER_ID:GNU>:-fvect-cost-model=dynamic;-fpeel-loops;-funswitch-loops>")
# GCC otherwise spends about a tenth of its time on collecting its own garbage.
add_compile_options($<$<CXX_COMPILER_ID:GNU>:--param=ggc-min-heapsize=786432>)

add_compile_options(-Wall -Wextra -Wpedantic -Wshadow $<$<BOOL:${UNTWIST_WERROR}>:-Werror>)
if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
  add_compile_options(-Wno-restrict)  # It gives false positives inside std::string.
endif()
if(UNTWIST_SANITIZE)
  add_compile_options(-fsanitize=${UNTWIST_SANITIZE} -fno-sanitize-recover=all -D_GLIBCXX_ASSERTIONS)
  # These checks of every pointer add half to the compile time. AddressSanitizer finds the invalid
  # accesses, and the supported processors allow unaligned ones.
  add_compile_options(-fno-sanitize=null,alignment,object-size,pointer-overflow,vptr)
  add_link_options(-fsanitize=${UNTWIST_SANITIZE})
endif()

find_package(Boost 1.74 REQUIRED CONFIG)
find_package(BZip2 REQUIRED)
find_package(fmt REQUIRED)
find_package(PkgConfig REQUIRED)
find_package(range-v3 REQUIRED)
find_package(simdjson REQUIRED)
# simdjson's header repeats its code for each instruction set, and only the portable copy is called.
# The library itself still chooses its vector code at run time.
add_compile_definitions(
  SIMDJSON_IMPLEMENTATION_ICELAKE=0 SIMDJSON_IMPLEMENTATION_HASWELL=0 SIMDJSON_IMPLEMENTATION_WESTMERE=0)
find_package(Threads REQUIRED)
find_path(HIGHWAY_INCLUDE_DIR hwy/highway.h REQUIRED)
find_path(UTFCPP_INCLUDE_DIR utf8.h PATH_SUFFIXES utf8cpp REQUIRED)
pkg_check_modules(untwist_decompressors REQUIRED IMPORTED_TARGET liblzma>=5.4 libzstd)
pkg_check_modules(untwist_isal REQUIRED IMPORTED_TARGET libisal)
pkg_check_modules(untwist_pcre2 REQUIRED IMPORTED_TARGET libpcre2-8>=10.38)
pkg_check_modules(untwist_utf8proc REQUIRED IMPORTED_TARGET libutf8proc)
include(pipeline/dist/untwist-libarchive.cmake)

add_subdirectory(core)
add_subdirectory(stages)
add_subdirectory(pipeline)

if(PROJECT_IS_TOP_LEVEL)
  enable_testing()
  if(UNTWIST_TESTS)
    add_subdirectory(tests)
  endif()
  if(UNTWIST_BENCHMARKS)
    add_subdirectory(bench)
  endif()
endif()
