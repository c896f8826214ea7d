#include "pipeline/cli/charts.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "core/analysis/frequencies.hpp"
#include "core/text/text.hpp"
#include "pipeline/cli/console.hpp"

namespace untwist::cli {
namespace {

constexpr std::size_t kNarrowestPage = 30;
constexpr std::size_t kWidestPage = 100;
constexpr std::size_t kLongestBar = 60;
constexpr std::size_t kMaxSymbolsDrawn = 32;
constexpr std::size_t kMinPeriodsDrawn = 20;

/// Checks only the locale's name, because a terminal's locale is often not installed on the remote
/// machine that it is logged in to.
bool is_utf8_locale() {
  for (const char* variable : {"LC_ALL", "LC_CTYPE", "LANG"}) {
    std::string name = replaced(std::string(environment(variable)), "-", "");
    std::ranges::transform(name, name.begin(), to_lower);
    if (!name.empty()) return name.find("utf8") != std::string::npos;
  }
  return false;
}

double as_share(std::uint64_t count, std::uint64_t total) {
  return static_cast<double>(count) / static_cast<double>(total);
}

class Page {
 public:
  /// The last column stays empty, because some terminals wrap as soon as it is filled.
  explicit Page(const Canvas& canvas)
      : width_(std::clamp(canvas.columns, kNarrowestPage, kWidestPage) - 1), utf8_(canvas.utf8) {}

  std::size_t width() const { return width_; }
  std::string take() { return std::move(text_); }

  void line(std::string_view text = "") {
    text_.append(text.substr(0, text.find_last_not_of(' ') + 1)).push_back('\n');
  }

  /// Wraps `text` at spaces where possible, and within a word otherwise.
  void paragraph(std::string_view text) {
    while (!text.empty()) {
      std::size_t end = fitting_bytes(text);
      if (const std::size_t space = text.rfind(' ', end); end < text.size() && space < text.size())
        end = std::max<std::size_t>(space, 1);
      line(text.substr(0, end));
      text = trim_front(text.substr(end));
    }
  }

  /// Returns a bar padded to `cells` columns, with the fraction `share` filled. Any share above
  /// zero is visible.
  std::string bar(double share, std::size_t cells) const {
    constexpr std::array kEighths{"", "▏", "▎", "▍", "▌", "▋", "▊", "▉"};
    const std::size_t steps = utf8_ ? kEighths.size() : 1;
    const auto rounded =
        static_cast<std::size_t>(std::lround(share * static_cast<double>(cells * steps)));
    const std::size_t length = std::max<std::size_t>(rounded, share > 0 ? 1 : 0);
    std::string bar;
    for (std::size_t i = 0; i < length / steps; ++i) bar += utf8_ ? "█" : "#";
    return bar + kEighths[length % steps] + std::string(cells - (length + steps - 1) / steps, ' ');
  }

  /// Returns a form of the character that this terminal can display, at most eight columns wide.
  std::string label(std::string_view symbol) const {
    if (utf8_ || utf8_length(symbol) < 2) return escaped(symbol);
    return fmt::format("U+{:04X}", static_cast<std::uint32_t>(code_point(symbol)));
  }

 private:
  /// Returns how many bytes of `text` fit on a line. Any character of three or more bytes is
  /// assumed to be double-width.
  std::size_t fitting_bytes(std::string_view text) const {
    std::size_t end = 0;
    for (std::size_t columns = 0; end < text.size();) {
      const std::size_t size = std::max<std::size_t>(utf8_length(text.substr(end)), 1);
      columns += utf8_ ? (size + 1) / 2 : size;
      if (columns > width_) break;
      end += size;
    }
    return end;
  }

