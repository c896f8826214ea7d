// Converts UTF-16 and UTF-32 to UTF-8.
#pragma once

#include <boost/endian/conversion.hpp>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace untwist {

/// Takes text in pieces that may be cut anywhere. The text is little-endian, unless it starts with
/// a big-endian byte-order mark. A mark is converted like any other character. `CodeUnit` is
/// `char16_t` or `char32_t`.
template <typename CodeUnit>
class WideTextDecoder {
 public:
  /// Returns the characters that `piece` completes, up to any invalid one. They are valid until the
  /// next call.
  std::string_view convert(std::string_view piece);
  bool is_invalid() const { return is_invalid_; }
  bool is_within_character() const { return !held_.empty(); }

 private:
  void take_whole_characters();

  std::optional<boost::endian::order> order_;
  bool is_invalid_ = false;
  std::string held_;             ///< The bytes that have not been converted yet.
  std::vector<CodeUnit> units_;  ///< In native byte order.
  std::string converted_;
};

}  // namespace untwist
