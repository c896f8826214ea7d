#include "pipeline/api/python/arrow_column.hpp"

#include <algorithm>
#include <charconv>
#include <string_view>
#include <system_error>

namespace untwist::python {
namespace nb = nanobind;
namespace {

constexpr std::string_view kIntegerFormats = "cCsSiIlL";
constexpr char kNullFormat = 'n';
constexpr std::size_t kMaxDigits = 20;

template <typename Struct>
Struct& content_of(nb::handle capsule, const char* name) {
  void* content = PyCapsule_GetPointer(capsule.ptr(), name);
  if (content == nullptr) throw nb::python_error();
  auto& exported = *static_cast<Struct*>(content);
  if (exported.release == nullptr) throw Error("the column's Arrow capsule has been used already");
  return exported;
}

/// Returns the second buffer of `array`, from the place of its first row.
template <typename Value>
const Value* values_of(const ArrowArray& array) {
  return static_cast<const Value*>(array.buffers[1]) + array.offset;
}

/// Calls `visit` with the values of an array of integers, which have the type that `format` names.
void with_integers(char format, const ArrowArray& array, const auto& visit) {
  switch (format) {
    case 'c':
      return visit(values_of<std::int8_t>(array));
    case 'C':
      return visit(values_of<std::uint8_t>(array));
    case 's':
      return visit(values_of<std::int16_t>(array));
    case 'S':
      return visit(values_of<std::uint16_t>(array));
    case 'i':
      return visit(values_of<std::int32_t>(array));
    case 'I':
      return visit(values_of<std::uint32_t>(array));
    case 'l':
      return visit(values_of<std::int64_t>(array));
    default:
      return visit(values_of<std::uint64_t>(array));
  }
}

/// Fills `rows` by calling `text_of` for each row from `first` on. It is not called for a null,
/// whose value is arbitrary.
void fill_rows(const ArrowArray& array, std::size_t first, std::span<NullableText> rows,
               const auto& text_of) {
  const auto* validity = static_cast<const std::uint8_t*>(array.buffers[0]);
  for (std::size_t i = 0, bit = array.offset + first; i < rows.size(); ++i, ++bit) {
    const bool is_valid = validity == nullptr || (validity[bit / 8] >> bit % 8 & 1) != 0;
    rows[i] = is_valid ? NullableText(text_of(first + i)) : std::nullopt;
  }
}

template <typename Offset>
void read_with_offsets(const ArrowArray& array, std::size_t first, std::span<NullableText> rows) {
  const auto* offsets = values_of<Offset>(array);
  const char* bytes = static_cast<const char*>(array.buffers[2]);
  fill_rows(array, first, rows, [&](std::size_t row) {
    return std::string_view(bytes + offsets[row], offsets[row + 1] - offsets[row]);
  });
}

void read_views(const ArrowArray& array, std::size_t first, std::span<NullableText> rows) {
  const auto* views = values_of<ArrowView>(array);
  fill_rows(array, first, rows, [&](std::size_t row) {
    const ArrowView& view = views[row];
    return std::string_view(
        view.size <= ArrowView::kLongestInline
            ? view.inline_text()
            : static_cast<const char*>(array.buffers[2 + view.buffer]) + view.offset,
        view.size);
  });
}

/// Appends the digits of `number` to `storage`, which must have the capacity for them.
std::string_view append_digits(auto number, std::string& storage) {
  std::array<char, kMaxDigits> digits;
  const std::size_t start = storage.size();
  storage.append(digits.data(), std::to_chars(digits.begin(), digits.end(), number).ptr);
  return std::string_view(storage).substr(start);
}

/// Says what a column of an unsuitable `format` holds, and what to do.
std::string advice_for(std::string_view format) {
  if (format == "+s") return "this is a table or a struct; pass one of its columns";
  if (format == "f" || format == "g") return "this one holds floating-point numbers; cast it first";
  return "this one has the Arrow format '" + std::string(format) + "'; cast it first";
}

}  // namespace

ArrowColumn::ArrowColumn(nb::handle source, Role role) {
  if (nb::hasattr(source, "__arrow_c_stream__")) {
    import_stream(source);
  } else {
    import_array(source);
  }
  check_type(role);
}

void ArrowColumn::import_stream(nb::handle source) {
  Owned stream(
      content_of<ArrowArrayStream>(source.attr("__arrow_c_stream__")(), "arrow_array_stream"));
  const auto check = [&](int error) {
    if (error == 0) return;
    const char* cause = stream.get_last_error(&stream);
    throw Error(std::string("cannot read the column: ") +
                (cause != nullptr ? cause : std::generic_category().message(error)));
  };
  check(stream.get_schema(&stream, &schema_));
  for (;;) {
    ArrowArray chunk{};
    check(stream.get_next(&stream, &chunk));
    if (chunk.release == nullptr) return;
    add_chunk(chunk);
  }
}

void ArrowColumn::import_array(nb::handle source) {
  const nb::object capsules = source.attr("__arrow_c_array__")();
  std::swap<ArrowSchema>(schema_, content_of<ArrowSchema>(capsules[0], "arrow_schema"));
  add_chunk(content_of<ArrowArray>(capsules[1], "arrow_array"));
}

void ArrowColumn::add_chunk(ArrowArray& chunk) {
  Owned owned(chunk);
  if (owned.length == 0) return;
  starts_.push_back(size() + owned.length);
  chunks_.push_back(std::move(owned));
}

void ArrowColumn::check_type(Role role) {
  const std::string_view format = (schema_.dictionary ? *schema_.dictionary : schema_).format;
  const auto* found = std::ranges::find(kTextTypes, format, &TextType::format);
  if (found != kTextTypes.end()) {
    type_ = found;
    return;
  }
  value_format_ = format[0];
  const bool is_integer = kIntegerFormats.find(value_format_) != std::string_view::npos;
  if (value_format_ == kNullFormat || (is_integer && role == Role::keys)) return;
  const std::string rule = role == Role::keys
                               ? "a column of keys holds strings, binaries or integers"
                               : "a column of texts holds strings or binaries";
  throw nb::type_error((rule + ", but " + advice_for(format)).c_str());
}

void ArrowColumn::read(std::size_t first, std::span<NullableText> rows,
                       std::string& storage) const {
  storage.clear();
  if (value_format_ != 0) storage.reserve(kMaxDigits * rows.size());
  std::size_t index = std::ranges::upper_bound(starts_, first) - starts_.begin() - 1;
  for (first -= starts_[index]; !rows.empty(); first = 0, ++index) {
    const ArrowArray& chunk = chunks_[index];
    const auto own = rows.first(std::min<std::size_t>(rows.size(), chunk.length - first));
    rows = rows.subspan(own.size());
    if (chunk.dictionary == nullptr) {
      read_values(chunk, first, own, storage);
      continue;
    }
    with_integers(schema_.format[0], chunk, [&](const auto* indices) {
      fill_rows(chunk, first, own, [&](std::size_t row) {
        NullableText value;
        read_values(*chunk.dictionary, indices[row], {&value, 1}, storage);
        return value;
      });
    });
  }
}

void ArrowColumn::read_values(const ArrowArray& values, std::size_t first,
                              std::span<NullableText> rows, std::string& storage) const {
  if (value_format_ == kNullFormat) {
    std::ranges::fill(rows, std::nullopt);
  } else if (value_format_ != 0) {
    with_integers(value_format_, values, [&](const auto* numbers) {
      fill_rows(values, first, rows,
                [&](std::size_t row) { return append_digits(numbers[row], storage); });
    });
  } else if (type_->layout == TextType::Layout::views) {
    read_views(values, first, rows);
  } else if (type_->layout == TextType::Layout::offsets) {
    read_with_offsets<std::int32_t>(values, first, rows);
  } else {
    read_with_offsets<std::int64_t>(values, first, rows);
  }
}

}  // namespace untwist::python