  std::size_t width_;
  bool utf8_;
  std::string text_;
};

/// The charts of the text and of the language use the same scale, so that equal frequencies give
/// equal bars.
void draw_letters(Page& page, const Histogram& histogram, const LanguageModel& model,
                  std::span<const double> shares) {
  const Alphabet& alphabet = model.letters();
  const std::uint64_t total = histogram.letters();
  const std::uint64_t most = std::ranges::max(histogram.by_letter());
  const double full = std::max(as_share(most, total), std::ranges::max(shares));
  const bool has_room_for_figures = page.width() >= 59;
  const auto figure = [&](double share) {
    return has_room_for_figures ? fmt::format("{:5.1f}% ", 100 * share) : "";
  };
  const std::size_t digits = std::to_string(most).size();
  const std::size_t margin = digits + 3 + figure(0).size();
  const std::size_t cells = (page.width() - margin - 1 - figure(0).size()) / 2;

  page.line();
  page.line(fmt::format("{:{}}{:{}} {}", "", margin, "text", cells + figure(0).size(),
                        model.name().label));
  for (int i = 0; i < alphabet.size(); ++i) {
    const std::uint64_t count = histogram.by_letter()[i];
    const double share = as_share(count, total);
    page.line(fmt::format("{} {:{}} {}{} {}{}", alphabet.spelling(i), count, digits, figure(share),
                          page.bar(share / full, cells), figure(shares[i]),
                          page.bar(shares[i] / full, cells)));
  }
}

void draw_other_symbols(Page& page, const Histogram& histogram) {
  std::vector<SymbolCount> symbols = histogram.other_symbols();
  symbols.resize(std::min(symbols.size(), kMaxSymbolsDrawn));
  std::size_t widest = 1;
  for (auto& [symbol, count] : symbols) {
    symbol = page.label(symbol);
    widest = std::max(widest, is_printable(symbol[0]) ? symbol.size() : 2);
  }
  const std::uint64_t most = symbols[0].count;
  const std::size_t digits = std::to_string(most).size();
  const std::size_t cells = std::min(page.width() - widest - digits - 2, kLongestBar);

  page.line();
  page.line("Other symbols");
  std::uint64_t left = histogram.others();
  for (const auto& [symbol, count] : symbols) {
    page.line(fmt::format("{:{}} {:{}} {}", symbol, widest, count, digits,
                          page.bar(as_share(count, most), cells)));
    left -= count;
  }
  if (left > 0) page.paragraph(fmt::format("and {} more", left));
}

void draw_periods(Page& page, const Survey& survey, const LanguageName& name,
                  std::span<const double> shares) {
  const std::size_t marked = survey.has_period ? survey.periods.likeliest(1)[0].length : 0;
  std::span<const Period> periods = survey.periods.by_length;
  periods = periods.first(std::min(periods.size(), std::max(kMinPeriodsDrawn, marked + 2)));
  const double language = expected_coincidence(shares);
  const double full =
      std::max(language, std::ranges::max(periods, {}, &Period::coincidence).coincidence);
  const std::size_t cells =
      std::min(page.width() - std::string_view("English 0.066 ").size(), kLongestBar);
  const auto row = [&](std::string_view label, double chance) {
    page.line(fmt::format("{:>7} {:.3f} {}", label, chance, page.bar(chance / full, cells)));
  };

  const KeyAdvance advance = survey.periods.advance;
  page.line();
  page.paragraph(fmt::format("Coincidence by period{}{}",
                             advance.every_character ? ", counting all characters" : "",
                             advance.each_line ? ", from each line's start" : ""));
  for (const Period& period : periods)
    row(fmt::format("{}{}", period.length == marked ? "> " : "", period.length),
        period.coincidence);
  row(name.label, language);
  row("random", 1 / static_cast<double>(shares.size()));
}

}  // namespace

Canvas Canvas::of_terminal() {
  std::size_t columns = terminal_columns(STDOUT_FILENO);
  if (columns == 0) columns = parse_unsigned(environment("COLUMNS")).value_or(0);
  return {columns > 0 ? columns : 80, is_utf8_locale()};
}

// The conclusion is printed last, so that it does not scroll out of view.
std::string draw_survey(std::string_view name, const Histogram& histogram, const Survey& survey,
                        std::string_view next_command, const LanguageModel& model,
                        const Canvas& canvas) {
  Page page(canvas);
  std::string summary =
      fmt::format("{}: {}, {}", escaped(name), counted(histogram.letters(), "letter"),
                  counted(histogram.others(), "other symbol"));
  if (histogram.letters() > 1)
    summary += fmt::format(", coincidence {:.3f}", coincidence(histogram.by_letter()));
  page.paragraph(summary);

  const std::vector<double> shares = letter_frequencies(model);
  if (histogram.letters() > 0) draw_letters(page, histogram, model, shares);
  if (is_mostly_other_symbols(histogram)) {
    draw_other_symbols(page, histogram);
  } else if (survey.periods.by_length.size() > 1) {
    draw_periods(page, survey, model.name(), shares);
  }

  page.line();
  page.paragraph(survey.kinds[0] == kTooLittleText
                     ? "There is too little text to tell what it is."
                     : fmt::format("It looks like {}.", survey.kinds[0]));
  for (const std::string& kind : std::span(survey.kinds).subspan(1))
    page.paragraph(fmt::format("It could also be {}.", kind));
  if (2 * histogram.wide_others() > histogram.letters() + histogram.others())
    page.paragraph("If these symbols are letters, give their language with --lang or --model.");
  if (!next_command.empty()) page.paragraph(fmt::format("Try: {}", next_command));
  return page.take();
}

}  // namespace untwist::cli
