// `affine53`: c = K p + L over a-z, A-Z and the space, with the key found from two known pairs.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

#include "core/cipher.hpp"
#include "core/text.hpp"

namespace untwist::affine53 {

inline constexpr std::string_view kSymbols =
    "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ ";
inline constexpr int kModulus = kSymbols.size();

/// The length of a whole key line, `h n A z`: plain, cipher, plain, cipher. It is read by column,
/// since any of the four may be a space, and a shorter one as if padded with spaces.
inline constexpr std::size_t kKeyLine = 7;

const Alphabet& alphabet();

/// Whether `line` is laid out as a key line, be its symbols valid or not.
inline bool is_key_line(std::string_view line) {
  const auto parted = [&](std::size_t at) { return at >= line.size() || line[at] == ' '; };
  return line.size() >= 3 && parted(1) && parted(3) && parted(5) &&
         (line.size() <= kKeyLine || is_blank(line.substr(kKeyLine))) && !is_blank(line);
}

/// The key that a key line gives away, unless `why_unsolved` has something to say.
std::optional<Affine> solve(std::string_view key_line);
std::string why_unsolved(std::string_view key_line);

/// What to tell the user about a key line that is shorter than `kKeyLine`.
std::string padding_warning(std::string_view key_line);

/// The substitution that undoes `key`, from a table of them all.
const Substitution& decryption(Affine key);

/// `key` as `--key` takes it.
std::string key_text(Affine key);

Key make_key(const KeyOptions& options, Direction direction);

}  // namespace untwist::affine53
