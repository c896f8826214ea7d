// Steps through the places at which a text has a character of some set.
#pragma once

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <string_view>

#include "core/kernels/kernels.hpp"

namespace untwist {

/// One call of a kernel serves 64 bytes, however many of them are found.
class Finder {
 public:
  /// `text` needs the kernels' padding.
  Finder(const AsciiSet& set, std::string_view text, const Kernels& kernels)
      : set_(&set), kernels_(&kernels), text_(text), found_(kernels.members(set, text.data())) {}

  /// The next such place, or the text's size if there are no more.
  std::size_t next() {
    while (found_ == 0) {
      if (start_ + kWord >= text_.size()) return text_.size();
      start_ += kWord;
      found_ = kernels_->members(*set_, text_.data() + start_);
    }
    const std::size_t place = start_ + std::countr_zero(found_);
    found_ &= found_ - 1;
    return std::min(place, text_.size());
  }

 private:
  static constexpr std::size_t kWord = 64;

  const AsciiSet* set_;
  const Kernels* kernels_;
  std::string_view text_;
  std::size_t start_ = 0;  ///< Of the bytes that `found_` has a bit for.
  std::uint64_t found_;
};

inline bool has_any(const AsciiSet& set, std::string_view text, const Kernels& kernels) {
  return Finder(set, text, kernels).next() < text.size();
}

}  // namespace untwist
