#include "core/crack/suggestion.hpp"

#include <algorithm>
#include <memory>
#include <optional>
#include <vector>

#include "core/crack/layers/child_node.hpp"
#include "core/crack/layers/codes.hpp"
#include "core/text/line_endings.hpp"

namespace untwist {

std::string recognize(std::string_view start, bool is_truncated, const LanguageModel& model,
                      Survey& survey) {
  std::string lines = with_lf_endings(start, line_endings_of(start));
  // A line that was cut off may be invalid, and a few lines are enough.
  const std::size_t end = lines.rfind('\n', kCrackSample);
  if (end < lines.size() &&
      (is_truncated || end + 1 == lines.size() || lines.size() > kCrackSample))
    lines.resize(end);
  Node input{.text = lines,
             .is_truncated = is_truncated || lines.size() + 2 < start.size(),
             .is_binary = !is_mostly_text(start)};
  if (input.is_binary)
    input.bytes = std::make_shared<const std::vector<std::string>>(1, std::string(start));
  const std::optional<Node> decoded =
      lines.empty() ? std::nullopt : likeliest_decoding(input, model);
  if (!decoded) return survey.kinds[0] == kPlainText || start.empty() ? "" : "crack auto";
  const Cipher& code = *decoded->layers[0].cipher;
  std::erase(survey.kinds, code.appearance.description);
  survey.kinds.emplace(survey.kinds.begin(), code.appearance.description);
  if (decoded->is_binary || looks_like(decoded->text, model) != kPlainText) return "crack auto";
  return "decode " + Recipe{decoded->layers}.describe();
}

}  // namespace untwist
