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
  std::vector<std::string> cribs{};
  std::optional<std::string> known{};  ///< Entries such as `P=y,Q=e`, as the user typed them.
  bool restores_spaces = false;
  std::size_t max_key_length = 32;
  /// As the user typed it. It overrides `max_key_length`.
  std::optional<std::string> key_length{};
  bool keeps_doubtful = false;
  std::size_t effort = 1;
  bool follows = false;  ///< Whether the inputs are followed, and so never end.
  /// Whether to report the equivalent `decode` command for each line in `per_line` mode.
  bool reports_each_key = false;
};

/// A line can take milliseconds to crack, so only small chunks keep all threads busy.
inline constexpr std::size_t kPerLineChunkSize = 4 << 10;

/// The cipher name may be "auto" or a list of names. Throws `Failure` if the options are invalid
/// for it.
DecoderFactory cracking(const CipherOptions& cipher, const CrackOptions& options,
                        const Kernels& kernels);

}  // namespace untwist
