#include "stages/crack/candidates.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace untwist {
namespace {

/// Each option has a space before it.
std::string typed(const Cipher& cipher, const KeyOptions& options, std::size_t title_lines) {
  std::string text;
  for (const auto& [name, value] : cipher.in_order(options)) text += ' ' + option_ref(name, value);
  return title_lines == 0 ? text : text + ' ' + option_ref("header", std::to_string(title_lines));
}

std::string typed(const FieldOptions& fields) {
  std::string text;
  for (const auto& [name, value] : {std::pair{"field", fields.field},
                                    {"csv-field", fields.csv_field},
                                    {"json-field", fields.json_field},
                                    {"match", fields.match},
                                    {"delimiter", fields.delimiter}}) {
    if (value) text += ' ' + option_ref(name, value);
  }
  if (fields.header > 0) text += ' ' + option_ref("header", std::to_string(fields.header));
  return fields.raw_cells ? text + ' ' + option_ref("raw-cells") : text;
}

std::string typed(const Step& step, std::size_t title_lines) {
  return std::string(step.cipher->name) + typed(*step.cipher, step.key->spelling, title_lines);
}

std::string preview(std::string_view plaintext) {
  std::size_t size = std::min<std::size_t>(plaintext.size(), 60);
  while (size < plaintext.size() && size > 0 && is_continuation(plaintext[size])) --size;
  std::string text(plaintext.substr(0, size));
  std::ranges::replace(text, '\n', ' ');
  return text;
}

}  // namespace

std::string cipher_and_key(const Candidate& candidate) {
  std::string text;
  for (const Step& step : candidate.steps())
    text += (text.empty() ? "" : " | ") + typed(step, candidate.title_lines);
  return text;
}

Label label_of(const Candidate& candidate) {
  KeyOptions others = candidate.key->spelling;
  others[parameter::key].reset();
  Label label{candidate.key->spelling.key_text(), candidate.cipher->name,
              candidate.model->name().code,
              std::string(trim(typed(*candidate.cipher, others, candidate.title_lines))),
              candidate.confidence};
  for (const Step& layer : candidate.layers)
    label.layers.push_back(typed(layer, candidate.title_lines));
  return label;
}

std::vector<CipherOptions> decoding_steps(const Candidate& candidate, const FieldOptions& fields) {
  std::vector<CipherOptions> steps;
  for (const Step& step : candidate.steps()) {
    FieldOptions own = fields;
    if (candidate.title_lines > 0) own.header = candidate.title_lines;  // It has any header too.
    own.raw_cells |= fields.csv_field && steps.size() < candidate.layers.size();
    steps.push_back(
        {.cipher = std::string(step.cipher->name), .key = step.key->spelling, .fields = own});
  }
  return steps;
}

InputDiagnostic decode_command(const Candidate& candidate, const FieldOptions& fields) {
  std::vector<std::string> commands;
  for (const CipherOptions& step : decoding_steps(candidate, fields))
    commands.push_back("untwist decode " + step.cipher +
                       typed(find_cipher(step.cipher), step.key, 0) + typed(step.fields));
  return {.severity = Severity::info,
          .line = 0,
          .text = commands[0],
          .answer = std::make_shared<const Candidate>(candidate),
          .piped = {commands.begin() + 1, commands.end()}};
}

std::string doubt(const Candidate& candidate) {
  return fmt::format("doubtful (confidence {:.2f}): {}",
                     std::min(candidate.confidence, kMostInDoubt), candidate.doubt.cause);
}

void list_candidates(std::span<const Candidate> candidates, std::uint64_t line, Results& results) {
  results.listing = true;
  for (const Candidate& candidate : candidates) {
    std::string text = preview(candidate.plaintext);
    if (!results.wants_labels()) {
      text = fmt::format("{}{:.3f}\t{}\t{}", line > 0 ? fmt::format("{}\t", line) : "",
                         candidate.confidence, results.spelled(cipher_and_key(candidate)),
                         escaped(text));
    }
    results.set_label(label_of(candidate));
    results.add(text, std::max<std::uint64_t>(line, 1));
  }
}

}  // namespace untwist
