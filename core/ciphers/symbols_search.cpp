// The key search for `symbols`. The first pass solves a simple substitution, and the second a
// homophonic one, which has more symbols than there are letters.

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <numeric>
#include <optional>
#include <set>
#include <utility>

#include "core/ciphers/symbols.hpp"
#include "core/crack/candidate_set.hpp"
#include "core/crack/rivals/rival.hpp"
#include "core/crack/solvers/substitution/homophonic.hpp"
#include "core/crack/solvers/substitution/solver.hpp"
#include "core/crack/tokens.hpp"
#include "core/recipe/registry.hpp"
#include "core/recipe/text_mapper.hpp"

namespace untwist::symbols {
namespace {

/// What each symbol stands for.
using Characters = std::vector<std::string_view>;

/// Returns the symbol that is as common and as evenly spread as the space between words, if any.
std::optional<std::size_t> likely_space(const Division& division) {
  const std::vector<std::size_t>& counts = division.counts;
  const std::size_t commonest = std::ranges::max_element(counts) - counts.begin();
  const auto is_doubled = [&](std::uint8_t one, std::uint8_t next) {
    return one == commonest && next == commonest;
  };
  if (8 * counts[commonest] < division.text.size() ||
      std::ranges::adjacent_find(division.text, is_doubled) != division.text.end())
    return std::nullopt;
  return commonest;
}

/// Whether the text is words of ordinary letters, with other characters between them as in a log.
bool has_own_words(const Task& task) {
  const std::string_view text = task.node.sample();
  const Alphabet& letters = task.context.model->letters();
  const std::ptrdiff_t spaces = std::ranges::count(text, ' ');
  return 40 * spaces > std::ssize(text) && 5 * spaces < 2 * std::ssize(text) &&
         has_words(text, letters, letters);
}

/// Solves one division, in which one symbol may be set aside as the space.
class SymbolSearch {
 public:
  SymbolSearch(const Task& task, const Division& division, std::optional<std::size_t> space)
      : task_(task),
        division_(division),
        letters_(task.context.model->letters()),
        ciphertext_(task.node.wide_sample(), *task.context.kernels, division.framing.unit) {
    const KnownLetters& known = task.context.options.known_letters;
    for (std::size_t symbol = 0; symbol < division.symbols.size(); ++symbol) {
      const auto given = known.find(division.symbols[symbol]);
      const int letter = given == known.end() ? -1 : letters_.at(given->second, 0).index;
      fixed_.push_back(given != known.end() ? std::string_view(given->second)
                       : symbol == space    ? " "
                                            : "");
      if (!fixed_.back().empty() && letter < 0) continue;
      open_.push_back(symbol);
      pins_.push_back(letter);
    }
  }

  /// Returns whether it has found a key whose text is fluent.
  bool run() {
    if (open_.empty()) return offer({}, {});
    const auto is_shared = [this](int letter) {
      return letter >= 0 && std::ranges::count(pins_, letter) > 1;
    };
    const bool is_simple =
        std::ssize(open_) <= letters_.size() && std::ranges::none_of(pins_, is_shared);
    return task_.pass == 0 ? is_simple && solve_simple() : !is_simple && solve_homophonic();
  }

 private:
  /// `letters` has the letter of each open symbol.
  Characters characters_for(std::span<const std::uint8_t> letters) const {
    Characters characters = fixed_;
    for (std::size_t i = 0; i < open_.size(); ++i)
      characters[open_[i]] = letters_.spelling(letters[i]);
    return characters;
  }

  std::shared_ptr<const Key> key_for(const Characters& characters) const {
    return make_key(task_.context, division_.framing.options, division_.key(characters));
  }
  std::string_view decoded(const Characters& characters) {
    return ciphertext_.map(*key_for(characters)->transform);
  }

  bool solve_simple() {
    Arrangement in_order(letters_.size());
    std::iota(in_order.begin(), in_order.end(), 0);
    const std::string text(decoded(characters_for(in_order)));
    bool is_fluent = false;
    for (FoundKey& found : find_alphabets(task_, text, letters_, KeyedSide::cipher_side, pins_)) {
      const Indices order = keyed_order(letters_.indices_in(found.text), letters_.size());
      found.uncertainty.unseen_letters.clear();
      is_fluent |= offer(places_in(Arrangement(order.begin(), order.end())), std::move(found));
    }
    return is_fluent;
  }

  bool solve_homophonic() {
    std::vector<std::uint8_t> text;
    for (const std::uint8_t symbol : division_.text) {
      const auto place = std::ranges::lower_bound(open_, symbol);
      if (place != open_.end() && *place == symbol) text.push_back(place - open_.begin());
    }
    bool is_fluent = false;
    for (Homophones& found : find_homophones(task_, text, pins_))
      is_fluent |= offer(found.letters, {{}, found.bits, std::move(found.uncertainty)});
    return is_fluent;
  }

