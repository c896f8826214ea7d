add_library(untwist_stages STATIC
  buffer.cpp
  corpus.cpp
  decoder/affine53_document.cpp
  decoder/candidates.cpp
  decoder/choose.cpp
  decoder/cracking.cpp
  decoder/inversion_watch.cpp
  decoder/jayviru_document.cpp
  decoder/line_form.cpp
  decoder/twist_document.cpp
  json.cpp
  line_index.cpp
  reader.cpp
  results.cpp
  sink/checker.cpp
  sink/output_file.cpp
  sink/writer.cpp
  source/file_source.cpp
  source/follower.cpp
  source/gzip.cpp
  source/text_source.cpp
  source/utf16.cpp
  source/zstd.cpp
  stitcher.cpp
  stop.cpp)
target_link_libraries(untwist_stages PUBLIC untwist_core PRIVATE PkgConfig::untwist_unpackers)
