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

/// How a run of characters mixes digits, upper case and lower case.
struct Mixture {
  std::size_t size;
  std::size_t digits;
  bool has_both_cases;
  std::size_t changes = 0;  ///< The places where one of the three follows another.

  bool changes_often(std::size_t percent) const {
    return changes >= 3 && 100 * changes >= percent * size;
  }
};

Mixture mixture_of(std::string_view run) {
  Mixture mixture{run.size(), static_cast<std::size_t>(std::ranges::count_if(run, is_digit)),
                  std::ranges::any_of(run, is_upper) && std::ranges::any_of(run, is_lower)};
  for (std::size_t at = 1; at < run.size(); ++at) {
    const char last = run[at - 1];
    const char next = run[at];
    // An upper-case letter that starts a word is not a sign of randomness.
    const bool is_change = is_digit(last) != is_digit(next) || (is_lower(last) && is_upper(next));
    if (is_change && is_alphanumeric(last) && is_alphanumeric(next)) ++mixture.changes;
  }
  return mixture;
}

/// Returns the size of a token in base64 that starts `text` and has some punctuation, or else 0. A
/// path or a flag has much more punctuation.
std::size_t base64_size(std::string_view text) {
  constexpr std::size_t kLongest = 256;
  const auto is_mark = [](char c) { return c == '+' || c == '/' || c == '-' || c == '_'; };
  text = text.substr(0, kLongest);
  const std::string_view run =
      take_while(text, [&](char c) { return is_alphanumeric(c) || is_mark(c); });
  const auto marks = static_cast<std::size_t>(std::ranges::count_if(run, is_mark));
  if (marks == 0 || 10 * marks > run.size()) return 0;
  const Mixture mixture = mixture_of(run);
  return mixture.digits > 0 && mixture.has_both_cases && mixture.changes_often(25) ? run.size() : 0;
}

}  // namespace

std::optional<Identifier> identifier_at(std::string_view text) {
  if (const std::size_t size = base64_size(text); size > 0) return Identifier{size, 6};
  const std::string_view run = take_while(text, is_alphanumeric);
  const std::string_view body = run.substr(run.starts_with("0x") ? 2 : 0);
  const Mixture mixture = mixture_of(body);
  const bool has_one_case = mixture.digits > 0 && !mixture.has_both_cases && mixture.changes > 0;
  if (has_one_case && body.size() >= 4 && std::ranges::all_of(body, is_hex_digit))
    return Identifier{run.size(), 4};
  // Words in camel case change often too, but seldom have digits between them. A run that is mostly
  // digits may be a few numbers.
  const bool has_few_digits = mixture.digits > 0 && 2 * mixture.digits < body.size();
  if (!mixture.changes_often(has_few_digits ? 12 : 30)) return std::nullopt;
  return Identifier{run.size(), std::log2(has_one_case ? 36 : 62)};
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
