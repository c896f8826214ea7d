file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_library(untwist_stages STATIC ${sources})
target_link_libraries(untwist_stages PUBLIC untwist_core Threads::Threads
  PRIVATE untwist_libarchive PkgConfig::untwist_decompressors PkgConfig::untwist_pcre2 BZip2::BZip2
          simdjson::simdjson)
