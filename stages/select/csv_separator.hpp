// Finds the separator of a CSV input for which the user has given none.
#pragma once

#include <array>
#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace untwist {

/// The separators that are guessed. The earlier one wins a tie, because the later ones are more
/// likely to occur in ordinary text.
inline constexpr std::string_view kUsualSeparators = "\t;,";

/// The separator of a table that has one column. It never occurs in a row outside quotes.
inline constexpr std::string_view kNoSeparator = "\n";

/// Returns the separator that `line` names, if it is a line such as Excel's `sep=;`.
std::optional<std::string> declared_separator(std::string_view line);

/// Counts the usual separators outside quotes, in a row whose separator is not yet known.
class SeparatorCount {
 public:
  /// Adds the row's next line, which must not include its line ending.
  void add(std::string_view line);

  bool is_quoted() const { return quoted_; }
  /// Returns the separators that occur in the row, the most frequent first.
  std::string found() const;

  // `usual` is an index into `kUsualSeparators`.
  std::size_t all(std::size_t usual) const { return all_[usual]; }
  /// Counts the separators that do not look like punctuation, as one before a space or a decimal
  /// comma does.
  std::size_t non_punctuation(std::size_t usual) const { return non_punctuation_[usual]; }

 private:
  std::array<std::size_t, kUsualSeparators.size()> all_{};
  std::array<std::size_t, kUsualSeparators.size()> non_punctuation_{};
  bool quoted_ = false;
};

/// Chooses the separator that divides the first rows most like a table.
class SeparatorGuess {
 public:
  /// Adds a row that is not blank and has `size` bytes.
  void add(const SeparatorCount& row, std::size_t size);

  bool is_empty() const { return rows_.empty(); }
  /// Whether it has seen enough rows.
  bool is_complete() const;

  /// Returns the `candidates` that fit best, in the order of `kUsualSeparators`. There are several
  /// only if nothing tells them apart, and none if no row has any.
  std::string best(std::string_view candidates = kUsualSeparators) const;
  /// Whether the rows are better read as one column of text than divided by `separator`.
  bool is_single_column(char separator) const;

 private:
  std::vector<SeparatorCount> rows_;
  std::size_t size_ = 0;
};

}  // namespace untwist
