#include "core/ciphers/jayviru.hpp"

#include "core/ciphers/jayviru_inversion.hpp"
#include "core/error.hpp"
#include "core/text.hpp"
#include "core/transforms/periodic.hpp"

namespace untwist::jayviru {

std::size_t inverted_count(const std::optional<std::string>& option, std::size_t length) {
  if (!option || *option == "all-but-last") return length - 1;
  if (*option == "half") return length / 2;
  const auto count = parse_unsigned(*option);
  if (!count) {
    throw Failure("--inverted takes all-but-last, half or a number, not {}", excerpt(*option));
  }
  if (*count > length) {
    throw Failure("--inverted {} is more than the key's length; use 0 to {}", *count, length);
  }
  return *count;
}

std::optional<std::string> inverted_option(std::size_t count, std::size_t length) {
  if (count == length - 1) return std::nullopt;
  return count == length / 2 ? "half" : std::to_string(count);
}

Key make_key(const KeyOptions& options, Direction direction) {
  const std::string word = options.key_text();
  const std::size_t inverted = inverted_count(options.inverted, word.size());
  std::vector<Affine> maps(word.size());
  for (std::size_t i = 0; i < word.size(); ++i) {
    const int k = Alphabet::latin().number(word[i]);
    if (k < 0) {
      throw Failure("the key {} has {}; it takes only the letters a to z", excerpt(word),
                    character_at(word, i));
    }
    maps[i] = i < inverted ? Affine{-1, 25 + k} : Affine{1, k};
  }
  Key key{options, rotating({Alphabet::latin(), maps, direction, Advance::all, Restart::line})};
  if (direction == Direction::decode && !options.inverted) key.review = review_inversion;
  return key;
}

}  // namespace untwist::jayviru
