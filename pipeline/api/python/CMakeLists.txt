# The Python package's extension module. It uses only the library's public header.
find_package(Python 3.10 REQUIRED COMPONENTS Interpreter Development.Module)
find_package(nanobind CONFIG REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
nanobind_add_module(untwist_python NOMINSIZE NB_SUPPRESS_WARNINGS ${sources})
set_target_properties(untwist_python PROPERTIES OUTPUT_NAME _native)
# nanobind's own sources are excluded from the unity build and from this project's checks.
set_target_properties(nanobind-static PROPERTIES UNITY_BUILD OFF EXPORT_COMPILE_COMMANDS OFF)
target_compile_options(nanobind-static PRIVATE -w)
target_compile_definitions(untwist_python PRIVATE UNTWIST_VERSION="${PROJECT_VERSION}")
target_link_libraries(untwist_python PRIVATE untwist::untwist)

install(TARGETS untwist_python DESTINATION untwist COMPONENT python EXCLUDE_FROM_ALL)
if(SKBUILD)
  install(TARGETS untwist_command DESTINATION ${SKBUILD_SCRIPTS_DIR} COMPONENT python EXCLUDE_FROM_ALL)
endif()
