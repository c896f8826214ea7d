// The words of the progress line and of the closing statistics.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>

#include "core/executor.hpp"
#include "pipeline/job/reporter.hpp"

namespace untwist::cli {

/// Bytes, rate and, if `total` is known, a bar and the time left, in fewer than `columns`.
std::string progress_line(std::uint64_t done, std::optional<std::uint64_t> total, double seconds,
                          std::size_t columns);

std::string search_line(const SearchProgress& search, double seconds, std::size_t columns);

std::string statistics_line(const Totals& totals, double seconds);

}  // namespace untwist::cli
