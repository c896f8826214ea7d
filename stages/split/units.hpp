// A selector for multi-line messages: paragraphs, or the whole input.
#pragma once

#include <cstdint>
#include <memory>

#include "core/text/unit.hpp"
#include "stages/select/selector.hpp"

namespace untwist {

/// `unit` must not be `Unit::line`. A message of more than `max_size` bytes is a fatal error for
/// its input. A message excludes its last line ending, unless `keeps_last_ending` is set.
std::shared_ptr<const Selector> unit_selector(Unit unit, std::uint64_t max_size,
                                              bool keeps_last_ending);

}  // namespace untwist
