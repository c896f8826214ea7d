# The installation and packaging rules for `cmake --install` and CPack.

set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME command)
install(TARGETS untwist_command)

# Builds everything that an installation needs, but no tests or benchmarks.
add_custom_target(untwist_installed)
add_dependencies(untwist_installed untwist_command)

function(install_generated kind file destination)
  add_custom_command(OUTPUT ${file} DEPENDS untwist_command
                     COMMAND untwist_command --generate ${kind} > ${file})
  add_custom_target(untwist_${kind} ALL DEPENDS ${file})
  add_dependencies(untwist_installed untwist_${kind})
  install(FILES ${CMAKE_CURRENT_BINARY_DIR}/${file} DESTINATION ${destination} ${ARGN})
endfunction()

if(NOT CMAKE_CROSSCOMPILING)
  set(share ${CMAKE_INSTALL_DATADIR})
  # Under /usr, Debian's zsh searches vendor-completions. Under other prefixes, every zsh searches
  # site-functions.
  install_generated(zsh _untwist ${share}/zsh/vendor-completions)
  install(FILES ${CMAKE_CURRENT_BINARY_DIR}/_untwist DESTINATION ${share}/zsh/site-functions)
  install_generated(bash untwist.bash ${share}/bash-completion/completions RENAME untwist)
  install_generated(fish untwist.fish ${share}/fish/vendor_completions.d)
  install_generated(man untwist.1 ${CMAKE_INSTALL_MANDIR}/man1)
endif()
install(PROGRAMS untwist_spark.py DESTINATION ${CMAKE_INSTALL_DATADIR}/untwist)
install(FILES ${PROJECT_SOURCE_DIR}/README.md ${PROJECT_SOURCE_DIR}/CHANGELOG.md
        DESTINATION ${CMAKE_INSTALL_DOCDIR})
install(FILES ${PROJECT_SOURCE_DIR}/data/README.md ${PROJECT_SOURCE_DIR}/data/SCOWL-copyright
        DESTINATION ${CMAKE_INSTALL_DOCDIR}/data)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/docs DESTINATION ${CMAKE_INSTALL_DOCDIR})

set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME library)
include(CMakePackageConfigHelpers)
set(package_directory ${CMAKE_INSTALL_LIBDIR}/cmake/untwist)
write_basic_package_version_file(untwist-config-version.cmake COMPATIBILITY AnyNewerVersion)
install(TARGETS untwist untwist_pipeline untwist_stages untwist_core EXPORT untwist-targets)
install(DIRECTORY ../api/untwist TYPE INCLUDE)
install(EXPORT untwist-targets NAMESPACE untwist:: DESTINATION ${package_directory})
install(FILES untwist-config.cmake untwist-libarchive.cmake
              ${CMAKE_CURRENT_BINARY_DIR}/untwist-config-version.cmake
        DESTINATION ${package_directory})

include(portable.cmake)
include(debian.cmake)

set(CPACK_GENERATOR DEB)
set(CPACK_STRIP_FILES ON)
set(CPACK_SOURCE_GENERATOR TGZ)
set(CPACK_SOURCE_PACKAGE_FILE_NAME untwist-${PROJECT_VERSION})
string(REGEX REPLACE "[][+.*()^$?|]" "\\\\\\0" source_pattern "${PROJECT_SOURCE_DIR}")
set(CPACK_SOURCE_IGNORE_FILES "^${source_pattern}/(build[^/]*|\\.git|\\.cache|\\.mypy_cache)(/|$)" /__pycache__)
set(CPACK_VERBATIM_VARIABLES ON)
include(CPack)
