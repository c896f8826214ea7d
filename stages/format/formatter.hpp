// The stage that writes results in the layout that the user chose.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/kernels/kernels.hpp"
#include "core/option_ref.hpp"
#include "core/text/buffer.hpp"
#include "core/text/line_endings.hpp"
#include "stages/format/crack_result.hpp"
#include "stages/split/batch.hpp"

namespace untwist {

/// The order matters: `--with-filename` does not replace `json`, because that comes later.
enum class Layout : std::uint8_t {
  plain,
  with_filename,
  json,
  like_input,  ///< As `plain`, but each line has the byte-order mark and ending of its input line.
};

/// The information about a record's key that JSON output includes.
struct Label {
  std::string_view key;
  const CrackResult* cracked = nullptr;  ///< Set if the key was found by a search.
};

/// These two functions append the members of a JSON object that come between "line" and "text".
void append_label(Buffer& out, const Label& label, SpellOption spell);
void append_error(Buffer& out, std::string_view cause);

/// Appends `,"recipe":` and the steps as an array.
void append_recipe(Buffer& out, const Recipe& recipe);

/// The content of one line of output.
struct OutputLine {
  std::uint64_t number;  ///< The line number of the record in the input.
  /// The output of `append_label` or `append_error`. Empty unless the layout is JSON.
  std::string_view members;
  std::optional<std::string_view> text;  ///< Unset for a bad record.
  bool adds_line_feed = true;            ///< JSON output ignores this, and always ends its line.
};

/// Consecutive successful results that share their JSON members, in the form that the transform
/// wrote them.
struct OutputRun {
  std::span<const Record> records;
  std::span<const Message> messages;
  std::string_view results;  ///< Each result is followed by an LF.
  std::string_view members;  ///< This and `results` must have the SIMD kernels' padding.
};

/// All the chunks of an input share one formatter.
class Formatter {
 public:
  Formatter(Layout layout, std::string_view file, const Kernels& kernels = best_kernels());
  /// Makes a formatter for `Layout::like_input`. It needs at least one line, each with an ending.
  explicit Formatter(std::vector<TextLine> input_lines);

  Layout layout() const { return layout_; }
  std::string_view file() const { return file_; }

  void write(const OutputLine& line, Buffer& out) const;
  /// Writes every result of `run`, several times faster than writing them one by one. Returns false
  /// and writes nothing if a result is not ASCII, needs escaping or contains a line ending, or if
  /// `out` might grow beyond `limit`.
  bool write(const OutputRun& run, std::size_t limit, Buffer& out) const;

 private:
  void write_like_input(const OutputLine& line, Buffer& out) const;

  Layout layout_;
  std::string file_;
  const Kernels* kernels_;
  Buffer prefix_;  ///< The text that every output line starts with.
  std::vector<TextLine> input_lines_;
};

}  // namespace untwist
