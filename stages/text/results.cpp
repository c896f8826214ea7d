#include "stages/text/results.hpp"

#include <utility>

namespace untwist {

void Results::start(const ResultOptions& options, const Formatter& input_formatter) {
  formatter = &input_formatter;
  fail_fast = options.fail_fast;
  filter = NoteFilter(options.quiet);
}

void Results::clear(std::size_t usual_size) {
  for (Buffer* buffer : {&output, &scratch, &rejects}) buffer->clear(usual_size);
  notes.clear();
  records = bad_records = 0;
  halted = withheld = listing = false;
}

void Results::add(std::string_view result, std::uint64_t line, const Label& label) {
  if (halted) return;
  ++records;
  formatter->write(result, line, label, output);
}

void Results::reject(std::string_view record, std::uint64_t line, std::string cause) {
  if (halted) return;
  ++records;
  ++bad_records;
  rejects.append(record);
  rejects.append("\n");
  if (!fail_fast) formatter->write_bad(line, cause, output);
  note({fail_fast ? Severity::verdict : Severity::finding, line, std::move(cause)});
  halted = fail_fast;
}

void Results::note(Note note) {
  if (!halted && filter.admits(note)) notes.push_back(std::move(note));
}

void Results::drop_last_line_end() {
  if (is_plain() && !listing && !halted && !output.empty()) output.resize(output.size() - 1);
}

}  // namespace untwist
