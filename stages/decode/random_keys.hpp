// `encode --random-key`: a key for each line, which is written beside its ciphertext.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "core/recipe/key_cache.hpp"
#include "stages/decode/header_reader.hpp"

namespace untwist {

struct RandomKeyOptions {
  bool wanted = false;
  std::optional<std::uint64_t> seed{};
  std::optional<std::string> key_length{};  ///< `N` or `MIN-MAX`.
};

/// A line's key depends on the seed and the line's number alone, unless the message rules it out.
/// Throws `Failure` if the options do not suit the cipher.
MakeBody under_random_keys(const KeyTemplate& keys, const RandomKeyOptions& options,
                           const Kernels& kernels);

}  // namespace untwist
