#include "pipeline/api/python/many_texts.hpp"

#include <algorithm>
#include <array>
#include <optional>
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

/// Returns the result of `convert`. If bad rows are null, a bad text gives nothing instead.
auto converted(bool bad_rows_are_null, auto convert) -> std::optional<decltype(convert())> try {
  return convert();
} catch (const BadItem&) {
  if (!bad_rows_are_null) throw;
  return std::nullopt;
}

/// Does the same for an item of a list, which may be `None` if bad rows are null.
auto converted_item(nb::handle item, bool bad_rows_are_null, auto convert) {
  return bad_rows_are_null && item.is_none() ? std::nullopt : converted(bad_rows_are_null, convert);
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
    has_only_strings_ = arrow_->type().is_utf8;
    column_ = std::move(column);
    return;
  }
  auto column = std::make_unique<TupleColumn>();
  column->items.reserve(nb::len(texts));
  for_each_item(texts, [&](nb::handle text, std::size_t i) {
    const auto convert = [&] { return view_of(text, i); };
    column->items.push_back(converted_item(text, bad_rows_are_null, convert));
    has_only_strings_ &= python::kind_of(text) == Kind::str;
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
  return has_only_strings_ ? Kind::str : Kind::bytes;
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
    list.append(row ? converted(bad_rows_are_null_, convert).value_or(nb::none()) : nb::none());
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

std::unique_ptr<TextColumn> keys_from(nb::handle keys, bool bad_rows_are_null) {
  if (keys.is_none()) return nullptr;
  if (!nb::isinstance<nb::tuple>(keys))
    return std::make_unique<ArrowColumn>(keys, ArrowColumn::Role::keys);
  auto column = std::make_unique<TupleColumn>();
  std::vector<std::optional<std::size_t>> ends;
  for_each_item(keys, [&](nb::handle key, std::size_t i) {
    const auto append = [&] { return column->spellings.append(spelled(key, "key", i)).size(); };
    ends.push_back(converted_item(key, bad_rows_are_null, append));
  });
  column->items.resize(ends.size());
  for (std::size_t i = 0, start = 0; i < ends.size(); ++i) {
    if (!ends[i]) continue;
    column->items[i].emplace(column->spellings.data() + start, *ends[i] - start);
    start = *ends[i];
  }
  return column;
}

}  // namespace untwist::python
