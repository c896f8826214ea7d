#include "pipeline/reporter.hpp"

#include "core/text.hpp"

namespace untwist {

void Reporter::note(std::string_view input, const Note& note) {
  const std::lock_guard lock(mutex_);
  pass_on(input, note);
}

void Reporter::add(std::string_view input, const Chunk& chunk) {
  const std::lock_guard lock(mutex_);
  const Results& results = chunk.results;
  totals_.files += chunk.index == 0 ? 1 : 0;
  totals_.records += results.records;
  totals_.bad_records += results.bad_records;
  totals_.text_bytes += chunk.text_bytes;
  totals_.stored_bytes += chunk.stored_bytes;
  for (const Note& note : results.notes) pass_on(input, note);
  filter_.add_unlisted(results.filter);
  bad_records_ += results.bad_records;
  totals_.incomplete |= results.is_incomplete();
  if (chunk.error && !results.halted) pass_on(input, *chunk.error);
}

void Reporter::add_failed_check() {
  const std::lock_guard lock(mutex_);
  ++totals_.failed_checks;
}

void Reporter::report_unlisted() {
  const std::lock_guard lock(mutex_);
  const std::uint64_t unlisted = filter_.take_unlisted();
  if (unlisted == 0) return;
  std::string text = counted(unlisted, "more diagnostic") + " not shown";
  if (bad_records_ > 0)
    text +=
        "; --rejects or --json gets every bad record (" + std::to_string(bad_records_) + " so far)";
  report_(input_, {Severity::notice, 0, text});
}

void Reporter::end_input() {
  report_unlisted();
  const std::lock_guard lock(mutex_);
  filter_.start_input();
  bad_records_ = 0;
}

Totals Reporter::totals() const {
  const std::lock_guard lock(mutex_);
  Totals totals = totals_;
  totals.worst = filter_.worst();
  totals.incomplete |= totals.worst == Severity::error;
  return totals;
}

void Reporter::pass_on(std::string_view input, const Note& note) {
  if (note.is_routine()) input_ = input;
  if (filter_.admits(note)) report_(input, note);
}

}  // namespace untwist
