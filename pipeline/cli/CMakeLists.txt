find_package(CLI11 REQUIRED)

add_library(untwist_cli STATIC
  analyze.cpp
  bench.cpp
  charts.cpp
  ciphers.cpp
  command_line.cpp
  completions.cpp
  console.cpp
  crack.cpp
  decode.cpp
  gen.cpp
  guard.cpp
  help_text.cpp
  manual.cpp
  progress.cpp
  run_job.cpp
  subcommands.cpp
  supervisor.cpp
  train.cpp)
target_link_libraries(untwist_cli PUBLIC untwist_corpus PRIVATE CLI11::CLI11)
target_compile_definitions(untwist_cli PRIVATE UNTWIST_VERSION="${PROJECT_VERSION}")

add_executable(untwist_command main.cpp)
target_link_libraries(untwist_command PRIVATE untwist_cli)
set_target_properties(untwist_command PROPERTIES
  OUTPUT_NAME untwist RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
set_source_files_properties(command_line.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON
  COMPILE_OPTIONS -O1)  # It runs once, and takes twice as long to compile at the usual level.
