# Defines the target untwist_libarchive, both for the build and for programs that link the library.
#
# The shared libarchive loads libxml2 and ICU, for formats that untwist does not read. They add half
# to the start-up time and over 30 MB to a wheel, so the static library is preferred. A distribution
# that updates libarchive separately can set UNTWIST_LIBARCHIVE to the path of the shared one.
if(TARGET untwist_libarchive)
  return()
endif()

find_path(UNTWIST_LIBARCHIVE_INCLUDE_DIR archive.h REQUIRED)
find_library(UNTWIST_LIBARCHIVE NAMES libarchive.a archive REQUIRED)
add_library(untwist_libarchive UNKNOWN IMPORTED GLOBAL)
set_target_properties(untwist_libarchive PROPERTIES
  IMPORTED_LOCATION ${UNTWIST_LIBARCHIVE} INTERFACE_INCLUDE_DIRECTORIES ${UNTWIST_LIBARCHIVE_INCLUDE_DIR})
if(UNTWIST_LIBARCHIVE MATCHES "\\.a$")
  pkg_check_modules(untwist_zip REQUIRED IMPORTED_TARGET GLOBAL liblzma libzstd nettle zlib)
  target_link_libraries(untwist_libarchive INTERFACE PkgConfig::untwist_zip ${BZIP2_LIBRARIES})
  target_link_options(untwist_libarchive INTERFACE LINKER:--exclude-libs,libarchive.a)
endif()
