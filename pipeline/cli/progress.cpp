#include "pipeline/cli/progress.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "core/text/text.hpp"

namespace untwist::cli {
namespace {

std::string in_units(double bytes) {
  constexpr std::array kUnits{"B", "kB", "MB", "GB", "TB"};
  std::size_t unit = 0;
  for (; bytes >= 999.95 && unit + 1 < kUnits.size(); ++unit) bytes /= 1000;
  return fmt::format("{:.{}f} {}", bytes, unit == 0 ? 0 : 1, kUnits[unit]);
}

std::string clock_time(double seconds) {
  const auto whole = static_cast<std::uint64_t>(std::min(seconds + 1, 1e9));
  if (whole < 3600) return fmt::format("{}:{:02}", whole / 60, whole % 60);
  return fmt::format("{}:{:02}:{:02}", whole / 3600, whole / 60 % 60, whole % 60);
}

}  // namespace

std::string progress_line(std::uint64_t done, std::optional<std::uint64_t> total, double seconds,
                          std::size_t columns) {
  const auto bytes = static_cast<double>(done);
  const std::size_t width = std::max<std::size_t>(columns, 1) - 1;
  std::string line = in_units(bytes);
  const auto add = [&](const std::string& part) {
    if (line.size() + part.size() <= width) line += part;
  };
  const std::string rate = fmt::format("  {}/s", in_units(bytes / seconds));
  if (!total || *total < done || done == 0) {
    add(rate);
    return line.substr(0, width);
  }

  const double share = bytes / static_cast<double>(*total);
  line = fmt::format("{:3}%  {}", static_cast<int>(100 * share), line);
  add(fmt::format("  {} left", clock_time(seconds / share - seconds)));
  add(rate);
  // The bar's width depends only on the terminal width, so it stays fixed as the numbers change.
  constexpr std::size_t kFigures = 46;
  if (width >= kFigures + 10) {
    const std::size_t cells = std::min<std::size_t>(width - kFigures, 50);
    const std::string filled(static_cast<std::size_t>(share * static_cast<double>(cells)), '#');
    line = fmt::format("[{:-<{}}] {}", filled, cells, line);
  }
  return line.substr(0, width);
}

std::string search_line(const SearchProgress& search, double seconds, std::size_t columns) {
  return fmt::format("{}  trying {}: {}%", clock_time(seconds), search.cipher,
                     static_cast<int>(100 * search.fraction))
      .substr(0, std::max<std::size_t>(columns, 1) - 1);
}

std::string statistics_line(const Totals& totals, double seconds) {
  const std::string failures =
      totals.failed_inputs == 0 ? "" : "; " + counted(totals.failed_inputs, "input") + " failed";
  return fmt::format("{}, {}, {} bad, {}, {:.3f} s, {}/s{}", counted(totals.files, "file"),
                     counted(totals.records, "record"), totals.bad_records,
                     counted(totals.text_bytes, "byte"), seconds,
                     in_units(static_cast<double>(totals.text_bytes) / seconds), failures);
}

}  // namespace untwist::cli
