// The plain lines above a ciphertext.
#pragma once

#include <string_view>

#include "core/crack/puzzle.hpp"

namespace untwist {

/// What it takes to say that a text has one.
inline constexpr double kTitleBits = 2;

struct Title {
  std::string_view text{};  ///< Blank lines after it are its own.
  bool is_certain = false;  ///< No ciphertext reads so well by chance.
};

/// The first lines, if they read as they stand and what follows does not.
Title title_of(const Puzzle& puzzle);

}  // namespace untwist
