# A program outside the project. It uses the installed package, or fetches UNTWIST_GIT if given.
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
