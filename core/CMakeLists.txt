add_library(untwist_core STATIC
  alphabet.cpp
  buffer.cpp
  chain.cpp
  cipher.cpp
  ciphers/affine.cpp
  ciphers/affine53.cpp
  ciphers/atbash.cpp
  ciphers/autokey.cpp
  ciphers/autokey_search.cpp
  ciphers/base64.cpp
  ciphers/beaufort.cpp
  ciphers/caesar.cpp
  ciphers/columnar.cpp
  ciphers/hex.cpp
  ciphers/hill.cpp
  ciphers/hill_search.cpp
  ciphers/jayviru.cpp
  ciphers/jayviru_search.cpp
  ciphers/morse.cpp
  ciphers/permutation.cpp
  ciphers/playfair.cpp
  ciphers/playfair_search.cpp
  ciphers/polybius.cpp
  ciphers/railfence.cpp
  ciphers/reverse.cpp
  ciphers/rot13.cpp
  ciphers/rot18.cpp
  ciphers/rot47.cpp
  ciphers/substitution.cpp
  ciphers/twist.cpp
  ciphers/twist_key.cpp
  ciphers/twist_search.cpp
  ciphers/vigenere.cpp
  coverage.cpp
  embedded.cpp
  kernels/plain.cpp
  kernels/simd/kernels.cpp
  kernels/simd/splats.cpp
  kernels/stride.cpp
  key_ring.cpp
  keys/affine.cpp
  keys/columns.cpp
  keys/keyword.cpp
  keys/square.cpp
  keys/word.cpp
  keys/word_rekeyer.cpp
  language/built_in.cpp
  language/census.cpp
  language/edges.cpp
  language/frequencies.cpp
  language/letter.cpp
  language/long_gram_counts.cpp
  language/model.cpp
  language/model_file.cpp
  language/periods.cpp
  language/plain_prose.cpp
  language/reading.cpp
  language/repeats.cpp
  language/survey.cpp
  language/training.cpp
  line_mapper.cpp
  modular.cpp
  options.cpp
  registry.cpp
  search/anneal.cpp
  search/cracker.cpp
  search/disorder.cpp
  search/exhaustive.cpp
  search/familiar.cpp
  search/flaws.cpp
  search/framing.cpp
  search/inquiry.cpp
  search/later_lines.cpp
  search/panel.cpp
  search/puzzle.cpp
  search/ranking.cpp
  search/roster.cpp
  search/rounds.cpp
  search/seat.cpp
  search/standings.cpp
  search/substitution/cryptogram.cpp
  search/substitution/solver.cpp
  search/title.cpp
  search/tokens.cpp
  search/transposition/grid.cpp
  search/transposition/shuffle.cpp
  search/transposition/turns.cpp
  search/views.cpp
  search/word/columns.cpp
  search/word/crib_places.cpp
  search/word/frequencies.cpp
  search/word/periodic.cpp
  search/word/shifts.cpp
  search/wrapping.cpp
  size.cpp
  text.cpp
  transforms/paragraphs.cpp
  transforms/periodic.cpp
  transforms/substitution.cpp
  transforms/transposition.cpp
  unicode.cpp
  unit.cpp
  wide_symbols.cpp)
target_include_directories(untwist_core SYSTEM PRIVATE ${HIGHWAY_INCLUDE_DIR})
target_link_libraries(untwist_core
  PUBLIC fmt::fmt $<BUILD_INTERFACE:Boost::headers> $<BUILD_INTERFACE:range-v3::range-v3>
  PRIVATE PkgConfig::untwist_utf8proc)
# Highway's own assertions would need its library.
set_source_files_properties(kernels/simd/kernels.cpp PROPERTIES COMPILE_DEFINITIONS HWY_IS_DEBUG_BUILD=0)
set(data ${PROJECT_SOURCE_DIR}/data)
file(GLOB models ${data}/models/*.model)
set_source_files_properties(embedded.cpp PROPERTIES
  COMPILE_DEFINITIONS UNTWIST_DATA="${data}" OBJECT_DEPENDS "${models};${data}/words.txt")
# To trace the searches' comparisons would slow them severalfold, and guide a fuzzer nowhere.
if(UNTWIST_SANITIZE MATCHES fuzzer)
  target_compile_options(untwist_core PRIVATE -fno-sanitize-coverage=trace-cmp)
endif()
