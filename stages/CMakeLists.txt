file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_library(untwist_stages STATIC ${sources})
target_include_directories(untwist_stages SYSTEM PRIVATE ${UTFCPP_INCLUDE_DIR})
target_link_libraries(untwist_stages PUBLIC untwist_core Threads::Threads
  PRIVATE PkgConfig::untwist_decompressors PkgConfig::untwist_pcre2 BZip2::BZip2 simdjson::simdjson)
# This file is compiled separately because simdjson's header takes as long to compile as all the
# other files together.
set_source_files_properties(select/json_strings.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
