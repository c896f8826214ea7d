#include "stages/text/crack/candidates.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace untwist {
namespace {

/// Each option has a space before it.
std::string typed(const KeyOptions& options, std::size_t title_lines) {
  std::string text;
  for (const auto& [flag, value] : options.listed()) text += shell_option(flag, value);
  return title_lines == 0 ? text : text + shell_option("--header", std::to_string(title_lines));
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
  return std::string(candidate.cipher->name) +
         typed(candidate.key->spelling, candidate.title_lines);
}

Label label_of(const Candidate& candidate) {
  KeyOptions others = candidate.key->spelling;
  others.key.reset();
  return {candidate.key->spelling.key_text(), candidate.cipher->name,
          std::string(trim(typed(others, candidate.title_lines))), candidate.confidence};
}

Note decode_command(const Candidate& candidate, std::string_view others) {
  return {.severity = Severity::notice,
          .line = 0,
          .text = fmt::format("untwist decode {}{}", cipher_and_key(candidate), others),
          .lacks_input = true};
}

std::string doubt(const Candidate& candidate) {
  return fmt::format("doubtful (confidence {:.2f}): {}", std::min(candidate.confidence, 0.49),
                     candidate.doubt.cause);
}

void list_candidates(std::span<const Candidate> candidates, std::uint64_t line, Results& results) {
  results.listing = true;
  for (const Candidate& candidate : candidates) {
    std::string text = preview(candidate.plaintext);
    if (!results.wants_labels()) {
      text = fmt::format("{}{:.3f}\t{}\t{}", line > 0 ? fmt::format("{}\t", line) : "",
                         candidate.confidence, cipher_and_key(candidate), escaped(text));
    }
    results.set_label(label_of(candidate));
    results.add(text, std::max<std::uint64_t>(line, 1));
  }
}

}  // namespace untwist
