// `autokey`: as `vigenere`, but after the word the key goes on with the plaintext's symbols.

#include "core/ciphers/autokey.hpp"

#include <algorithm>
#include <span>
#include <utility>
#include <vector>

#include "core/keys/word.hpp"
#include "core/registry.hpp"
#include "core/transforms/periodic.hpp"

namespace untwist::autokey {
namespace {

/// The key's next symbols are a ring as long as the word. Each plain symbol takes the place of the
/// one that it has used up.
class Feeding final : public Transform {
 public:
  Feeding(Alphabet alphabet, std::vector<std::uint8_t> word, Direction direction, Restart restart)
      : alphabet_(std::move(alphabet)),
        word_(std::move(word)),
        decodes_(direction == Direction::decode),
        restart_(restart) {}

  bool apply(const Messages& messages, Carry& carry, Buffer& out) const override {
    char* to = make_room(messages.list, out);
    if (carry.symbols.size() != word_.size()) carry = {0, word_};
    for (const Message& message : messages.list) {
      // A short message does not pay for a long word.
      if (!runs_on())
        std::copy_n(word_.begin(), std::min(word_.size(), message.text.size()),
                    carry.symbols.begin());
      char* const result = to;
      to = std::ranges::copy(message.text, result).out;
      *to++ = '\n';
      const auto put = [&, result](std::size_t at, int symbol) {
        result[at] = alphabet_.replace(result[at], symbol);
      };
      const std::size_t start = runs_on() ? carry.position : 0;
      carry.position = (start + feed(message.text, carry.symbols, start, put)) % word_.size();
    }
    return true;
  }

  bool ignores_line_ends() const override { return runs_on(); }
  bool runs_on() const override { return restart_ == Restart::file; }

  // The ring that a key of zeros would leave.
  void tally(const Messages& messages, Tally& sum) const override {
    sum.symbols.resize(word_.size());
    for (const Message& message : messages.list)
      sum.count += feed(message.text, sum.symbols, sum.count % word_.size(), [](auto...) {});
  }

  // Encoding replaces a place of the ring. Decoding subtracts what was there, so the real key is
  // still in it, with its sign changed at each use.
  void skip(const Tally& sum, Carry& carry) const override {
    const std::size_t length = word_.size();
    if (carry.symbols.size() != length) carry = {0, word_};
    for (std::size_t i = 0; i < std::min<std::uint64_t>(length, sum.count); ++i) {
      const std::uint64_t uses = (sum.count - 1 - i) / length + 1;
      std::uint8_t& symbol = carry.symbols[(carry.position + i) % length];
      const int left = decodes_ ? (uses % 2 == 0 ? symbol : -symbol) : 0;
      symbol = mod(sum.symbols[i] + left, alphabet_.size());
    }
    carry.position = (carry.position + sum.count) % length;
  }

 private:
  /// Calls `put` with each symbol's offset and result, and returns how many there are.
  template <typename Put>
  std::size_t feed(std::string_view text, std::span<std::uint8_t> ring, std::size_t place,
                   Put put) const {
    const int size = alphabet_.size();
    const bool decodes = decodes_;
    std::size_t count = 0;
    for (std::size_t at = 0; at < text.size(); ++at) {
      const int symbol = alphabet_.number(text[at]);
      if (symbol < 0) continue;
      const int sum = symbol + (decodes ? size - ring[place] : ring[place]);
      const int result = sum < size ? sum : sum - size;
      ring[place] = decodes ? result : symbol;
      place = place + 1 < ring.size() ? place + 1 : 0;
      put(at, result);
      ++count;
    }
    return count;
  }

  Alphabet alphabet_;
  std::vector<std::uint8_t> word_;
  bool decodes_;
  Restart restart_;
};

Key parse_key(const KeyOptions& options, Direction direction) {
  Key key{.spelling = options, .transform = {}, .alphabet = options.symbols()};
  key.transform =
      std::make_shared<Feeding>(*key.alphabet, parse_shifts(options, *key.alphabet, key.warnings),
                                direction, options.choice(&KeyOptions::restart, Restart::file));
  return key;
}

}  // namespace

constinit const Cipher cipher{
    .name = "autokey",
    .summary = "c = p + k, where the key goes on with the plaintext",
    .key_form = "a word or shifts",
    .example_key = "queen",
    .options = {&KeyOptions::key, &KeyOptions::alphabet, &KeyOptions::restart},
    .parse_key = parse_key,
    .random_key = random_word,
    .draws_words = true,
    .search = simple_search<search, Search::Cost::sifting>,
    .in_auto = InAuto::for_inputs,
};

}  // namespace untwist::autokey
