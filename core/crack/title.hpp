// Detects a title: lines of plaintext above a ciphertext.
#pragma once

#include <string_view>

#include "core/crack/puzzle.hpp"

namespace untwist {

/// The cost of specifying that a text has a title.
inline constexpr double kTitleBits = 2;

struct Title {
  std::string_view text{};  ///< The title, including any blank lines that follow it.
  bool is_certain = false;  ///< The title scores too well to be ciphertext by chance.
};

/// Returns the first lines if they score as language without decryption and the rest does not.
Title title_of(const Puzzle& puzzle);

}  // namespace untwist
