// Converts Python texts and keys to the library's types, and the library's results to Python
// objects.
#pragma once

#include <nanobind/nanobind.h>

#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <untwist/untwist.hpp>
#include <vector>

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

/// Converts `result` to `str` or `bytes`, whichever type `original` has.
nb::object same_kind(nb::handle original, std::string_view result, Item item = {});

/// Converts a message or name to a `str` for display. Invalid UTF-8 is escaped, not rejected.
nb::str shown(std::string_view text);

// The following take tuples because a tuple cannot change while the GIL is released, so it keeps
// alive the objects that the views refer to.

std::vector<std::string_view> views_of(const nb::tuple& texts);
nb::list same_kinds(const nb::tuple& originals, const TextList& results);

class Keys {
 public:
  explicit Keys(const nb::tuple& keys);
  Keys(const Keys&) = delete;
  Keys& operator=(const Keys&) = delete;

  std::span<const std::string_view> views() const { return views_; }

 private:
  std::string spellings_;
  std::vector<std::string_view> views_;
};

}  // namespace untwist::python
