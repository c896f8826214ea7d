// The selector for `--field`. Fields are separated by runs of blanks, or by single delimiters.

#include <algorithm>
#include <bit>
#include <optional>
#include <vector>

#include "core/error.hpp"
#include "core/kernels/character_bitmap.hpp"
#include "stages/select/field_selector.hpp"
#include "stages/select/ranges.hpp"

namespace untwist {
namespace {

/// Finds where the fields of one line start. The starts are held in a bit mask, so skipping a field
/// is very cheap. If `Runs` is set, consecutive separators count as one, and leading and trailing
/// separators are ignored.
template <bool Runs>
class FieldScanner {
 public:
  FieldScanner(std::string_view line, const CharacterBitmap& separators)
      : at_(line.begin()), end_(line.end()), separators_(&separators) {
    load(1);
  }

  /// Returns the start of field `number`, or null if there is no such field. `number` must not
  /// decrease from one call to the next.
  const char* start_of(std::size_t number) {
    for (;; starts_ &= starts_ - 1, ++number_) {
      while (starts_ == 0) [[unlikely]] {
        if (end_ - at_ < std::ptrdiff_t{CharacterBitmap::kWindow}) return nullptr;
        at_ += CharacterBitmap::kWindow;
        load(separators_->window(at_ - 1) & 1);
      }
      if (number_ == number) break;
    }
    // The line's last delimiter starts an empty field, even at the very end.
    const char* start = at_ + std::countr_zero(starts_);
    return start < end_ + (Runs ? 0 : 1) ? start : nullptr;
  }

  /// Returns the end of field `number`, or of the last field if the line has fewer. The field that
  /// was last requested from `start_of` must exist.
  const char* end_of(std::size_t number) {
    const char* next = number == Range::kOpen ? nullptr : start_of(number + 1);
    const char* end = next == nullptr ? end_ : next - 1;
    while (Runs && is_blank(end[-1])) --end;
    return end;
  }

 private:
  void load(std::uint64_t after_separator) {
    const std::uint64_t found = separators_->window(at_);
    starts_ = (found << 1 | after_separator) & ~(Runs ? found : 0) &
              ((1ULL << CharacterBitmap::kWindow) - 1);
  }

  const char* at_;  ///< The byte that corresponds to bit 0 of `starts_`.
  const char* end_;
  const CharacterBitmap* separators_;
  std::uint64_t starts_ = 0;  ///< One bit for each remaining field start in the window.
  std::size_t number_ = 1;    ///< The number of the field at the lowest set bit.
};

/// Returns an empty list if any item is not a range.
std::vector<Range> parse_fields(std::string_view list) {
  std::vector<Range> ranges;
  for (const std::string_view item : split(list, ',')) {
    const auto range = parse_range(item, "field");
    if (!range) return {};
    ranges.push_back(*range);
  }
  return ranges;
}

std::size_t parse_key_field(std::string_view text) {
  if (const auto number = parse_key_number(text)) return *number;
  throw Failure("with {}, {} takes a number, not {}", option_ref("field"),
                parameter::key_field.ref(), excerpt(text));
}

struct Separators {
  char one;
  char other;

  bool contains(char c) const { return c == one || c == other; }
};

/// Separators are allowed inside a plain result only if the selected range is open-ended, because
/// only such a range can contain any number of them.
PlainCharacters plain_in(const std::vector<Range>& ranges, std::span<const std::size_t> keys,
                         Separators separators) {
  const bool open = std::ranges::all_of(ranges, [&](Range range) {
    return range.last == Range::kOpen || std::ranges::count(keys, range.first) > 0;
  });
  return PlainCharacters(
      [&](char c) { return !is_line_end(c) && (open || !separators.contains(c)); },
      [&](char c) { return !separators.contains(c); });
}

/// `Field::selector_data` is the index of the field's range in `ranges_`.
template <bool Runs>
class DelimitedFieldSelector final : public FieldSelector {
 public:
  DelimitedFieldSelector(const FieldContext& context, std::vector<Range> ranges,
                         const std::vector<std::size_t>& keys, Separators separators)
      : FieldSelector(context, option_ref("field", context.options.field),
                      plain_in(ranges, keys, separators)),
        ranges_(std::move(ranges)),
        keys_(keys),
        separators_(separators) {}

