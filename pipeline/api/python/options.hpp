// Converts between `Options` and a Python dictionary whose keys are the member names.
#pragma once

#include <nanobind/nanobind.h>

#include <untwist/untwist.hpp>

namespace untwist::python {

/// `None` leaves an option at its default. Throws `TypeError` for a value of the wrong type.
Options options_from(const nanobind::dict& given);

/// Returns the options that differ from their defaults.
nanobind::dict dict_of(const Options& options);
nanobind::dict dict_of(const RecipeStep& step);

}  // namespace untwist::python
