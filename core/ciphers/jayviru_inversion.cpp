#include "core/ciphers/jayviru_inversion.hpp"

#include <fmt/core.h>

#include <cmath>

#include "core/ciphers/jayviru.hpp"
#include "core/line_mapper.hpp"
#include "core/search/search.hpp"

namespace untwist {
namespace {

void try_counts(const SearchContext& context, std::string_view text, Ranking& ranking) {
  text = text.substr(0, kCrackSample);
  LineMapper sample(text, *context.kernels);
  KeyOptions options = context.options.known;
  const std::size_t length = options.key_text().size();
  for (std::size_t count = 0; count <= length; ++count) {
    // Counts beyond the text's length all give the same.
    if (count > text.size() && count != length - 1 && count != length / 2) continue;
    options.inverted = jayviru::inverted_option(count, length);
    const Key key = jayviru::make_key(options, Direction::decode);
    ranking.offer(*context.cipher, options, inversion_bits(count, length),
                  sample.map(*key.transform));
  }
}

}  // namespace

double inversion_bits(std::size_t count, std::size_t length) {
  if (count == length - 1) return 1;
  return count == length / 2 ? 2 : 2 + std::log2(length + 1);
}

std::unique_ptr<Search> inversion_search(const SearchContext& context) {
  return std::make_unique<SimpleSearch>(context, try_counts);
}

std::optional<std::string> review_inversion(const Key& key, std::string_view sample,
                                            const LanguageModel& model) {
  constexpr double kPlainlyEnglish = 1.3;  // Bits saved for each letter.
  constexpr double kClearBits = 25;
  const SearchContext context{
      &find_cipher("jayviru"), {.known = key.spelling}, &model, &best_kernels()};
  Ranking ranking(sample, model, context.options);
  const Reading usual = ranking.read(LineMapper(sample).map(*key.transform));
  if (usual.saved >= kPlainlyEnglish * static_cast<double>(usual.letters)) return std::nullopt;

  try_counts(context, sample, ranking);
  const Candidate best = std::move(ranking).finish().front();
  const bool clear = best.evidence > kClearBits / 2 && best.bits < usual.bits - kClearBits;
  if (!clear || !best.key.inverted) return std::nullopt;
  return fmt::format("this reads as English only with --inverted {}; the default is all-but-last",
                     *best.key.inverted);
}

}  // namespace untwist
