file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_library(untwist_stages STATIC ${sources})
target_link_libraries(untwist_stages PUBLIC untwist_core Threads::Threads
  PRIVATE untwist_libarchive PkgConfig::untwist_decompressors PkgConfig::untwist_pcre2 BZip2::BZip2
          simdjson::simdjson)
# simdjson's header repeats its code for each instruction set, and only the portable copy is called.
# The library itself still chooses its vector code at run time.
target_compile_definitions(untwist_stages PRIVATE
  SIMDJSON_IMPLEMENTATION_ICELAKE=0 SIMDJSON_IMPLEMENTATION_HASWELL=0 SIMDJSON_IMPLEMENTATION_WESTMERE=0)
