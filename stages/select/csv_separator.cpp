#include "stages/select/csv_separator.hpp"

#include <algorithm>
#include <map>
#include <span>
#include <utility>

#include "core/text/text.hpp"

namespace untwist {
namespace {

/// How well a separator fits some rows. A greater value is better.
struct Fit {
  /// Every row has it equally often, and not only as punctuation.
  bool is_regular = false;
  /// The number of rows that have it, plus those where it is not punctuation, plus those that agree
  /// on how often they have it.
  std::size_t score = 0;
  bool is_tab = false;
  std::size_t non_punctuation = 0;

  auto operator<=>(const Fit&) const = default;
};

/// Whether the comma at `at` is in a number such as 1,5 that fills a cell between other separators.
bool is_decimal_comma(std::string_view line, std::size_t at) {
  constexpr std::string_view kOthers = "\t;";
  if (at == 0 || at + 1 == line.size() || !is_digit(line[at - 1]) || !is_digit(line[at + 1]))
    return false;
  const std::size_t before = line.find_last_not_of("0123456789.+- ", at - 1);
  const std::size_t after = line.find_first_not_of("0123456789% ", at + 1);
  const auto is_edge = [&](std::size_t place) {
    return place == std::string_view::npos || kOthers.find(line[place]) != std::string_view::npos;
  };
  return is_edge(before) && is_edge(after) && before != after;
}

Fit fit_of(std::span<const SeparatorCount> rows, std::size_t usual) {
  Fit fit{.is_tab = kUsualSeparators[usual] == '\t'};
  std::map<std::size_t, std::size_t> rows_by_count;
  std::size_t agreeing = 0;
  for (const SeparatorCount& row : rows) {
    if (row.all(usual) == 0) continue;
    fit.score += row.non_punctuation(usual) > 0 ? 2 : 1;
    fit.non_punctuation += row.non_punctuation(usual);
    agreeing = std::max(agreeing, ++rows_by_count[row.all(usual)]);
  }
  fit.score += agreeing;
  fit.is_regular = agreeing == rows.size() && fit.non_punctuation > 0;
  return fit;
}

}  // namespace

// Some exporters quote the line, and a spreadsheet that saves it as a row adds empty cells.
std::optional<std::string> declared_separator(std::string_view line) {
  constexpr std::string_view kName = "sep=";
  if (line.size() > 1 && line.starts_with('"') && line.ends_with('"'))
    line = line.substr(1, line.size() - 2);
  if (line.size() <= kName.size() ||
      !std::ranges::equal(line.substr(0, kName.size()), kName, {}, to_lower))
    return std::nullopt;
  line.remove_prefix(kName.size());
  if (line == "\\t") return "\t";
  std::string separator(first_character(line));
  if (line.find_first_not_of(separator + " \t") != std::string_view::npos) return std::nullopt;
  return separator;
}

void SeparatorCount::add(std::string_view line) {
  bool may_open = !quoted_;
  for (std::size_t at = 0; at < line.size(); ++at) {
    const char c = line[at];
    const std::size_t usual = quoted_ ? std::string_view::npos : kUsualSeparators.find(c);
    const bool separates = usual != std::string_view::npos;
    if (separates) {
      const bool is_punctuation = c != '\t' && (line.substr(at + 1).starts_with(' ') ||
                                                (c == ',' && is_decimal_comma(line, at)));
      ++all_[usual];
      if (!is_punctuation) ++non_punctuation_[usual];
    }
    const bool closes = quoted_ && c == '"';
    if (c == '"') quoted_ = !quoted_ && may_open;
    may_open = closes || separates || (may_open && c == ' ');
  }
}

std::string SeparatorCount::found() const {
  const auto count = [this](char c) { return all_[kUsualSeparators.find(c)]; };
  std::string separators(kUsualSeparators);
  std::erase_if(separators, [&](char c) { return count(c) == 0; });
  std::ranges::sort(separators, {},
                    [&](char c) { return std::pair(~count(c), kUsualSeparators.find(c)); });
  return separators;
}

void SeparatorGuess::add(const SeparatorCount& row, std::size_t size) {
  rows_.push_back(row);
  size_ += size;
}

bool SeparatorGuess::is_complete() const {
  constexpr std::size_t kRows = 32;
  constexpr std::size_t kBytes = 1 << 20;
  return rows_.size() >= kRows || (rows_.size() > 1 && size_ >= kBytes);
}

std::string SeparatorGuess::best(std::string_view candidates) const {
  std::string separators;
  Fit best_fit;
  for (std::size_t usual = 0; usual < kUsualSeparators.size(); ++usual) {
    const Fit fit = fit_of(rows_, usual);
    const bool is_candidate = candidates.find(kUsualSeparators[usual]) != std::string_view::npos;
    if (!is_candidate || fit.score == 0 || fit < best_fit) continue;
    if (fit > best_fit) separators.clear();
    separators += kUsualSeparators[usual];
    best_fit = fit;
  }
  return separators;
}

// The comma is the standard separator, so it needs less evidence than the others.
bool SeparatorGuess::is_single_column(char separator) const {
  const std::size_t usual = kUsualSeparators.find(separator);
  const auto has_it = [usual](const SeparatorCount& row) { return row.all(usual) > 0; };
  if (2 * std::ranges::count_if(rows_, has_it) > std::ssize(rows_)) return false;
  return separator != ',' || fit_of(rows_, usual).non_punctuation == 0;
}

}  // namespace untwist
