#include "stages/format/formatter.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <utility>

#include "stages/format/json.hpp"

namespace untwist {

void append_recipe(Buffer& out, const Recipe& recipe) {
  out.append(R"(,"recipe":[)");
  for (std::string_view before; const Step& step : recipe.steps) {
    out.append(std::exchange(before, ","));
    out.append(R"({"cipher":)");
    append_json_string(out, step.cipher->name);
    for (const auto& [name, value] : step.options())
      append_json_member(out, member_name(name), value);
    out.append("}");
  }
  out.append("]");
}

namespace {

/// This is kept out of line because `Results::set_label` inlines everything that it calls.
[[gnu::noinline]] void append_crack_result(Buffer& out, const CrackResult& cracked,
                                           SpellOption spell) {
  const std::vector<Step>& steps = cracked.recipe->steps;
  const std::string header =
      cracked.has_title ? ' ' + option_ref("header", std::to_string(cracked.fields.header)) : "";
  append_json_member(out, "cipher", steps.back().cipher->name);
  append_json_member(out, "language", cracked.language);
  out.append(fmt::format(",\"confidence\":{:.3f}", cracked.confidence));
  std::string options;
  for (const auto& [name, value] : steps.back().options()) {
    if (name != parameter::key.name) options += ' ' + option_ref(name, value);
  }
  options += header;
  if (!options.empty()) append_json_member(out, "options", spell_options(trim(options), spell));
  for (std::size_t i = 0; i + 1 < steps.size(); ++i) {
    const std::string layer =
        fmt::format("{}{}{}", steps[i].cipher->name, steps[i].describe_options(), header);
    out.append(i == 0 ? R"(,"layers":[)" : ",");
    append_json_string(out, spell_options(layer, spell));
  }
  if (steps.size() > 1) out.append("]");
  append_recipe(out, *cracked.recipe);
}

}  // namespace

void append_label(Buffer& out, const Label& label, SpellOption spell) {
  if (label.cracked != nullptr) append_crack_result(out, *label.cracked, spell);
  append_json_member(out, "key", label.key);
}

void append_error(Buffer& out, std::string_view cause) { append_json_member(out, "error", cause); }

Formatter::Formatter(Layout layout, std::string_view file, const Kernels& kernels)
    : layout_(layout), file_(file), kernels_(&kernels) {
  if (layout == Layout::json) {
    prefix_.append(R"({"file":)");
    append_json_string(prefix_, file);
    prefix_.append(R"(,"line":)");
  } else {
    prefix_.append(layout == Layout::with_filename ? fmt::format("{}:", file) : "");
  }
}

Formatter::Formatter(std::vector<TextLine> input_lines)
    : layout_(Layout::like_input),
      kernels_(&best_kernels()),
      input_lines_(std::move(input_lines)) {}

// A byte-order mark belongs in front of its line's text, so it is left out if there is no result
// for that text. That is so for the line ending that follows a stream of bytes.
void Formatter::write_like_input(const OutputLine& line, Buffer& out) const {
  const auto [content, ending] = input_lines_[std::min(line.number, input_lines_.size()) - 1];
  const std::string_view text = without_bom(content);
  const std::string_view result = line.text.value_or("");
  if (!result.empty() || text.empty()) out.append({content.begin(), text.begin()});
  out.append(result);
  if (line.adds_line_feed) out.append(ending);
}

void Formatter::write(const OutputLine& line, Buffer& out) const {
  if (layout_ == Layout::like_input) return write_like_input(line, out);
  out.append(prefix_.view());
  if (layout_ != Layout::json) {
    out.append(line.text.value_or(""));
    return out.append(line.adds_line_feed ? "\n" : "");
  }
  const fmt::format_int digits(line.number);
  out.append({digits.data(), digits.size()});
  out.append(line.members);
  if (line.text) append_json_member(out, "text", *line.text, *kernels_);
  out.append("}\n");
}

// `flatten` inlines `std::to_chars`, which the loop would otherwise call for every JSON line.
[[gnu::flatten]] bool Formatter::write(const OutputRun& run, std::size_t limit, Buffer& out) const {
  constexpr std::size_t kDigits = 20;
  constexpr std::string_view kBefore = R"(,"text":")";
  constexpr std::string_view kAfter = "\"}";
  if (layout_ == Layout::like_input) return false;
  const bool json = layout_ == Layout::json;
  const std::string_view prefix = prefix_.view();
  const std::string_view members = run.members;
  const std::size_t added =
      prefix.size() + (json ? kDigits + members.size() + kBefore.size() + kAfter.size() : 0);
  const std::size_t most = run.results.size() + run.records.size() * added;
  if (out.size() + most > limit ||
      !kernels_->count_lines(run.results).is_ascii_lines(run.records.size()))
    return false;
  if (json && !are_unescaped_lines(run.results, *kernels_)) return false;

  char* to = out.room(most);
  const char* result = run.results.data();
  for (const Record* record = run.records.data(); const Message& message : run.messages) {
    to = copy_padded<32>(prefix, to);
    if (json) {
      to = copy_padded<32>(members, std::to_chars(to, to + kDigits, record++->line).ptr);
      to += kBefore.copy(to, kBefore.size());
    }
    const std::size_t size = message.result_size;
    to = copy_padded<96>({std::exchange(result, result + size + 1), size}, to);
    if (json) to += kAfter.copy(to, kAfter.size());
    *to++ = '\n';
  }
  out.resize(to - out.data());
  return true;
}

}  // namespace untwist
