// The library's options as a Python dictionary, with the members' names as its keys.
#pragma once

#include <nanobind/nanobind.h>

#include <untwist/untwist.hpp>

namespace untwist::python {

/// `None` leaves an option at its default. Throws `TypeError` for a value of the wrong kind.
Options options_from(const nanobind::dict& given);

/// Those that are not at their defaults.
nanobind::dict dict_of(const Options& options);
nanobind::dict dict_of(const RecipeStep& step);

}  // namespace untwist::python
