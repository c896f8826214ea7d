// Python's texts and keys as the library takes them, and its results as Python's.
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

/// The place of a text or key in its list, if it is in one.
using Item = std::optional<std::size_t>;

/// The bytes of a `str` or `bytes`, which last as long as that does.
std::string_view view_of(nb::handle text, Item item = {});

/// The same for an option or a key, which may also be an integer. `name` is for the error.
std::string spelled(nb::handle value, std::string_view name, Item item = {});

/// A `str` or `bytes`, as `original` is.
nb::object same_kind(nb::handle original, std::string_view result, Item item = {});

/// For a message or a name, which has to be shown whatever its bytes are.
nb::str shown(std::string_view text);

// A tuple cannot change while the GIL is released, and so keeps what these refer to.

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
