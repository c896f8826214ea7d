// Finds the boundaries of PEM blocks (RFC 7468) within base64, one character at a time.
//
// A boundary consists of characters that are also digits of URL-safe base64, so it has to be
// recognized before they are decoded. It need not have a line of its own, since PEM often loses its
// line endings in a configuration value.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "core/recipe/parameter.hpp"
#include "core/text/text.hpp"

namespace untwist::base64 {

inline constexpr std::string_view kPemBegin = "-----BEGIN ";
inline constexpr std::string_view kPemEnd = "-----END ";

/// Removes PEM boundaries and forwards the data to a `Decoder`, which must have these members:
/// - `take_data(c)` and `end_data()` return an error message, or an empty view on success;
/// - `has_data()` returns whether it has seen a digit.
///
/// The functions of this class report errors in the same way. Text after a block is ignored. A dash
/// outside a boundary is the URL-safe form of `+`, and is forwarded as that.
class PemFilter {
 public:
  /// Whether any character other than a dash would be passed directly to the decoder.
  bool is_in_data() const {
    return place_ != Place::after_block && dashes_due_ == 0 && held_.empty();
  }

  template <typename Decoder>
  std::string_view take(char c, Decoder& decoder) {
    if (dashes_due_ > 0) {
      dashes_due_ = c == '-' ? dashes_due_ - 1 : kDashes;
      return is_line_end(c) ? kUnfinishedBoundary : "";
    }
    if (c != '-' && held_.empty()) return pass_on(c, decoder);
    held_ += c;
    while (!kPemBegin.starts_with(held_) && !kPemEnd.starts_with(held_)) {
      if (const std::string_view rule = pass_on_first(decoder); !rule.empty()) return rule;
    }
    return held_ == kPemBegin || held_ == kPemEnd ? cross_boundary(decoder) : "";
  }

  template <typename Decoder>
  std::string_view finish(Decoder& decoder) {
    while (!held_.empty()) {
      if (const std::string_view rule = pass_on_first(decoder); !rule.empty()) return rule;
    }
    if (dashes_due_ > 0) return kUnfinishedBoundary;
    return place_ == Place::in_block ? incomplete_block() : decoder.end_data();
  }

 private:
  enum class Place : std::uint8_t { before_any_block, in_block, after_block };

  static constexpr int kDashes = 5;
  static constexpr std::string_view kUnfinishedBoundary = "a PEM boundary must end in five dashes";

  static std::string_view incomplete_block() {
    static const std::string cause =
        "a PEM block needs both its BEGIN and its END line; if the rest is on other lines, use " +
        parameter::unit.ref("file");
    return cause;
  }

  template <typename Decoder>
  std::string_view pass_on(char c, Decoder& decoder) const {
    return place_ == Place::after_block ? "" : decoder.take_data(c == '-' ? '+' : c);
  }

  template <typename Decoder>
  std::string_view pass_on_first(Decoder& decoder) {
    const char first = held_.front();
    held_.erase(0, 1);
    return pass_on(first, decoder);
  }

  template <typename Decoder>
  std::string_view cross_boundary(Decoder& decoder) {
    const bool begins = held_ == kPemBegin;
    held_.clear();
    dashes_due_ = kDashes;
    if (begins == (place_ == Place::in_block)) return incomplete_block();
    if (place_ == Place::before_any_block && decoder.has_data())
      return "the text before a PEM block was taken for base64; remove that text";
    place_ = begins ? Place::in_block : Place::after_block;
    return decoder.end_data();
  }

  Place place_ = Place::before_any_block;
  std::string held_;    ///< Characters that may be the start of a boundary.
  int dashes_due_ = 0;  ///< Inside a boundary's label, the number of dashes still needed to end it.
};

}  // namespace untwist::base64
