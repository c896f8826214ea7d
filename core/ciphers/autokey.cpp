// The `autokey` cipher is like `vigenere`, but after the keyword the key stream continues with the
// plaintext.

#include "core/ciphers/autokey.hpp"

#include <algorithm>
#include <utility>

#include "core/ciphers/keys/word.hpp"
#include "core/ciphers/transforms/periodic.hpp"
#include "core/ciphers/transforms/replace_symbols.hpp"
#include "core/recipe/registry.hpp"

namespace untwist::autokey {
namespace {

/// A ring buffer of the upcoming key symbols, with the length of the keyword. Each plaintext symbol
/// overwrites the key symbol that was used for it.
template <Direction To>
struct Ring {
  Ring(Indices& symbols, std::size_t position, int alphabet_size)
      : first(&symbols.front()),
        last(&symbols.back()),
        next(first + position),
        size(alphabet_size) {}

  /// Encodes or decodes one symbol, and advances the ring.
  int operator()(int symbol) {
    const auto shift = static_cast<int>(*next);
    const int sum = To == Direction::decode ? symbol - shift : symbol + shift - size;
    const int result = sum + (sum >> 31 & size);
    *next = To == Direction::decode ? result : symbol;
    next = next == last ? first : next + 1;
    return result;
  }

  std::uint32_t* first;
  std::uint32_t* last;
  std::uint32_t* next;
  int size;  ///< The size of the alphabet.
};

template <Direction To>
class AutokeyTransform final : public Transform {
 public:
  AutokeyTransform(Alphabet alphabet, Indices word, Restart restart)
      : alphabet_(std::move(alphabet)), word_(std::move(word)), restart_(restart) {}

  bool apply(const Messages& messages, CipherState& state, Buffer& out) const override {
    if (state.symbols.size() != word_.size()) state = {0, word_};
    const auto begin = [this](Ring<To>& ring, const Message& message) {
      if (is_stateful()) return;
      // Copy only the part of the keyword that the message can use, so that a long keyword does not
      // slow down short messages.
      ring.next = ring.first;
      std::copy_n(word_.begin(), std::min(word_.size(), message.text.size()), ring.first);
    };
    const Ring<To> ring = replace_symbols(
        alphabet_, messages, out, Ring<To>(state.symbols, state.position, alphabet_.size()), begin);
    state.position = ring.next - ring.first;
    return true;
  }

  bool can_join_messages() const override { return is_stateful(); }
  bool is_stateful() const override { return restart_ == Restart::file; }

  // Computes the ring that would remain after these messages if the key were all zeros.
  void tally(const Messages& messages, Tally& sum) const override {
    sum.symbols.resize(word_.size());
    Ring<To> ring(sum.symbols, sum.count % word_.size(), alphabet_.size());
    std::uint64_t count = 0;
    for (const Message& message : messages.list) {
      for_each_symbol(alphabet_, *messages.kernels, message.text, [&](int symbol) {
        ring(symbol);
        ++count;
      });
    }
    sum.count += count;
  }

  // Encoding overwrites a slot of the ring, so its old value does not matter. Decoding subtracts
  // the old value, so the slot still contains the original key symbol, negated once for each use.
  void skip(const Tally& sum, CipherState& state) const override {
    const std::size_t length = word_.size();
    if (state.symbols.size() != length) state = {0, word_};
    for (std::size_t i = 0; i < std::min<std::uint64_t>(length, sum.count); ++i) {
      const std::uint64_t uses = (sum.count - 1 - i) / length + 1;
      std::uint32_t& symbol = state.symbols[(state.position + i) % length];
      const std::uint32_t left = uses % 2 == 0 ? symbol : alphabet_.size() - symbol;
      symbol = (sum.symbols[i] + (To == Direction::decode ? left : 0)) % alphabet_.size();
    }
    state.position = (state.position + sum.count) % length;
  }

 private:
  Alphabet alphabet_;
  Indices word_;
  Restart restart_;
};

Key parse_key(const KeyOptions& options, Direction direction) {
  Key key{.options = options, .transform = {}, .alphabet = options.symbols()};
  Indices word = parse_shifts(options, *key.alphabet, key.warnings);
  const Restart restart = options.choice(parameter::restart, Restart::file);
  if (direction == Direction::decode) {
    key.transform = std::make_shared<AutokeyTransform<Direction::decode>>(*key.alphabet,
                                                                          std::move(word), restart);
  } else {
    key.transform = std::make_shared<AutokeyTransform<Direction::encode>>(*key.alphabet,
                                                                          std::move(word), restart);
  }
  return key;
}

}  // namespace

constinit const Cipher cipher{
    .name = "autokey",
    .kind = CipherKind::substitution,
    .summary = "like vigenere, but the plaintext itself continues the key",
    .key_form = "a word or a list of shifts",
    .example_key = "queen",
    .parameters = {&parameter::key, &parameter::alphabet, &parameter::restart},
    .parse_key = parse_key,
    .random_key = random_word,
    .key_is_word = true,
    .search = search,
    .in_auto = InAuto::for_inputs,
};

}  // namespace untwist::autokey
