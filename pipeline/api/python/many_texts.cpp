#include "pipeline/api/python/many_texts.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "pipeline/api/python/arrow_column.hpp"
#include "pipeline/api/python/long_call.hpp"

namespace untwist::python {
namespace {

/// Calls `visit` with each item and its index.
void for_each_item(nb::handle tuple, auto visit) {
  constexpr std::size_t kBetweenChecks = 1 << 16;
  for (std::size_t i = 0; const nb::handle item : nb::borrow<nb::tuple>(tuple)) {
    if (i % kBetweenChecks == 0) check_signals();
    visit(item, i++);
  }
}

/// Calls `visit` with each row of a column of texts, and its index.
void for_each_row(const TextColumn& column, auto visit) {
  std::array<NullableText, 256> buffer;
  std::string storage;
  for (std::size_t i = 0; i < column.size();) {
    check_signals();
    const std::span rows(buffer.data(), std::min(buffer.size(), column.size() - i));
    column.read(i, rows, storage);
    for (const NullableText& row : rows) visit(row, i++);
  }
}

/// Returns the result of `convert`. If bad rows are null, a bad text gives `null` instead.
template <typename Result>
Result converted(bool bad_rows_are_null, Result null, auto convert) try {
  return convert();
} catch (const BadItem&) {
  if (!bad_rows_are_null) throw;
  return null;
}

struct TupleColumn final : TextColumn {
  std::size_t size() const override { return items.size(); }
  void read(std::size_t first, std::span<NullableText> rows,
            std::string& /*storage*/) const override {
    std::ranges::copy(std::span(items).subspan(first, rows.size()), rows.begin());
  }

  std::vector<NullableText> items;
  std::string spellings;  ///< Keys are copied here, since they may be integers.
};

}  // namespace

ManyTexts::ManyTexts(nb::handle texts, bool bad_rows_are_null)
    : texts_(texts), bad_rows_are_null_(bad_rows_are_null) {
  if (!nb::isinstance<nb::tuple>(texts)) {
    auto column = std::make_unique<ArrowColumn>(texts, ArrowColumn::Role::texts);
    arrow_ = column.get();
    column_ = std::move(column);
    return;
  }
  auto column = std::make_unique<TupleColumn>();
  column->items.reserve(nb::len(texts));
  for_each_item(texts, [&](nb::handle text, std::size_t i) {
    column->items.push_back(
        converted(bad_rows_are_null, NullableText(), [&] { return view_of(text, i); }));
  });
  column_ = std::move(column);
}

std::vector<std::string_view> ManyTexts::views() const {
  std::vector<std::string_view> views(column_->size());
  for_each_row(*column_, [&](NullableText text, std::size_t i) { views[i] = text.value_or(""); });
  return views;
}

Kind ManyTexts::kind_of(std::size_t row) const {
  if (arrow_ == nullptr) return python::kind_of(PyTuple_GET_ITEM(texts_.ptr(), row));
  return arrow_->type().is_utf8 ? Kind::str : Kind::bytes;
}

ResultColumn ManyTexts::empty_results() const {
  if (arrow_ == nullptr) return {kLargeBinary, ""};
  return {arrow_->type(), arrow_->name()};
}

nb::object ManyTexts::to_python(ResultColumn results) const {
  nb::object column = nb::cast(std::move(results));
  if (arrow_ != nullptr) return column;
  nb::list list;
  for_each_row(ArrowColumn(column, ArrowColumn::Role::texts), [&](NullableText row, std::size_t i) {
    const auto convert = [&] { return text_object(kind_of(i), *row, i); };
    list.append(row ? converted<nb::object>(bad_rows_are_null_, nb::none(), convert) : nb::none());
  });
  return list;
}

nb::list ManyTexts::list_of(const std::function<nb::object(std::size_t)>& make_item) const {
  nb::list list;
  for_each_row(*column_, [&](NullableText text, std::size_t i) {
    list.append(text ? make_item(i) : nb::none());
  });
  return list;
}

std::unique_ptr<TextColumn> keys_from(nb::handle keys) {
  if (keys.is_none()) return nullptr;
  if (!nb::isinstance<nb::tuple>(keys))
    return std::make_unique<ArrowColumn>(keys, ArrowColumn::Role::keys);
  auto column = std::make_unique<TupleColumn>();
  std::vector<std::size_t> ends;
  for_each_item(keys, [&](nb::handle key, std::size_t i) {
    ends.push_back(column->spellings.append(spelled(key, "key", i)).size());
  });
  column->items.reserve(ends.size());
  for (std::size_t start = 0; const std::size_t end : ends) {
    column->items.emplace_back(std::in_place, column->spellings.data() + start, end - start);
    start = end;
  }
  return column;
}

}  // namespace untwist::python
