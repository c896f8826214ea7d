#include "stages/format/results.hpp"

#include <algorithm>
#include <utility>

#include "core/recipe/missing_step.hpp"

namespace untwist {
namespace {

std::string_view without_last_line_ending(std::string_view record) {
  return without_cr(record.substr(0, record.size() - 1));
}

}  // namespace

void Results::start(const ResultOptions& options, const Formatter& formatter,
                    std::size_t block_size) {
  formatter_ = &formatter;
  fail_fast_ = options.fail_fast;
  spell_option_ = options.spell_option;
  filter = DiagnosticFilter(options.quiet);
  max_formatted_ = is_unprefixed() ? SIZE_MAX : 4 * block_size;
  flush_size_ = std::max<std::size_t>(4 << 20, 16 * block_size);
}

void Results::clear(std::size_t usual_size) {
  for (Buffer* buffer : {&output, &scratch, &rejects, &label_}) buffer->clear(usual_size);
  postponed_.clear(usual_size);
  diagnostics.clear();
  cracked.reset();
  ordered_work.clear();
  match_stats = {};
  records = bad_records = end_of_bare_result_ = 0;
  halted = discards_output_file = muted = listing = lacks_line_ending = false;
}

[[gnu::flatten]] void Results::set_label(const Label& label) {
  label_.resize(0);
  if (wants_labels()) append_label(label_, label, spell_option_);
}

[[gnu::flatten]] void Results::add(std::string_view result, std::uint64_t line, LineEnding ending) {
  if (halted || muted) return;
  ++records;
  put_result(result, line, ending);
}

void Results::add_part(std::string_view bytes, std::uint64_t line) {
  if (!halted && !muted) put_result(bytes, line, LineEnding::never);
}

void Results::abandon_record(std::uint64_t line, std::string cause) {
  if (wants_labels() && !fail_fast_) put_error(line, cause);
  ++records;
  ++bad_records;
  discards_output_file = true;
  report({Severity::input_error, line, std::move(cause)});
  halted = fail_fast_;
}

void Results::put_error(std::uint64_t line, std::string_view cause) {
  Buffer error;
  if (wants_labels()) append_error(error, spelled(cause));
  put({line, error.view(), std::nullopt});
}

void Results::put_result(std::string_view result, std::uint64_t line, LineEnding ending) {
  if (wants_labels()) return put({line, label_.view(), result});
  const bool has_own = ending != LineEnding::always && result.ends_with('\n');
  const bool is_bare = has_own || ending == LineEnding::never;
  if (is_plain() || (is_unprefixed() && ending == LineEnding::never)) {
    output.append(result);
    if (!is_bare) output.append("\n");
  } else if (is_unprefixed() && ending == LineEnding::unless_present) {
    put({line, {}, result, !has_own});  // The lines within such a result are not the input's.
  } else {
    if (has_own) result.remove_suffix(1);
    for (std::size_t end = 0; (end = result.find('\n')) < result.size();
         result.remove_prefix(end + 1))
      put({line++, {}, result.substr(0, end)});
    return put({line, {}, result});
  }
  if (is_bare) end_of_bare_result_ = output.size();
}

bool Results::add_all(Batch& batch, std::string_view mapped) {
  const OutputRun run{batch.records(), batch.messages(), mapped, label_.view()};
  if (halted || muted || !formatter_->write(run, max_formatted_, output)) return false;
  records += run.records.size();
  return true;
}

void Results::reject(std::string_view record, std::uint64_t line, std::string cause) {
  if (halted || muted) return;
  if (!fail_fast_) put_error(line, cause);
  count_bad(record, line, std::move(cause));
}

void Results::report_irreversible(std::string_view record, std::uint64_t line, std::string cause) {
  if (halted || muted) return;
  --records;
  count_bad(record, line, std::move(cause));
}

void Results::add_verbatim(std::string_view record, std::uint64_t line) {
  if (halted || muted || listing) return;
  if (wants_labels()) return add(without_bom(without_last_line_ending(record)), line);
  if (formatter_->layout() == Layout::like_input)
    return add(record.substr(0, record.size() - 1), line);
  ++records;
  put_whole(record, line);
}

void Results::reject_verbatim(std::string_view record, std::uint64_t line, std::string cause) {
  if (wants_labels() || listing)
    return reject(without_last_line_ending(record), line, std::move(cause));
  if (halted || muted) return;
  if (!fail_fast_) put_whole(record, line);
  count_bad(without_last_line_ending(record), line, std::move(cause));
}

void Results::warn_unless_utf8(std::string_view result, std::uint64_t line) {
  if (!wants_labels() || is_utf8(result)) return;
  report({.severity = Severity::warning,
          .line = line,
          .text = with_suggestion(
              "the result is not UTF-8, so JSON shows some of its bytes as U+FFFD", result),
          .once = true});
}

void Results::report(InputDiagnostic diagnostic) {
  if (muted && diagnostic.is_repeatable() && diagnostic.line > 0) return;
  if (!halted && filter.admits(diagnostic)) diagnostics.push_back(std::move(diagnostic));
}

void Results::report(std::shared_ptr<const CrackResult> result) {
  if (halted) return;
  cracked = std::move(result);
  diagnostics_before_cracked = diagnostics.size();
}

void Results::drop_last_line_end() {
  if (!is_plain() || listing || halted || !ends_in_added_line_feed()) return;
  output.resize(output.size() - 1);
  end_of_bare_result_ = output.size();
  lacks_line_ending = true;
}

void Results::deliver(const std::function<void(std::string_view)>& write) {
  postponed_.for_each([&](const OutputLine& line) {
    if (output.size() >= max_formatted_) {
      write(output.view());
      output.resize(0);
    }
    formatter_->write(line, output);
  });
  write(output.view());
  output.resize(0);
  postponed_.clear(flush_size_);
  end_of_bare_result_ = 0;
}

void Results::put(const OutputLine& line) {
  if (output.size() < max_formatted_) return formatter_->write(line, output);
  postponed_.add(line);
}

void Results::put_whole(std::string_view record, std::uint64_t line) {
  while (!record.empty()) {
    const std::size_t size = std::min(record.find('\n'), record.size() - 1) + 1;
    put({.number = line, .members = {}, .text = record.substr(0, size), .adds_line_feed = false});
    record.remove_prefix(size);
  }
}

void Results::count_bad(std::string_view record, std::uint64_t line, std::string cause) {
  ++records;
  ++bad_records;
  rejects.append(record);
  rejects.append("\n");
  report({fail_fast_ ? Severity::input_error : Severity::record_error, line, std::move(cause)});
  halted = fail_fast_;
}

}  // namespace untwist
