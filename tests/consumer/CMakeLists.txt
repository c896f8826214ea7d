# An external program that uses the library. It uses the installed package, or fetches the source
# from the URL UNTWIST_GIT if that is set.
cmake_minimum_required(VERSION 3.22)
project(consumer CXX)

if(UNTWIST_GIT)
  include(FetchContent)
  FetchContent_Declare(untwist GIT_REPOSITORY ${UNTWIST_GIT} GIT_TAG main)
  FetchContent_MakeAvailable(untwist)
else()
  find_package(untwist 1.0 REQUIRED)
endif()

add_executable(consumer main.cpp)
target_link_libraries(consumer PRIVATE untwist::untwist)
