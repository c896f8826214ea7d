// The `affine53` cipher is c = K p + L over a-z, A-Z and the space. Its key can be solved from two
// known pairs of plaintext and ciphertext symbols.
#pragma once

#include <array>
#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

#include "core/ciphers/keys/affine.hpp"
#include "core/ciphers/transforms/substitution.hpp"
#include "core/recipe/registry.hpp"
#include "core/text/text.hpp"

namespace untwist::affine53 {

inline constexpr std::string_view kSymbols =
    "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ ";
inline constexpr int kModulus = kSymbols.size();

/// The length of a complete key line, such as `h n A z`, which holds two pairs of a plaintext
/// symbol and its ciphertext symbol. The line is parsed by column, because any of the four symbols
/// may be a space. A shorter line is treated as if it were padded with spaces.
inline constexpr std::size_t kKeyLine = 7;

inline constexpr Parameter kPairs{.name = "pairs",
                                  .value = "PAIRS",
                                  .help = "Known pairs; 'h n A z' is h->n, A->z",
                                  .gives_key = true};

const Alphabet& alphabet();

constexpr char column(std::string_view line, std::size_t at) {
  return at < line.size() ? line[at] : ' ';
}

/// Returns the alphabet index of the symbol in column `at`, or -1 if it is not in the alphabet.
inline int number(std::string_view line, std::size_t at) {
  static constexpr auto kNumbers = [] {
    std::array<int, 256> numbers{};
    numbers.fill(-1);
    for (int next = 0; const char symbol : kSymbols) numbers[symbol] = next++;
    return numbers;
  }();
  return kNumbers[static_cast<std::uint8_t>(column(line, at))];
}

/// Whether the columns between the four symbols are spaces.
constexpr bool has_separators(std::string_view line) {
  return column(line, 1) == ' ' && column(line, 3) == ' ' && column(line, 5) == ' ';
}

/// Whether `line` has the layout of a key line. Its symbols need not be valid.
inline bool is_key_line(std::string_view line) {
  return line.size() >= 3 && has_separators(line) &&
         (line.size() <= kKeyLine || is_blank(line.substr(kKeyLine))) && !is_blank(line);
}

/// Solves a key line for its key. Returns nullopt if that fails, and `why_unsolved` gives the
/// reason.
inline std::optional<Affine> solve(std::string_view key_line) {
  static constexpr auto kInverses = [] {
    std::array<std::uint8_t, 2 * kSymbols.size()> inverses{};
    for (int i = 0; i < 2 * kModulus; ++i) inverses[i] = inverse(i, kModulus).value_or(0);
    return inverses;
  }();
  const int p1 = number(key_line, 0);
  const int c1 = number(key_line, 2);
  const int p2 = number(key_line, 4);
  const int c2 = number(key_line, 6);
  if ((p1 | c1 | p2 | c2) < 0) [[unlikely]]
    return std::nullopt;
  // K = (c1 - c2) / (p1 - p2) and L = c1 - K p1. Adding multiples of the modulus keeps the sums
  // positive, and the remainder is faster to compute on a 16-bit integer. K is 0 if either
  // difference is 0.
  const auto reduced = [](std::uint16_t sum) { return sum % kModulus; };
  const int k = reduced((c1 - c2 + kModulus) * kInverses[p1 - p2 + kModulus]);
  if (k == 0) [[unlikely]]
    return std::nullopt;
  return Affine{k, reduced(c1 + k * (kModulus - p1))};
}

std::string why_unsolved(std::string_view key_line);

/// Returns the warning for a key line that is shorter than `kKeyLine`.
std::string padding_warning(std::string_view key_line);

/// Returns a transform that holds every key, and selects one for each message by `Message::key`,
/// which must come from `index_of`. It is expensive to construct.
std::shared_ptr<const Transform> all_keys(Direction direction);
constexpr std::size_t index_of(Affine key) { return key.a * kModulus + key.b; }
constexpr Affine key_at(std::size_t index) {
  return {static_cast<int>(index / kModulus), static_cast<int>(index % kModulus)};
}

}  // namespace untwist::affine53
