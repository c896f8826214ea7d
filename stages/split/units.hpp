// Messages of several lines: paragraphs, or the whole input.
#pragma once

#include <cstdint>
#include <memory>

#include "core/text/unit.hpp"
#include "stages/select/selector.hpp"

namespace untwist {

/// A message of more than `max_size` bytes ends its input. `unit` is not a line. A message lacks
/// its last line ending, unless `keeps_last_ending` is set.
std::shared_ptr<const Selector> unit_selector(Unit unit, std::uint64_t max_size,
                                              bool keeps_last_ending);

}  // namespace untwist
