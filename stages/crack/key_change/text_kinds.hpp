// The kinds of text that an input has had so far, such as prose and then a log.
#pragma once

#include <array>
#include <atomic>
#include <cstddef>
#include <memory>
#include <string_view>
#include <vector>

#include "core/crack/screening/line_screen.hpp"
#include "core/text/buffer.hpp"

namespace untwist {

/// The parts of a text that have to be checked line by line.
struct Selection {
  struct Passage {
    std::size_t begin;
    std::size_t end;
    std::size_t kind;
  };

  std::vector<Passage> passages;  ///< The suspicious lines, with the text around them.
  std::size_t screened_size;      ///< The rest of the text is of no known kind.
  /// The kind of the end of the text. If that is not known, it is the number of known kinds.
  std::size_t last_kind;
};

/// Each kind has a checker and a screen. The kinds are numbered and tried in the order in which
/// they were learned, so a selection that a worker began before a kind was known can be completed
/// later.
class TextKinds {
 public:
  /// `first` is the checker for the start of the input.
  TextKinds(KeyChecker first, const Kernels& kernels);

  /// Returns how many kinds are known, which means that they have a screen.
  std::size_t size() const { return size_; }

  /// Screens `text` with the kinds from `first_kind` on. Each continues where the last one gave up.
  /// Any thread may call this.
  Selection select(std::string_view text, std::size_t first_kind) const;

  // Only one thread at a time may call the remaining functions.

  bool has_checker(std::size_t kind) const { return kind < checkers_.size() && checkers_[kind]; }
  const KeyChecker& checker(std::size_t kind) const { return *checkers_[kind]; }
  /// Learns the next kind from more plaintext. Returns true if this gave the kind a new checker.
  bool learn(std::string_view plaintext);

 private:
  const Kernels* kernels_;
  std::array<std::unique_ptr<const KeyChecker>, tuning::kMaxTextKinds> checkers_;
  std::array<std::unique_ptr<const LineScreen>, tuning::kMaxTextKinds> screens_;
  std::atomic<std::size_t> size_ = 0;
  std::size_t restarts_ = 0;  ///< How often the text changed while it was being learned.
  Buffer next_text_;          ///< The text of the kind that is being learned.
};

}  // namespace untwist
