// Finds encoded text within other text.
#pragma once

#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "core/scan/run_decoder.hpp"
#include "core/scan/word_finder.hpp"

namespace untwist {

/// The finds of a line depend on that line alone. Any number of threads may use one scanner at
/// once.
class Scanner {
 public:
  using OnFinding = std::function<void(const Finding&)>;

  /// If there are `words`, only the places where they occur are finds. Throws `Failure` for an
  /// invalid word.
  Scanner(std::span<const std::string> words, const Kernels& kernels);
  Scanner(const Scanner&) = delete;
  Scanner& operator=(const Scanner&) = delete;

  /// Reports the finds of some lines in order. They never overlap. `text` must be followed by
  /// `kPadding` bytes.
  void scan(std::string_view text, const OnFinding& report) const;

 private:
  void for_each_encoded(std::string_view text, const OnFinding& report) const;

  WordList words_;
  RunFinder runs_;
  RunDecoder decoder_;
  std::optional<WordFinder> word_finder_;
};

}  // namespace untwist
