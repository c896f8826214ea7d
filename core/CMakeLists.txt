add_library(untwist_core STATIC
  alphabet.cpp
  cipher.cpp
  ciphers/affine53.cpp
  ciphers/classical.cpp
  ciphers/jayviru.cpp
  ciphers/twist.cpp
  crack/columns.cpp
  crack/cracker.cpp
  crack/english.cpp
  crack/inversion.cpp
  crack/periodic_search.cpp
  crack/ranking.cpp
  crack/substitution_search.cpp
  crack/training.cpp
  crack/twist_key.cpp
  crack/twist_search.cpp
  embedded.cpp
  key.cpp
  line_mapper.cpp
  modular.cpp
  plain_kernels.cpp
  simd/kernels.cpp
  simd/splats.cpp
  size.cpp
  text.cpp)
target_include_directories(untwist_core SYSTEM PRIVATE ${HIGHWAY_INCLUDE_DIR})
target_link_libraries(untwist_core PUBLIC fmt::fmt $<BUILD_INTERFACE:range-v3::range-v3>)
# Highway's own assertions would need its library.
set_source_files_properties(simd/kernels.cpp PROPERTIES COMPILE_DEFINITIONS HWY_IS_DEBUG_BUILD=0)
set(data ${PROJECT_SOURCE_DIR}/data)
set_source_files_properties(embedded.cpp PROPERTIES
  COMPILE_DEFINITIONS UNTWIST_DATA="${data}" OBJECT_DEPENDS "${data}/english.bin;${data}/words.txt")
