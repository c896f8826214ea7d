# The static executable, which is the only program in CPack's TGZ package. It is built only during
# packaging.

set(static ${CMAKE_CURRENT_BINARY_DIR}/static)
# The static libraries must match the installed headers, so they are rebuilt when a shared library
# is upgraded.
add_custom_command(OUTPUT ${static}/NOTICES.txt USES_TERMINAL
                   DEPENDS static-libraries fmt::fmt simdjson::simdjson ${untwist_isal_LINK_LIBRARIES}
                           ${untwist_decompressors_LINK_LIBRARIES}
                   COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/static-libraries ${static})
add_custom_target(untwist_static_libraries DEPENDS ${static}/NOTICES.txt)

add_executable(untwist_portable EXCLUDE_FROM_ALL ../cli/main.cpp utf8_codeset.cpp)
set_target_properties(untwist_portable PROPERTIES OUTPUT_NAME untwist EXPORT_COMPILE_COMMANDS OFF)
target_include_directories(untwist_portable
  PRIVATE $<TARGET_PROPERTY:untwist_cli,INTERFACE_INCLUDE_DIRECTORIES>)
target_link_options(untwist_portable PRIVATE -static -L${static} LINKER:--wrap=nl_langinfo)
add_dependencies(untwist_portable untwist_cli untwist_static_libraries)
# The layers are linked by file name, because linking their targets would also pull in the shared
# libraries.
foreach(layer cli corpus pipeline stages core)
  target_link_libraries(untwist_portable PRIVATE $<TARGET_FILE:untwist_${layer}>)
endforeach()
target_link_libraries(untwist_portable
  PRIVATE -larchive -lnettle -lz -lfmt -lisal -llzma -lzstd -lbz2 -lpcre2-8 -lsimdjson -lutf8proc
          Threads::Threads)

set(portable COMPONENT portable EXCLUDE_FROM_ALL)
install(CODE "execute_process(COMMAND_ERROR_IS_FATAL ANY
  COMMAND \"${CMAKE_COMMAND}\" --build \"${PROJECT_BINARY_DIR}\" --target untwist_portable)" ${portable})
install(TARGETS untwist_portable DESTINATION . ${portable})
install(FILES ${static}/NOTICES.txt DESTINATION . ${portable})

set(CPACK_PROJECT_CONFIG_FILE ${CMAKE_CURRENT_BINARY_DIR}/for-generator.cmake)
file(CONFIGURE OUTPUT ${CPACK_PROJECT_CONFIG_FILE} @ONLY CONTENT [[
if(CPACK_GENERATOR STREQUAL TGZ AND CPACK_INSTALL_CMAKE_PROJECTS)  # The source archive has none.
  set(CPACK_INSTALL_CMAKE_PROJECTS "@PROJECT_BINARY_DIR@;untwist;portable;/")
  set(CPACK_PACKAGE_FILE_NAME untwist-@PROJECT_VERSION@-linux-@CMAKE_SYSTEM_PROCESSOR@)
endif()
]])
