#include "core/ciphers/jayviru.hpp"

#include "core/ciphers/keys/word.hpp"
#include "core/ciphers/keys/word_rekeyer.hpp"
#include "core/ciphers/transforms/periodic.hpp"
#include "core/error.hpp"
#include "core/text/text.hpp"

namespace untwist::jayviru {
namespace {

/// Returns the count that `--inverted` requests, which may exceed the key's length.
std::size_t asked_count(const std::optional<std::string>& option, std::size_t length) {
  if (!option || *option == "all-but-last") return length - 1;
  if (*option == "half") return length / 2;
  if (const auto count = parse_unsigned(*option)) return *count;
  throw Failure("{} takes all-but-last, half or a number, not {}", kInverted.ref(),
                excerpt(*option));
}

std::unique_ptr<Rekeyer> rekeyer(const KeyOptions& options, Direction direction) {
  return std::make_unique<WordRekeyer>(
      Alphabet::latin(), Advance::all, direction,
      [option = options[kInverted]](std::size_t length) { return asked_count(option, length); },
      kInversionOffset);
}

Key parse_key(const KeyOptions& options, Direction direction) {
  std::string storage;
  const std::string_view word = without_spaces(options.key_text(), Alphabet::latin(), storage);
  Key key{options, transform_for(word, inverted_count(options[kInverted], word.size()), direction)};
  key.alphabet = Alphabet::latin();
  if (direction == Direction::decode && !options[kInverted]) key.review = review_inversion;
  return key;
}

}  // namespace

constinit const Cipher cipher{
    .name = "jayviru",
    .kind = CipherKind::contest,
    .summary = "vigenere per line, with the alphabet reversed at some positions",
    .key_form = "letters",
    .example_key = "tiger",
    .parameters = {&parameter::key, &kInverted},
    .caveat =
        "jayviru inverts (reverses) the alphabet at the first N positions of its key. The\n"
        "contest's problem statement contradicts its own example about N: the text says\n"
        "half of the positions, and the example needs all but the last. The default,\n"
        "all-but-last, fits the example and is a guess for other key lengths.",
    .parse_key = parse_key,
    .random_key = random_latin_word,
    .key_is_word = true,
    .rekeyer = rekeyer,
    .search = search,
    .search_remaining_options = search_inversion,
    .make_plaintext =
        [](const PlaintextDraft& /*draft*/) {},  // The problem statement has no upper-case letters.
};

std::size_t inverted_count(const std::optional<std::string>& option, std::size_t length) {
  const std::size_t count = asked_count(option, length);
  if (count > length)
    throw Failure("{} is more than the key's length; use 0 to {}",
                  kInverted.ref(std::to_string(count)), length);
  return count;
}

std::shared_ptr<const Transform> transform_for(std::string_view word, std::size_t inverted,
                                               Direction direction) {
  const auto encryption = [&](std::size_t i) {
    const int k = Alphabet::latin().number(word[i]);
    if (k < 0) {
      throw Failure("the key {} contains {}; use only the letters a to z", excerpt(word),
                    character_at(word, i));
    }
    return i < inverted ? Affine{-1, kInversionOffset + k} : Affine{1, k};
  };
  return periodic_transform(Alphabet::latin(), word.size(), encryption, direction, Advance::all,
                            Restart::line);
}

}  // namespace untwist::jayviru
