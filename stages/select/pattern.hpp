// Regular expressions, by PCRE2, with a bound on the work that one line may take.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

namespace untwist {

/// It never changes, so all threads share one.
class Pattern {
 public:
  /// Throws `Failure`, with the place and the cause, if `source` is no pattern.
  explicit Pattern(std::string_view source);
  ~Pattern();

  std::size_t groups() const;
  std::optional<std::size_t> group_named(const std::string& name) const;

 private:
  friend class Matcher;
  struct Codes;
  std::unique_ptr<const Codes> codes_;
};

/// Steps through the matches in one line after another. One thread uses it.
class Matcher {
 public:
  enum class Step : std::uint8_t { match, end, over_limit };

  explicit Matcher(const Pattern& pattern);
  ~Matcher();

  /// `ascii` promises that no byte of `line` is over 0x7F.
  void start(std::string_view line, bool ascii);
  Step next();

  /// Of the last match, which is group 0. Nothing if the group took no part in it.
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
  std::size_t next_ = 0;      ///< Where the next match may start.
  bool after_empty_ = false;  ///< The last match was empty, and must not be found again.
};

}  // namespace untwist
