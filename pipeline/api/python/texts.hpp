// Converts one Python text or key to the library's types, and one result to a Python object.
#pragma once

#include <nanobind/nanobind.h>

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <untwist/untwist.hpp>

namespace untwist::python {

namespace nb = nanobind;

/// The index of a text or key in its list, or nullopt if it is not in a list.
using Item = std::optional<std::size_t>;

/// Returns the bytes of a `str` or `bytes` object. The view is valid for as long as the object
/// lives.
std::string_view view_of(nb::handle text, Item item = {});

/// Returns the text of an option or key, which may be a `str`, `bytes` or an integer. `name` is
/// used in the error message.
std::string spelled(nb::handle value, std::string_view name, Item item = {});

enum class Kind : std::uint8_t { str, bytes };

Kind kind_of(nb::handle text);

/// Converts `result` to `str` or `bytes`.
nb::object text_object(Kind kind, std::string_view result, Item item = {});

/// Converts a message or name to a `str` for display. Invalid UTF-8 is escaped, not rejected.
nb::str shown(std::string_view text);

}  // namespace untwist::python
