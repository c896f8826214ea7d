// Finds the few lines of a long plaintext that may be garbled, at the speed of decoding.
#pragma once

#include <cstddef>
#include <memory>
#include <string_view>
#include <vector>

#include "core/crack/screening/key_checker.hpp"
#include "core/kernels/kernels.hpp"

namespace untwist {

struct Screening {
  /// How much of the text was screened. The rest is too unlike the text that was learned.
  std::size_t screened_size;
  std::vector<std::size_t> places{};  ///< A position in each line that was found, in order.
};

/// Each text needs the padding of a kernel's input. Any number of threads may use a screen at once.
class LineScreen {
 public:
  virtual ~LineScreen() = default;

  /// Finds the lines that are unusual, and that the checker finds suspicious.
  virtual Screening screen(std::string_view text) const = 0;
};

/// Learns what is usual from the plaintext `text`. `checker` must outlive the screen.
std::unique_ptr<LineScreen> make_line_screen(const KeyChecker& checker, std::string_view text,
                                             const Kernels& kernels);

}  // namespace untwist
