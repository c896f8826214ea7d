include(CMakeFindDependencyMacro)
find_dependency(BZip2)
find_dependency(fmt)
find_dependency(PkgConfig)
find_dependency(Threads)
pkg_check_modules(untwist_unpackers REQUIRED IMPORTED_TARGET libisal liblzma libzstd)
pkg_check_modules(untwist_pcre2 REQUIRED IMPORTED_TARGET libpcre2-8>=10.38)

include(${CMAKE_CURRENT_LIST_DIR}/untwist-targets.cmake)
