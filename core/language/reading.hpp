// The judge of a text: how many bits it takes to write it down, knowing its language and not.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "core/language/model.hpp"
#include "core/language/repeats.hpp"

namespace untwist {

struct Reading {
  /// A run of letters, or a piece of a very long one.
  struct Word {
    std::uint32_t begin;
    std::uint32_t end;
    float saved;    ///< The bits by which it is more like the language than like noise.
    bool repeated;  ///< Then `saved` is that of its first time.
  };

  double bits = 0;          ///< For the whole text, with its case and punctuation.
  double noise_bits = 0;    ///< The same if its letters mean nothing.
  std::size_t letters = 0;  ///< Those that are new, and in no identifier.
  bool spaced = true;       ///< Whether its gaps part words.
  std::vector<Word> words{};

  double saved() const { return noise_bits - bits; }
};

/// Reads `text` as words or as bare letters, whichever suits it better. `known` is a piece of it
/// whose letters were foretold, and so cost nothing unless they mean nothing.
Reading read(const LanguageModel& model, std::string_view text, const Repeats& repeats,
             std::string_view known = {});

/// A short line that is clearly prose at a glance needs no more, and gets a reading without words.
/// That is three times as quick.
std::optional<Reading> read_if_plain_prose(const LanguageModel& model, std::string_view text);

inline Reading read(const LanguageModel& model, std::string_view text) {
  return read(model, text, Repeats(text));
}

}  // namespace untwist
