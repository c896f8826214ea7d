# CPack runs this before it packs the installed files. It adapts them to Debian's policy.

if(NOT CPACK_GENERATOR STREQUAL DEB)
  return()
endif()

function(compress file)
  execute_process(COMMAND gzip --best --no-name ${file} COMMAND_ERROR_IS_FATAL ANY)
endfunction()

set(share ${CPACK_TEMPORARY_DIRECTORY}/command/usr/share)
compress(${share}/man/man1/untwist.1)
file(REMOVE_RECURSE ${share}/zsh/site-functions)
# Both packages contain the word list, and the command also contains libarchive.
file(COPY ${share}/doc/untwist/data
     DESTINATION ${CPACK_TEMPORARY_DIRECTORY}/library/usr/share/doc/libuntwist-dev)
file(COPY_FILE /usr/share/doc/libarchive-dev/copyright ${share}/doc/untwist/libarchive-copyright)

# The format of a changelog requires angle brackets, even if there is no address.
string(REGEX REPLACE "^[^<]+$" "\\0 <>" author "${CPACK_PACKAGE_CONTACT}")
execute_process(COMMAND date --rfc-email --utc OUTPUT_VARIABLE date COMMAND_ERROR_IS_FATAL ANY)
foreach(component IN LISTS CPACK_COMPONENTS_ALL)
  string(TOUPPER ${component} upper)
  set(package ${CPACK_DEBIAN_${upper}_PACKAGE_NAME})
  set(changelog ${CPACK_TEMPORARY_DIRECTORY}/${component}/usr/share/doc/${package}/changelog)
  file(WRITE ${changelog} "untwist (${CPACK_PACKAGE_VERSION}) unstable; urgency=medium

  * CHANGELOG.md, in the package untwist, lists the changes of each release.

 -- ${author}  ${date}")
  compress(${changelog})
endforeach()
