// `autokey`: as `vigenere`, but after the word the key goes on with the plaintext's symbols.

#include "core/ciphers/autokey.hpp"

#include <algorithm>
#include <span>
#include <utility>

#include "core/ciphers/keys/word.hpp"
#include "core/ciphers/transforms/periodic.hpp"
#include "core/ciphers/transforms/replace_symbols.hpp"
#include "core/recipe/registry.hpp"

namespace untwist::autokey {
namespace {

/// The key's next symbols are a ring as long as the word. Each plain symbol takes the place of the
/// one that it has used up.
struct Ring {
  std::span<std::uint32_t> symbols;
  std::size_t place;
  int size;  ///< Of the alphabet.
  bool decodes;

  /// Returns what `symbol` becomes.
  int feed(int symbol) {
    const auto shift = static_cast<int>(symbols[place]);
    const int sum = symbol + (decodes ? size - shift : shift);
    const int result = sum < size ? sum : sum - size;
    symbols[place] = decodes ? result : symbol;
    place = place + 1 < symbols.size() ? place + 1 : 0;
    return result;
  }
};

class AutokeyTransform final : public Transform {
 public:
  AutokeyTransform(Alphabet alphabet, Indices word, Direction direction, Restart restart)
      : alphabet_(std::move(alphabet)),
        word_(std::move(word)),
        decodes_(direction == Direction::decode),
        restart_(restart) {}

  bool apply(const Messages& messages, CipherState& state, Buffer& out) const override {
    if (state.symbols.size() != word_.size()) state = {0, word_};
    for (Message& message : messages.list) {
      // A short message does not pay for a long word.
      if (!is_stateful())
        std::copy_n(word_.begin(), std::min(word_.size(), message.text.size()),
                    state.symbols.begin());
      Ring ring{state.symbols, is_stateful() ? state.position : 0, alphabet_.size(), decodes_};
      replace_symbols(alphabet_, message, out, [&](int symbol) { return ring.feed(symbol); });
      state.position = ring.place;
    }
    return true;
  }

  bool can_join_messages() const override { return is_stateful(); }
  bool is_stateful() const override { return restart_ == Restart::file; }

  // The ring that a key of zeros would leave.
  void tally(const Messages& messages, Tally& sum) const override {
    sum.symbols.resize(word_.size());
    Ring ring{sum.symbols, sum.count % word_.size(), alphabet_.size(), decodes_};
    std::uint64_t count = 0;
    for (const Message& message : messages.list) {
      alphabet_.for_each_in(message.text, [&](int symbol) {
        ring.feed(symbol);
        ++count;
      });
    }
    sum.count += count;
  }

  // Encoding replaces a place of the ring. Decoding subtracts what was there, so the real key is
  // still in it, with its sign changed at each use.
  void skip(const Tally& sum, CipherState& state) const override {
    const std::size_t length = word_.size();
    if (state.symbols.size() != length) state = {0, word_};
    for (std::size_t i = 0; i < std::min<std::uint64_t>(length, sum.count); ++i) {
      const std::uint64_t uses = (sum.count - 1 - i) / length + 1;
      std::uint32_t& symbol = state.symbols[(state.position + i) % length];
      const std::uint32_t left = uses % 2 == 0 ? symbol : alphabet_.size() - symbol;
      symbol = (sum.symbols[i] + (decodes_ ? left : 0)) % alphabet_.size();
    }
    state.position = (state.position + sum.count) % length;
  }

 private:
  Alphabet alphabet_;
  Indices word_;
  bool decodes_;
  Restart restart_;
};

Key parse_key(const KeyOptions& options, Direction direction) {
  Key key{.spelling = options, .transform = {}, .alphabet = options.symbols()};
  key.transform = std::make_shared<AutokeyTransform>(
      *key.alphabet, parse_shifts(options, *key.alphabet, key.warnings), direction,
      options.choice(parameter::restart, Restart::file));
  return key;
}

}  // namespace

constinit const Cipher cipher{
    .name = "autokey",
    .summary = "c = p + k, where the key goes on with the plaintext",
    .key_form = "a word or shifts",
    .example_key = "queen",
    .parameters = {&parameter::key, &parameter::alphabet, &parameter::restart},
    .parse_key = parse_key,
    .random_key = random_word,
    .draws_words = true,
    .search = simple_search<search, Search::Cost::sifting>,
    .in_auto = InAuto::for_inputs,
};

}  // namespace untwist::autokey
