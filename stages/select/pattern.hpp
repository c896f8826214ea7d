// PCRE2 regular expressions, with a limit on the work spent on one line.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

namespace untwist {

/// A compiled pattern. It is immutable, so all threads can share one.
class Pattern {
 public:
  /// Throws `Failure`, with the position and cause of the error, if `source` is not a valid
  /// pattern. `for_unicode` must have the same groups, and match the same ASCII text.
  Pattern(std::string_view source, std::string_view for_unicode);
  ~Pattern();

  std::size_t groups() const;
  std::optional<std::size_t> group_named(const std::string& name) const;

 private:
  friend class Matcher;
  struct Codes;
  std::unique_ptr<const Codes> codes_;
};

/// Iterates over the matches in a line, and can be reused for further lines. Not thread-safe.
class Matcher {
 public:
  enum class Step : std::uint8_t { match, end, failed };

  explicit Matcher(const Pattern& pattern);
  ~Matcher();

  /// The caller may set `ascii` only if no byte of `line` is above 0x7F. A byte that is not valid
  /// UTF-8 is matched as one control character.
  void start(std::string_view line, bool ascii);
  Step next();
  /// Explains why `next` has failed.
  std::string failure() const;

  /// Returns a capture group of the last match; group 0 is the whole match. Returns nullopt if the
  /// group did not participate in the match.
  std::optional<std::string_view> group(std::size_t number) const {
    const std::size_t start = offsets_[2 * number];
    if (number >= groups_set_ || start > line_.size()) return std::nullopt;
    return std::string_view(line_.data() + start, offsets_[2 * number + 1] - start);
  }

 private:
  struct Scratch;

  const Pattern::Codes* codes_;
  std::unique_ptr<Scratch> scratch_;
  const std::size_t* offsets_;
  std::size_t groups_set_ = 0;
  std::string_view line_;
  std::string_view subject_;  ///< `line_`, or a copy of it that is valid UTF-8.
  int error_ = 0;
  std::size_t next_ = 0;      ///< Where the next match may start.
  bool after_empty_ = false;  ///< The last match was empty, and must not be found again.
};

}  // namespace untwist
