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
  text/deferring.cpp
  text/documents/affine53.cpp
  text/documents/jayviru.cpp
  text/documents/twist.cpp
  text/formatter.cpp
  text/held_lines.cpp
  text/json.cpp
  text/line_index.cpp
  text/parts/csv.cpp
  text/parts/csv_cells.cpp
  text/parts/csv_framer.cpp
  text/parts/csv_header.cpp
  text/parts/fields.cpp
  text/parts/heading.cpp
  text/parts/json_paths.cpp
  text/parts/json_strings.cpp
  text/parts/matches.cpp
  text/parts/nesting.cpp
  text/parts/options.cpp
  text/parts/pattern.cpp
  text/parts/ranges.cpp
  text/parts/splicer.cpp
  text/postponed_lines.cpp
  text/random_keys.cpp
  text/record_decoder.cpp
  text/results.cpp
  text/sampling.cpp
  text/stitcher.cpp
  text/watch.cpp)
target_link_libraries(untwist_stages PUBLIC untwist_core Threads::Threads
  PRIVATE PkgConfig::untwist_unpackers PkgConfig::untwist_pcre2 BZip2::BZip2 simdjson::simdjson)
# simdjson's header takes as long as all the rest.
set_source_files_properties(text/parts/json_strings.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
