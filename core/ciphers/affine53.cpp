#include "core/ciphers/affine53.hpp"

#include <vector>

#include "core/error.hpp"

namespace untwist::affine53 {
namespace {

Affine parse_pairs(std::string_view pairs) {
  if (!is_key_line(pairs)) {
    throw Failure("--pairs takes four symbols parted by single spaces, such as 'h n A z', not {}",
                  excerpt(pairs));
  }
  if (const auto key = solve(pairs)) return *key;
  throw Failure("{}", why_unsolved(pairs));
}

}  // namespace

const Alphabet& alphabet() {
  static const Alphabet symbols(kSymbols);
  return symbols;
}

std::string why_unsolved(std::string_view key_line) {
  for (std::size_t at = 0; at < kKeyLine; at += 2) {
    if (number(key_line, at) >= 0) continue;
    return fmt::format("the pairs have {}; the symbols are a-z, A-Z and the space",
                       character_at(key_line, at));
  }
  const char p1 = column(key_line, 0);
  const char c1 = column(key_line, 2);
  const char p2 = column(key_line, 4);
  const char c2 = column(key_line, 6);
  if (p1 != p2) {
    return fmt::format("the pairs give K = 0, which has no inverse: '{}' and '{}' both become '{}'",
                       p1, p2, c1);
  }
  if (c1 != c2) {
    return fmt::format("the pairs contradict each other: '{}' becomes both '{}' and '{}'", p1, c1,
                       c2);
  }
  return fmt::format("the pair '{}', '{}' is repeated; the key needs two different pairs", p1, c1);
}

std::string padding_warning(std::string_view key_line) {
  return fmt::format("the key line is short, and is read as '{:7}'", key_line);
}

std::shared_ptr<const Transform> decryptions() {
  static const auto all = [] {
    std::vector<Substitution> table(kSymbols.size() * kSymbols.size());
    for (int k = 1; k < kModulus; ++k) {
      for (int l = 0; l < kModulus; ++l)
        table[index_of({k, l})].add(alphabet(), {k, l}, Direction::decode);
    }
    return substituting(std::move(table));
  }();
  return all;
}

std::string key_text(Affine key) { return fmt::format("{},{}", key.a, key.b); }

Key make_key(const KeyOptions& options, Direction direction) {
  if (options.key && options.pairs) throw Failure("give --key or --pairs, not both");
  const Affine key =
      options.pairs ? parse_pairs(*options.pairs) : parse_affine(options.key_text(), kModulus);
  return {{.key = options.key.value_or(key_text(key))},
          substituting({{alphabet(), key, direction}})};
}

}  // namespace untwist::affine53
