#include "core/language/numbers.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <initializer_list>

#include "core/text/text.hpp"
#include "core/tuning.hpp"

namespace untwist {
namespace {

struct Field {
  std::size_t fewest_digits;
  int least;
  int most;
};

/// A sequence of numbers, with one of `separators` between each two.
struct Format {
  std::string_view separators;
  std::initializer_list<Field> fields;
};

constexpr Field kYear{4, 1900, 2099};
constexpr Field kMonth{1, 1, 12};
constexpr Field kDay{1, 1, 31};
constexpr Field kHour{1, 0, 23};
constexpr Field kSixtieth{2, 0, 59};
constexpr Field kOctet{1, 0, 255};

constinit const std::array<Format, 7> kFormats{{
    {"-/.", {kYear, kMonth, kDay}},
    {"-/.", {kDay, kDay, kYear}},
    {":.", {kHour, kSixtieth, kSixtieth}},
    {".", {kOctet, kOctet, kOctet, kOctet}},
    {":", {kHour, kSixtieth}},
    {"", {kYear}},
    {"", {{10, 1'000'000'000, 2'000'000'000}}},  // Seconds since 1970.
}};

std::string_view digits_at(std::string_view text) {
  return {text.begin(), std::ranges::find_if_not(text, is_digit)};
}

/// Returns the bits that `format` saves on the start of `text`, or 0 if it does not match there.
double saving_as(const Format& format, std::string_view text) {
  double saving = -tuning::kFormatBits;
  double odds = 1;
  for (const Field& field : format.fields) {
    if (&field != format.fields.begin()) {
      if (text.empty() || format.separators.find(text[0]) == std::string_view::npos) return 0;
      text.remove_prefix(1);
      saving += tuning::kFormatSeparatorBits;
    }
    const std::string_view digits = digits_at(text);
    if (digits.size() < field.fewest_digits) return 0;
    double value = 0;
    double values = 1;
    for (const char digit : digits) {
      value = 10 * value + (digit - '0');
      values *= 10;
    }
    if (value < field.least || value > field.most || digits.size() > 10) return 0;
    odds *= std::max(values / (field.most - field.least + 1), 1.0);
    text.remove_prefix(digits.size());
  }
  return saving + std::log2(odds);
}

}  // namespace

std::optional<double> identifier_bits_each(std::string_view run) {
  if (run.starts_with("0x")) run.remove_prefix(2);
  const auto kind = [](char c) { return is_digit(c) ? 1U : is_upper(c) ? 2U : 4U; };
  unsigned kinds = 0;
  std::size_t changes = 0;
  for (std::size_t at = 0; at < run.size(); ++at) {
    kinds |= kind(run[at]);
    // An upper-case letter that starts a word is not a sign of randomness.
    if (at > 0 && kind(run[at]) != kind(run[at - 1]) &&
        !(is_upper(run[at - 1]) && is_lower(run[at])))
      ++changes;
  }
  const bool has_one_case = kinds == 3 || kinds == 5;
  if (has_one_case && run.size() >= 4 && std::ranges::all_of(run, is_hex_digit)) return 4;
  if (changes < 3 || 10 * changes < 3 * run.size()) return std::nullopt;
  return std::log2(has_one_case ? 36 : 62);
}

double number_saving(std::string_view text) {
  const std::string_view digits = digits_at(text);
  // Benford's law gives the probability of the first digit. A leading zero is as likely as a 2.
  static constexpr std::array kFirstDigitSavings{0.6,  1.4,  0.6,  0.1,  -0.3,
                                                 -0.6, -0.8, -1.0, -1.2, -1.4};
  const double saving = kFirstDigitSavings[digits[0] - '0'];
  double as_format = 0;
  for (const Format& format : kFormats) as_format = std::max(as_format, saving_as(format, text));
  return saving + as_format;
}

}  // namespace untwist
