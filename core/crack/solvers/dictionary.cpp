#include "core/crack/solvers/dictionary.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>

#include "core/embedded.hpp"

namespace untwist {

std::vector<DictionaryWord> best_words(const Alphabet& alphabet,
                                       const std::function<int(const Arrangement&)>& cost) {
  constexpr std::size_t kWords = 24;
  if (!alphabet.is_ascii() || !alphabet.folds_case() || alphabet.size() < 25) return {};
  // As in a square, J is I if the alphabet lacks it. Any other letter that it lacks is skipped.
  std::array<std::uint32_t, 26> bits{};
  for (char c = 'a'; c <= 'z'; ++c) {
    const int index = alphabet.number(c == 'j' && !alphabet.has(c) ? 'i' : c);
    bits[c - 'a'] = index < 0 ? 0 : 1U << index;
  }
  std::vector<DictionaryWord> best;
  Arrangement order(alphabet.size());
  for (std::string_view rest = embedded::keywords(); !rest.empty(); rest.remove_prefix(1)) {
    const std::string_view word = take_while(rest, is_lower);
    std::uint32_t unused = (1U << alphabet.size()) - 1;
    std::uint8_t* next = order.data();
    for (const char c : word) {
      if ((unused & bits[c - 'a']) != 0) *next++ = std::countr_zero(bits[c - 'a']);
      unused &= ~bits[c - 'a'];
    }
    for (; unused != 0; unused &= unused - 1) *next++ = std::countr_zero(unused);
    const int own = cost(order);
    if (best.size() == kWords && own >= best.back().cost) continue;
    best.insert(std::ranges::upper_bound(best, own, {}, &DictionaryWord::cost), {word, order, own});
    best.resize(std::min(best.size(), kWords));
  }
  return best;
}

}  // namespace untwist
