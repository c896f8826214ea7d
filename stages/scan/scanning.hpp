// The decoders of `scan`, which list the finds of each line or replace them with their text.
#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "core/kernels/kernels.hpp"
#include "core/recipe/recipe.hpp"
#include "stages/decode/decoder.hpp"

namespace untwist {

/// A find with its position. The line and the column count from 1, and the column is in bytes.
struct LocatedFinding {
  std::string_view input;
  std::uint64_t line;
  std::size_t column;
  std::size_t length;
  const Recipe& recipe;
  std::string_view text;
};

struct ScanOptions {
  std::vector<std::string> words{};
  bool replaces = false;
  bool has_color = false;
  /// If set, this gets the finds in place of the output. It is called in input order, on any
  /// thread.
  std::function<void(const LocatedFinding&)> on_find{};
};

/// The decoders count each find as a record. Throws `Failure` for an invalid word.
DecoderFactory scanning(ScanOptions options, const Kernels& kernels);

}  // namespace untwist
