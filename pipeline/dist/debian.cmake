# The two Debian packages: untwist has the command, and libuntwist-dev has the C++ library.

set(CPACK_COMPONENTS_ALL command library)
set(CPACK_DEB_COMPONENT_INSTALL ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
# Whoever publishes the packages adds an address with `cpack -D CPACK_PACKAGE_CONTACT=...`.
set(CPACK_PACKAGE_CONTACT "The untwist project")
set(CPACK_PRE_BUILD_SCRIPTS ${CMAKE_CURRENT_LIST_DIR}/debian-files.cmake)

set(CPACK_DEBIAN_COMMAND_PACKAGE_NAME untwist)
set(CPACK_DEBIAN_COMMAND_PACKAGE_SECTION text)
set(CPACK_DEBIAN_COMMAND_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_COMMAND_PACKAGE_SUGGESTS python3)  # Only the Spark job needs it.
set(CPACK_DEBIAN_COMMAND_DESCRIPTION
    "The untwist command decodes, encodes and cracks files, archives and live logs
on all cores. It also finds encoded text within other text.")

set(CPACK_DEBIAN_LIBRARY_PACKAGE_NAME libuntwist-dev)
set(CPACK_DEBIAN_LIBRARY_PACKAGE_SECTION libdevel)
set(CPACK_DEBIAN_LIBRARY_PACKAGE_DEPENDS
    "libarchive-dev, libbz2-dev, libfmt-dev, libisal-dev, liblzma-dev, libpcre2-dev, libsimdjson-dev, \
libutf8proc-dev, libzstd-dev, nettle-dev, pkgconf, zlib1g-dev")
# Before version 2, the package of the command also had the library's files.
set(CPACK_DEBIAN_LIBRARY_PACKAGE_BREAKS "untwist (<< 2)")
set(CPACK_DEBIAN_LIBRARY_PACKAGE_REPLACES "untwist (<< 2)")
set(CPACK_DEBIAN_LIBRARY_DESCRIPTION
    "This package has the static C++ library, its header and its CMake files. The
library decodes, encodes and cracks strings, columns, files and streams.")
