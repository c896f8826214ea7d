// The key search for `autokey`. If a text is decrypted with an all-zero keyword, each symbol
// differs from the true plaintext by one symbol of the real keyword, which is alternately added and
// subtracted. So each keyword symbol determines one column of the text, independently of the
// others.

#include <algorithm>
#include <span>

#include "core/ciphers/autokey.hpp"
#include "core/ciphers/keys/keyword.hpp"
#include "core/crack/rivals/rival.hpp"
#include "core/crack/solvers/periodic/search.hpp"
#include "core/recipe/text_mapper.hpp"

namespace untwist::autokey {
namespace {

/// This cipher relates each letter to the one a keyword's length away, in either direction. So if
/// the text was reversed before it was enciphered, and not after, `keyword` is really the start of
/// the plaintext, and the last letters are the real keyword.
Uncertainty uncertain_end(const Task& task, const Framing& framing, const std::string& keyword) {
  if (!task.node.reordered_by()) return {};
  const LanguageModel& model = *task.context.model;
  TextMapper lines(task.node.wide_sample(), *task.context.kernels);
  const auto key = make_key(task.context, framing.options, keyword);
  const std::string text = spelled(model.letters_in(lines.map(*key->transform)), model.letters());
  const std::size_t size = std::min(text.size(), keyword.size());
  const auto bits = [&](const std::string& start, std::size_t dropped) {
    const std::size_t context = std::min<std::size_t>(text.size() - size, 20);
    return score_text(model, start + text.substr(0, context), Depth::exact).bits +
           score_text(model, text.substr(text.size() - size - context, context + size - dropped),
                      Depth::exact)
               .bits;
  };
  return {odds_of(bits("", 0) - bits(keyword, size)),
          "the text may have been reversed before it was enciphered; if so, the key that was found "
          "is really the start of the plaintext"};
}

class KeywordSearch final : public PeriodicSearch {
 public:
  using PeriodicSearch::PeriodicSearch;

 private:
  void rewrite(std::span<Cell> cells, std::span<const std::uint32_t> moves,
               std::size_t length) const override {
    std::vector<int> above(length);
    for (std::size_t i = 0; i < cells.size(); ++i) {
      if (!shifts_.is_keyed(cells[i])) continue;
      const std::size_t row = moves[i] / length;
      int& plain = above[cells[i].column];
      plain = mod(cells[i].number - (row == 0 ? 0 : plain), alphabet_.size());
      cells[i].number = row % 2 == 0 ? plain : shifts_.adding(plain);
    }
  }

  double offer(const Task& task, const Stepping& stepping,
               std::span<const Shift> key) const override {
    const Framing framing = framing_for(stepping, task.context.options);
    FoundKey found = keyword(stepping, key);
    found.uncertainty = uncertain_end(task, framing, found.text);
    return offer_key(task, framing, std::move(found));
  }
};

}  // namespace

std::unique_ptr<Search> search(const SearchContext& context) {
  return std::make_unique<KeywordSearch>(context, possible_steppings(context), false, 5);
}

}  // namespace untwist::autokey
