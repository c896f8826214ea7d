#include "core/crack/later_lines.hpp"

#include <memory>
#include <utility>

#include "core/crack/stepping.hpp"
#include "core/recipe/text_mapper.hpp"

namespace untwist {
namespace {

double bits_of_line_starts(std::string_view plaintext, const LanguageModel& model) {
  constexpr std::size_t kRead = 256;
  std::string starts;
  for (const std::string_view line : split_lines(plaintext))
    starts.append(line.substr(0, kRead)) += '\n';
  return score_text(model, starts).bits;
}

}  // namespace

std::shared_ptr<const Key> with_best_stepping(const Candidate& candidate) {
  const SearchContext& context = *candidate.context;
  const Cipher& cipher = *context.cipher;
  const std::string_view text = candidate.node->text;
  std::shared_ptr<const Key> best = candidate.key;
  if (!cipher.takes(parameter::restart) || text.find('\n', kCrackSample - 1) >= text.size())
    return best;
  TextMapper lines(text, *context.kernels);
  double fewest = bits_of_line_starts(lines.map(*best->transform), *context.model);
  KeyOptions word = context.options.known;
  word[parameter::key] = best->spelling[parameter::key];
  for (const Stepping& way : open_steppings(context.options)) {
    KeyOptions in_full = word;
    if (cipher.takes(parameter::advance)) in_full.choose(parameter::advance, way.advance);
    in_full.choose(parameter::restart, way.restart);
    Key key = cipher.key(in_full, Direction::decode);
    const std::string_view plaintext = lines.map(*key.transform);
    if (!plaintext.starts_with(candidate.plaintext)) continue;
    const double bits = bits_of_line_starts(plaintext, *context.model);
    if (bits > fewest - tuning::kNegligibleBits) continue;
    fewest = bits;
    key.spelling = with_stepping(word, way, context.options);
    best = std::make_shared<const Key>(std::move(key));
  }
  return best;
}

}  // namespace untwist
