// What decoding a chunk produces: output, notes, and the lines of bad records.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "core/buffer.hpp"
#include "stages/text/formatter.hpp"
#include "stages/text/note.hpp"

namespace untwist {

struct ResultOptions {
  Layout layout = Layout::plain;
  bool fail_fast = false;
  bool quiet = false;  ///< Drops warnings.
};

struct Results {
  const Formatter* formatter = nullptr;
  bool fail_fast = false;

  Buffer output;
  Buffer scratch;  ///< For results that are yet to be formatted.
  Buffer rejects;
  std::vector<Note> notes;
  NoteFilter filter;
  std::uint64_t records = 0;
  std::uint64_t bad_records = 0;
  bool halted = false;    ///< `fail_fast` has met a bad record. Everything after that is ignored.
  bool withheld = false;  ///< The input has no result, so no file is to be published.
  bool listing = false;   ///< The output tells of the input's lines, and is not theirs.

  /// Starts on a chunk. `input_formatter` must last until `clear`.
  void start(const ResultOptions& options, const Formatter& input_formatter);
  /// Forgets everything, and frees buffers that have grown far beyond `usual_size`.
  void clear(std::size_t usual_size);

  void add(std::string_view result, std::uint64_t line, const Label& label);
  /// `record` is its text in the input, less the last line end.
  void reject(std::string_view record, std::uint64_t line, std::string cause);
  void note(Note note);
  /// For a last line that had none. Only plain output can do without it.
  void drop_last_line_end();

  /// Whether results need no formatting, so that they can be written straight to `output`.
  bool is_plain() const { return formatter->layout() == Layout::plain; }
  bool wants_labels() const { return formatter->layout() == Layout::json; }
  /// Whether the output is cut short or missing.
  bool is_incomplete() const { return withheld || filter.worst() == Severity::error; }
};

}  // namespace untwist
