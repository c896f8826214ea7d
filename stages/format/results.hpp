// What decoding a chunk produces: output, notes, and the lines of bad records.
#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>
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
  /// Spells the options that are mentioned within the output itself, as in a JSON error member.
  SpellOption spell_option = nullptr;
};

/// When the formatter ends a result with an LF.
enum class LineEnding : std::uint8_t { always, unless_present, never };

class Results {
 public:
  Buffer output;   ///< All of it in the plain layout, and else its start.
  Buffer scratch;  ///< For results that are yet to be formatted.
  Buffer rejects;
  std::vector<InputDiagnostic> diagnostics;

  /// Work that needs what earlier chunks left for theirs. It may add notes.
  std::vector<std::function<void(Results&)>> ordered_work;
  DiagnosticFilter filter;
  MatchStats match_stats;
  std::uint64_t records = 0;
  std::uint64_t bad_records = 0;
  bool halted = false;    ///< `fail_fast` has met a bad record. Everything after that is ignored.
  bool withheld = false;  ///< The input has no result, so no file is to be published.
  bool muted = false;     ///< The records are not wanted, and nor is what is wrong with any one.
  bool listing = false;   ///< The output tells of the input's lines, and is not theirs.
  /// The input's last line had no ending and got none. It needs one if another input follows.
  bool lacks_line_ending = false;
  std::shared_ptr<const CrackResult> cracked;
  std::size_t diagnostics_before_cracked = 0;  ///< How many diagnostics are reported before it.

  /// Starts on a block of up to `block_size`. `formatter` must last until `clear`.
  void start(const ResultOptions& options, const Formatter& formatter, std::size_t block_size);
  /// Forgets everything, and frees buffers that have grown far beyond `usual_size`.
  void clear(std::size_t usual_size);

  /// For the results that are added next.
  void set_label(const Label& label);
  void add(std::string_view result, std::uint64_t line, LineEnding ending = LineEnding::always);
  /// Adds the start of a result whose record is not complete. Unless the layout is plain, that must
  /// be whole lines, and the layout must not be JSON.
  void add_part(std::string_view bytes, std::uint64_t line);
  /// Reports a fault in such a record. Its output stays cut short, so no file is published.
  void abandon_record(std::uint64_t line, std::string cause);
  /// Adds a batch of good results under one label, or returns false and adds nothing.
  bool add_all(Batch& batch, std::string_view mapped);
  /// `record` is its text in the input, less the last line end.
  void reject(std::string_view record, std::uint64_t line, std::string cause);
  void report(InputDiagnostic diagnostic);
  void report(std::shared_ptr<const CrackResult> result);

  // Where the layout is kept, a record comes with its own line end, and a bad one is copied.
  void add_whole(std::string_view record, std::uint64_t line);
  void reject_whole(std::string_view record, std::uint64_t line, std::string cause);

  /// Whether the output ends in an LF that is not part of any result.
  bool ends_in_added_line_feed() const {
    return !output.empty() && output.size() != end_of_bare_result_;
  }
  /// Removes such an LF from plain output, because the input's last line had no ending.
  void drop_last_line_end();

  /// Gives all the output to `write`, in pieces of whole lines. Call it once.
  void deliver(const std::function<void(std::string_view)>& write);
  std::size_t size_in_bytes() const {
    return output.size() + postponed_.size_in_bytes() + rejects.size();
  }

  /// Returns `text` with its option references spelled for the output.
  std::string spelled(std::string_view text) const { return spell_options(text, spell_option_); }
  /// Whether results need no formatting, so that they can be written straight to `output`.
  bool is_plain() const { return formatter_->layout() == Layout::plain && !muted; }
  bool wants_labels() const { return formatter_->layout() == Layout::json; }
  /// Whether anyone will read why the next bad record is bad. If not, its cause may be left empty.
  bool wants_causes() const { return wants_labels() || fail_fast_ || !filter.is_full(); }
  /// Whether the output is cut short or missing.
  bool is_incomplete() const { return withheld || filter.worst() == Severity::fatal; }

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
  /// A layout can multiply a block's size without bound, so `output` takes only this much.
  std::size_t max_formatted_ = 0;
  PostponedLines postponed_;
};

}  // namespace untwist
