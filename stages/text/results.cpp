#include "stages/text/results.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "stages/text/json.hpp"

namespace untwist {

void Results::start(const ResultOptions& options, std::string_view file) {
  options_ = options;
  file_ = file;
  plain_ = options.layout == Layout::plain;
}

void Results::clear(std::size_t usual_size) {
  halted_ = withheld_ = false;
  for (Buffer* buffer : {&output_, &scratch_, &rejects_}) buffer->clear(usual_size);
  notes_.clear();
  routine_ = records_ = bad_records_ = 0;
  worst_ = Severity::notice;
}

void Results::accept(const Lines& lines, const Label& label) {
  if (plain_) return accept_plain(lines.text().size(), lines.size() + lines.unbounded);
  for (std::size_t i = 0; i < lines.size(); ++i) {
    const char* text = scratch_.data() + (lines.bounds[i] - lines.bounds[0]);
    format({text, lines[i].size()}, lines.number(i), label);
  }
}

void Results::reject(std::uint64_t line, std::string cause,
                     std::initializer_list<std::string_view> raw) {
  if (halted_) return;
  ++records_;
  ++bad_records_;
  for (const std::string_view text : raw) {
    rejects_.append(text);
    rejects_.append("\n");
  }
  if (options_.fail_fast) {
    note({Severity::verdict, line, std::move(cause)});
    halted_ = true;
    plain_ = false;
    return;
  }
  open_record(line);
  if (options_.layout == Layout::json) {
    append_json_member(output_, "error", cause);
    output_.append("}");
  }
  output_.append("\n");
  note({Severity::finding, line, std::move(cause)});
}

void Results::note(Note note) {
  if (halted_ || (options_.quiet && note.severity == Severity::warning)) return;
  worst_ = std::max(worst_, note.severity);
  if (!note.is_routine() || ++routine_ <= Note::kListed) notes_.push_back(std::move(note));
}

void Results::format(std::string_view text, std::uint64_t line, const Label& label) {
  if (halted_) return;
  ++records_;
  open_record(line);
  if (options_.layout == Layout::json) {
    if (!label.cipher.empty()) {
      append_json_member(output_, "cipher", label.cipher);
      output_.append(fmt::format(",\"confidence\":{:.3f}", label.confidence));
      if (!label.options.empty()) append_json_member(output_, "options", label.options);
    }
    append_json_member(output_, "key", label.key);
    append_json_member(output_, "text", text);
    output_.append("}");
  } else {
    output_.append(text);
  }
  output_.append("\n");
}

void Results::open_record(std::uint64_t line) {
  if (options_.layout == Layout::with_filename) {
    output_.append(file_);
    output_.append(":");
  } else if (options_.layout == Layout::json) {
    output_.append("{\"file\":");
    append_json_string(output_, file_);
    output_.append(",\"line\":");
    const fmt::format_int digits(line);
    output_.append({digits.data(), digits.size()});
  }
}

}  // namespace untwist
