add_library(untwist_stages STATIC
  io/bzip2.cpp
  io/checker.cpp
  io/file_source.cpp
  io/followed_name.cpp
  io/follower.cpp
  io/gzip.cpp
  io/inotify.cpp
  io/lookahead.cpp
  io/name_watcher.cpp
  io/output_file.cpp
  io/reader.cpp
  io/sequence.cpp
  io/stop.cpp
  io/temporary.cpp
  io/text_source.cpp
  io/unpacker.cpp
  io/wide_text.cpp
  io/writer.cpp
  io/xz.cpp
  io/zstd.cpp
  text/candidates.cpp
  text/choose.cpp
  text/cracking.cpp
  text/documents/affine53.cpp
  text/documents/jayviru.cpp
  text/documents/twist.cpp
  text/formatter.cpp
  text/json.cpp
  text/line_index.cpp
  text/postponed_lines.cpp
  text/record_decoder.cpp
  text/results.cpp
  text/sampling.cpp
  text/stitcher.cpp
  text/watch.cpp)
target_link_libraries(untwist_stages PUBLIC untwist_core Threads::Threads
  PRIVATE PkgConfig::untwist_unpackers BZip2::BZip2)
