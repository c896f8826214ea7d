file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_library(untwist_core STATIC ${sources})
target_include_directories(untwist_core SYSTEM PRIVATE ${HIGHWAY_INCLUDE_DIR} ${UTFCPP_INCLUDE_DIR})
target_link_libraries(untwist_core
  PUBLIC fmt::fmt PkgConfig::untwist_isal $<BUILD_INTERFACE:Boost::headers> $<BUILD_INTERFACE:range-v3::range-v3>
  PRIVATE PkgConfig::untwist_utf8proc simdjson::simdjson)
# Highway's debug assertions are disabled because they would require linking its library.
set_source_files_properties(kernels/simd/kernels.cpp PROPERTIES COMPILE_DEFINITIONS HWY_IS_DEBUG_BUILD=0
  COMPILE_OPTIONS $<$<CONFIG:Release>:-O3>)
set(data ${PROJECT_SOURCE_DIR}/data)
file(GLOB models ${data}/models/*.model)
set_source_files_properties(embedded.cpp PROPERTIES
  COMPILE_DEFINITIONS UNTWIST_DATA="${data}" OBJECT_DEPENDS "${models};${data}/words.txt;${data}/keywords.txt")
# Tracing the comparisons in the key searches would make them several times slower, and would not
# help the fuzzer to find new paths.
if(UNTWIST_SANITIZE MATCHES fuzzer)
  target_compile_options(untwist_core PRIVATE -fno-sanitize-coverage=trace-cmp)
endif()
