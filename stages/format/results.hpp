// Everything that decoding a chunk produces: output, diagnostics, and the text of bad records.
#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "core/text/buffer.hpp"
#include "stages/diagnostic.hpp"
#include "stages/format/formatter.hpp"
#include "stages/format/postponed_lines.hpp"
#include "stages/select/selected_fields.hpp"

namespace untwist {

struct ResultOptions {
  Layout layout = Layout::plain;
  bool fail_fast = false;
  bool quiet = false;  ///< Drops warnings.
  /// Formats the option names that appear in the output itself, such as in a JSON error member.
  SpellOption spell_option = nullptr;
};

/// When the formatter ends a result with an LF.
enum class LineEnding : std::uint8_t { always, unless_present, never };

class Results {
 public:
  /// The formatted output. Except in the plain layout, the rest may be in `postponed_`.
  Buffer output;
  Buffer scratch;  ///< Holds results that have not been formatted yet.
  Buffer rejects;
  std::vector<InputDiagnostic> diagnostics;

  /// Work that depends on state left by earlier chunks, and so runs in chunk order. It may add
  /// diagnostics.
  std::vector<std::function<void(Results&)>> ordered_work;
  DiagnosticFilter filter;
  MatchStats match_stats;
  std::uint64_t records = 0;
  std::uint64_t bad_records = 0;
  bool halted = false;  ///< Set by a bad record under `fail_fast`. Everything later is ignored.
  bool discards_output_file =
      false;             ///< The input has no usable result, so no output file is published.
  bool muted = false;    ///< Discards the records, and the diagnostics about individual records.
  bool listing = false;  ///< The output is a report about the input, not its decoded lines.
  /// The input's last line had no line ending, and none was added. One is needed if another input
  /// follows.
  bool lacks_line_ending = false;
  std::shared_ptr<const CrackResult> cracked;
  /// The number of diagnostics that precede `cracked`.
  std::size_t diagnostics_before_cracked = 0;
  /// Writes the output so far through `deliver`. If this is unset, all output stays in memory.
  std::function<void()> flush;

  /// Prepares for a block of up to `block_size` bytes. `formatter` must stay valid until `clear`.
  void start(const ResultOptions& options, const Formatter& formatter, std::size_t block_size);
  /// Discards the contents, and frees buffers that have grown far beyond `usual_size`.
  void clear(std::size_t usual_size);

  /// Must be called only after all earlier chunks of the input have run their ordered work.
  void run_ordered_work() {
    for (const auto& work : std::exchange(ordered_work, {})) work(*this);
  }

  /// Sets the label for the results that are added next.
  void set_label(const Label& label);
  void add(std::string_view result, std::uint64_t line, LineEnding ending = LineEnding::always);
  /// Adds the line ending of a result that was added without one.
  void add_line_ending(std::uint64_t line) { put({line, {}, ""}); }
  /// Adds part of the result of a record that is not complete yet. The layout must not be JSON.
  /// Unless `is_unprefixed`, `bytes` must consist of complete lines.
  void add_part(std::string_view bytes, std::uint64_t line);
  /// Like `add_part`, for the plain layout. `append` writes the part straight to the output.
  void add_plain_part(auto append) {
    if (muted || halted) return;
    append(output);
    end_of_bare_result_ = output.size();
  }
  /// Reports an error in a record that was partly written with `add_part`. Its output remains
  /// truncated, so no output file is published.
  void abandon_record(std::uint64_t line, std::string cause);
  /// Adds a batch of successful results with the current label, or returns false and adds nothing.
  /// The caller must then add them one by one, for example because one needs escaping in JSON.
  bool add_all(Batch& batch, std::string_view mapped);
  /// Adds a bad record. `record` is its text in the input, without the final line ending.
  void reject(std::string_view record, std::uint64_t line, std::string cause);
  /// Reports that the result which was just added could not be decoded again. The record counts as
  /// bad, but its result stays in the output.
  void report_irreversible(std::string_view record, std::uint64_t line, std::string cause);
  /// Warns, once for each input, if the layout is JSON and so cannot keep all bytes of `result`.
  void warn_unless_utf8(std::string_view result, std::uint64_t line);
  void report(InputDiagnostic diagnostic);
  void report(std::shared_ptr<const CrackResult> result);

  // These two are for `LineForm::verbatim`. `record` includes its line ending, and a bad record is
  // copied to the output.
  void add_verbatim(std::string_view record, std::uint64_t line);
  void reject_verbatim(std::string_view record, std::uint64_t line, std::string cause);

  /// Whether the output ends in an LF that is not part of any result.
  bool ends_in_added_line_feed() const {
    return !output.empty() && output.size() != end_of_bare_result_;
  }
  /// Removes such an LF from plain output, because the input's last line had no ending.
  void drop_last_line_end();

  /// Calls `flush` if the output is far larger than a block, as it can be after decompression. The
  /// last result of an input must not be flushed, since `drop_last_line_end` may still change it.
  void flush_if_large() {
    if (output.size() + postponed_.size_in_bytes() >= flush_size_ && flush) flush();
  }
  /// Passes all the output to `write`, in pieces that end where results do, and then removes it.
  void deliver(const std::function<void(std::string_view)>& write);
  std::size_t size_in_bytes() const {
    return output.size() + postponed_.size_in_bytes() + rejects.size();
  }

  std::string_view input_name() const { return formatter_->file(); }
  /// Returns `text` with its option references formatted for the output.
  std::string spelled(std::string_view text) const { return spell_options(text, spell_option_); }
  /// Whether results need no formatting, so that they can be written straight to `output`.
  bool is_plain() const { return formatter_->layout() == Layout::plain && !muted; }
  /// Whether nothing is put in front of a line, so that a result need not consist of whole lines.
  bool is_unprefixed() const {
    return (formatter_->layout() == Layout::plain || formatter_->layout() == Layout::like_input) &&
           !muted;
  }
  bool wants_labels() const { return formatter_->layout() == Layout::json; }
  /// Whether the error message of the next bad record will be shown. If not, it may be left empty.
  bool wants_causes() const { return wants_labels() || fail_fast_ || !filter.is_full(); }
  /// Whether the output is truncated or missing.
  bool is_incomplete() const { return discards_output_file || filter.worst() == Severity::fatal; }

 private:
  void put_result(std::string_view result, std::uint64_t line, LineEnding ending);
  void put_error(std::uint64_t line, std::string_view cause);
  void put(const OutputLine& line);
  void put_whole(std::string_view record, std::uint64_t line);
  void count_bad(std::string_view record, std::uint64_t line, std::string cause);

  const Formatter* formatter_ = nullptr;
  bool fail_fast_ = false;
  SpellOption spell_option_ = nullptr;
  Buffer label_;
  /// The size of `output` after the last result to which no LF was added.
  std::size_t end_of_bare_result_ = 0;
  /// Formatting can expand a block by any factor, so once `output` reaches this size, further lines
  /// go to `postponed_`.
  std::size_t max_formatted_ = 0;
  std::size_t flush_size_ = 0;
  PostponedLines postponed_;
};

}  // namespace untwist
