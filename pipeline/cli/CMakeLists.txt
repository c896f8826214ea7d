find_package(CLI11 REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
list(REMOVE_ITEM sources ${CMAKE_CURRENT_SOURCE_DIR}/main.cpp)
add_library(untwist_cli STATIC ${sources})
target_link_libraries(untwist_cli PUBLIC untwist_corpus PRIVATE CLI11::CLI11)
target_compile_definitions(untwist_cli PRIVATE UNTWIST_VERSION="${PROJECT_VERSION}")

add_executable(untwist_command main.cpp)
target_link_libraries(untwist_command PRIVATE untwist_cli)
set_target_properties(untwist_command PROPERTIES
  OUTPUT_NAME untwist RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
# This code runs only once per process, and takes much longer to compile at the default optimization
# level.
target_compile_options(untwist_cli PRIVATE $<$<CONFIG:Release>:-O1>)
# This file includes CLI11, so it is compiled separately.
set_source_files_properties(command_line.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