  void select(Batch& batch) const override {
    CharacterBitmap bitmap(separators_.one, separators_.other, *kernels_);
    const auto prepare = [&](std::string_view text) { bitmap.cover(text); };
    select_each(batch, prepare, [&](std::string_view line) {
      FieldScanner<Runs> scanner(line, bitmap);
      for (std::uint32_t i = 0; const auto [first, last] : ranges_) {
        const char* start = scanner.start_of(first);
        if (start == nullptr) break;
        const std::string_view place(start, scanner.end_of(last));
        const bool is_counted = last != first && last != Range::kOpen;
        if (!batch.fields.set_keys_at(first, keys_, place))
          batch.fields.add({place, i, is_counted}, place);
        ++i;
      }
    });
  }

  Placement put(const Record& record, const Field& field, std::string_view result,
                Buffer& out) const override {
    const std::size_t start = out.size();
    Placement placed = put_in_line(field, result, out);
    // Plaintext is meant to be read, and naturally has blanks.
    const bool may_shift_fields = decodes_ && separators_.contains(' ');
    if (!placed.fits || may_shift_fields ||
        would_be_selected(record, field, out.view().substr(start)))
      return placed;
    static const std::string cause = fmt::format(
        "the result would not be read back as the same field, because its blanks or delimiters "
        "would shift the fields; use another {}, or {}",
        option_ref("delimiter"), option_ref("csv-field"));
    return {false, cause};
  }

 private:
  bool would_be_selected(const Record& record, const Field& field, std::string_view result) const {
    if (Runs && (result.empty() || is_blank(result.front()) || is_blank(result.back())))
      return false;
    const std::string_view rest(field.place.end(), without_cr(record.text).end());
    if (!decodes_ && result.ends_with('\r') && rest.empty()) return false;
    const Range range = ranges_[field.selector_data];
    if (range.last == Range::kOpen) return true;
    const std::size_t room = range.last - range.first + 1;
    if (room == 1) return !has_any(separator_set_, result);
    CharacterBitmap bitmap(separators_.one, separators_.other, *kernels_);
    bitmap.cover(result);
    FieldScanner<Runs> scanner(result, bitmap);
    if (scanner.start_of(room) != nullptr) return scanner.start_of(room + 1) == nullptr;
    // The result has fewer fields than the range, so the range would include any that follow.
    return Runs ? is_blank(rest) : rest.empty();
  }

  std::vector<Range> ranges_;
  std::vector<std::size_t> keys_;  ///< The numbers of the key fields.
  Separators separators_;
  AsciiSet separator_set_{[this](char c) { return separators_.contains(c); }};
};

}  // namespace

std::shared_ptr<const FieldSelector> delimited_field_selector(const FieldContext& context) {
  std::vector<Range> ranges = parse_fields(*context.options.field);
  if (ranges.empty()) {
    throw Failure("{} takes numbers such as 3 or 2,5 or 4-, not {}; names need {} or {}",
                  option_ref("field"), excerpt(*context.options.field), option_ref("csv-field"),
                  option_ref("json-field"));
  }
  std::vector<std::size_t> keys(context.key_fields.size());
  std::ranges::transform(context.key_fields, keys.begin(), parse_key_field);
  const auto delimiter = context.options.delimiter_character();
  ranges = normalize_ranges(std::move(ranges), keys);
  if (!delimiter)
    return std::make_shared<DelimitedFieldSelector<true>>(context, ranges, keys,
                                                          Separators{' ', '\t'});
  return std::make_shared<DelimitedFieldSelector<false>>(context, ranges, keys,
                                                         Separators{*delimiter, *delimiter});
}

}  // namespace untwist
