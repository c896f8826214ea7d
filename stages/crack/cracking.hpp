// Decoders that search for their key.
#pragma once

#include <cstddef>
#include <optional>
#include <string>

#include "stages/decode/choose.hpp"

namespace untwist {

struct CrackOptions {
  bool per_line = false;
  std::optional<std::size_t> top{};  ///< Lists this many candidates instead of decoding.
  std::optional<std::string> crib{};
  std::size_t max_key_length = 32;
  std::optional<std::string> key_length{};  ///< As typed. It overrides the other.
  bool keeps_doubtful = false;
  std::size_t effort = 1;
  bool follows = false;         ///< The inputs have no end.
  bool tells_each_key = false;  ///< Under `per_line` too, a note has the command that decodes.
};

/// A line can take milliseconds to crack, so only small chunks keep all threads busy.
inline constexpr std::size_t kPerLineChunkSize = 4 << 10;

/// The cipher may be "auto", or a list. Throws `Failure` if the options do not fit it.
DecoderFactory cracking(const CipherOptions& cipher, const CrackOptions& options,
                        const Kernels& kernels);

}  // namespace untwist