  bool offer(std::span<const std::uint8_t> letters, FoundKey found) {
    const Characters characters = characters_for(letters);
    const Score score = score_of(characters);
    if (score.saved() > 0) add_uncertainty(characters, score, found.uncertainty);
    task_.offer({key_for(characters), division_.framing.bits + found.bits,
                 std::move(found.uncertainty), true},
                decoded(characters));
    return score.is_fluent();
  }

  Score score_of(const Characters& characters) {
    return score_text(*task_.context.model, decoded(characters).substr(0, kCrackSample),
                      Depth::exact);
  }

  /// Adds the risks that the sample lacks a symbol, and that a rare symbol is not a letter.
  void add_uncertainty(const Characters& characters, const Score& score, Uncertainty& uncertainty) {
    const auto add = [&](double odds, std::string warning) {
      if (odds > uncertainty.odds) uncertainty.warning = std::move(warning);
      uncertainty.odds += odds;
    };
    const std::vector<std::size_t>& counts = division_.counts;
    const bool is_all = !task_.node.is_truncated && task_.node.wide_sample() == task_.node.text;
    if (!is_all && (std::ranges::min(counts) < 3 || std::ssize(open_) < letters_.size()))
      add(1,
          "the key was found from the start of the input, and may lack symbols that occur only "
          "later");
    for (std::size_t i = 0; i < open_.size(); ++i) {
      if (pins_[i] >= 0 || 20 * counts[open_[i]] > division_.text.size()) continue;
      Characters other = characters;
      other[open_[i]] = " ";
      const Score without = score_of(other);
      if (without.letters == score.letters) continue;  // The symbol is not in the scored text.
      // Random letters cost as much as a mark does, so what the language saves is comparable.
      add(odds_of(without.saved() - score.saved() - tuning::kOtherSymbolBits),
          fmt::format("the symbol {} may not be a letter; say what it stands for with {}",
                      excerpt(division_.symbols[open_[i]]), option_ref("known")));
    }
  }

  const Task& task_;
  const Division& division_;
  const Alphabet& letters_;
  TextMapper ciphertext_;
  Characters fixed_;               ///< Empty for the symbols that the search has to find.
  std::vector<std::size_t> open_;  ///< The symbols that stand for letters.
  Pins pins_;                      ///< The letter of each of those, if it is known.
};

}  // namespace

void search(const Task& task) {
  if (task.pass > 0 && task.context.is_guess && has_own_words(task)) return;
  for (const Division& division : divisions(task)) {
    const std::optional<std::size_t> space = likely_space(division);
    if (space && SymbolSearch(task, division, space).run()) return;
    if (SymbolSearch(task, division, std::nullopt).run()) return;
  }
}

void outer_search(const Task& task) {
  const Alphabet& letters = task.context.model->letters();
  for (const Division& division : divisions(task)) {
    // A ciphertext has most of the letters.
    const std::ptrdiff_t count = std::ssize(division.symbols);
    if (count > letters.size() || 3 * count < 2 * std::ptrdiff_t{letters.size()}) continue;
    Characters characters;
    while (characters.size() < division.symbols.size())
      characters.push_back(letters.spelling(static_cast<int>(characters.size())));
    task.candidates.outer_keys.push_back(
        {division.framing, {}, [key = division.key(characters)](const Arrangement&) {
           return FoundKey{key};
         }});
  }
}

std::vector<FoundKey> keys_around_code(const SearchContext& /*context*/, const Node& node) {
  constexpr std::size_t kMax = 4;
  std::set<std::string_view> used;
  for (std::string_view rest = node.sample(); !rest.empty() && used.size() <= kMax;
       rest.remove_prefix(first_character(rest).size())) {
    if (!is_white_space(rest[0]) && utf8_length(rest) > 0) used.insert(first_character(rest));
  }
  std::set<std::string> keys;
  for (const Cipher* code : all_ciphers()) {
    std::string characters(code->appearance.characters);
    if (used.size() < 2 || characters.size() < used.size() || characters.size() > kMax) continue;
    std::ranges::sort(characters);
    do {
      std::string key;
      for (std::size_t i = 0; const std::string_view symbol : used)
        key += key_entry(symbol, {&characters[i++], 1});
      // The code's first two characters carry its information, and the others are only gaps.
      const std::string_view chosen = std::string_view(characters).substr(0, used.size());
      if (std::ranges::all_of(code->appearance.characters.substr(0, 2),
                              [&](char c) { return chosen.find(c) < chosen.size(); }))
        keys.insert(key.substr(1));
    } while (std::ranges::next_permutation(characters).found);
  }
  std::vector<FoundKey> found;
  found.reserve(keys.size());
  for (const std::string& key : keys) found.push_back({key, std::log2(keys.size())});
  return found;
}

}  // namespace untwist::symbols
