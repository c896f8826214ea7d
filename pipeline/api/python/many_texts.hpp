// Gives the library the same access to a Python list as to an Arrow column.
//
// A list arrives as a tuple, which cannot change while the GIL is released. It therefore keeps
// alive the objects that the rows refer to.
#pragma once

#include <functional>
#include <memory>
#include <string_view>
#include <vector>

#include "pipeline/api/python/result_column.hpp"
#include "pipeline/api/python/texts.hpp"

namespace untwist::python {

class ArrowColumn;

/// The texts of one call, and the conversion of its results to the same form.
class ManyTexts {
 public:
  /// `texts` is a tuple or an Arrow column, and must outlive this object.
  explicit ManyTexts(nb::handle texts, bool bad_rows_are_null = false);

  const TextColumn& column() const { return *column_; }
  /// Returns all the texts, with an empty one for each null.
  std::vector<std::string_view> views() const;
  Kind kind_of(std::size_t row) const;
  bool has_only_strings() const { return has_only_strings_; }

  ResultColumn empty_results() const;
  /// Returns a list for a tuple, and a `Column` for an Arrow column.
  nb::object to_python(ResultColumn results) const;
  /// Returns a list with `make_item` of each row, or `None` where the text is null.
  nb::list list_of(const std::function<nb::object(std::size_t)>& make_item) const;

 private:
  nb::handle texts_;
  bool bad_rows_are_null_;
  bool has_only_strings_ = true;
  std::unique_ptr<TextColumn> column_;
  const ArrowColumn* arrow_ = nullptr;  ///< It is `column_`, unless the texts are a tuple.
};

/// `keys` is a tuple or an Arrow column. Returns null if it is `None`.
std::unique_ptr<TextColumn> keys_from(nb::handle keys, bool bad_rows_are_null);

}  // namespace untwist::python
