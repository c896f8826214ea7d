// Formats the progress line and the final statistics.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>

#include "core/executor.hpp"
#include "pipeline/job/reporter.hpp"

namespace untwist::cli {

/// Shows the bytes processed and the rate, and also a bar and the time left if `total` is known.
/// The line is shorter than `columns`.
std::string progress_line(std::uint64_t done, std::optional<std::uint64_t> total, double seconds,
                          std::size_t columns);

std::string search_line(const SearchProgress& search, double seconds, std::size_t columns);

std::string statistics_line(const Totals& totals, double seconds);

}  // namespace untwist::cli
