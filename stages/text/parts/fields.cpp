// `--field`: the fields between runs of blanks, or between single delimiters.

#include <optional>
#include <vector>

#include "core/error.hpp"
#include "core/kernels/finder.hpp"
#include "stages/text/parts/picker.hpp"
#include "stages/text/parts/ranges.hpp"

namespace untwist {
namespace {

/// A place among the fields of one line.
class FieldWalk {
 public:
  /// With `runs`, any number of `separators` count as one, and none at the line's ends count.
  FieldWalk(std::string_view line, const AsciiSet& separators, bool runs, const Kernels& kernels)
      : line_(line), finder_(separators, line, kernels), runs_(runs) {}

  /// Goes on to field `number`, and returns whether there is one. If not, it stays on the last.
  bool go_to(std::size_t number) {
    while (number_ < number && next_ <= line_.size()) {
      const std::size_t start = next_;
      next_ = finder_.next() + 1;
      if (runs_ && next_ == start + 1) continue;
      field_ = {line_.data() + start, next_ - 1 - start};
      ++number_;
    }
    return number_ == number;
  }

  std::size_t number() const { return number_; }
  std::string_view field() const { return field_; }

 private:
  std::string_view line_;
  Finder finder_;
  bool runs_;
  std::size_t next_ = 0;  ///< Where the next field may start.
  std::size_t number_ = 0;
  std::string_view field_;
};

std::vector<Range> parse_fields(std::string_view list) {
  std::vector<Range> ranges;
  for (const std::string_view item : split(list, ',')) {
    const auto range = parse_range(item, "--field");
    if (!range) ranges.clear();
    if (!range) break;
    ranges.push_back(*range);
  }
  if (ranges.empty()) {
    throw Failure(
        "--field takes numbers such as 3 or 2,5 or 4-, not {}; names need --csv-field or "
        "--json-field",
        excerpt(list));
  }
  return ranges;
}

std::optional<std::size_t> parse_key_field(const std::optional<std::string>& option) {
  if (!option) return std::nullopt;
  if (const auto number = parse_key_number(*option)) return number;
  throw Failure("with --field, --key-field takes a number, not {}", excerpt(*option));
}

/// A part's `form` is the place of its range in the list.
class FieldPicker final : public Picker {
 public:
  FieldPicker(const PickContext& context, std::optional<std::size_t> key,
              std::optional<char> delimiter)
      : Picker(context, "--field " + shell_word(*context.options.field)),
        ranges_(in_order(parse_fields(*context.options.field), key)),
        key_(key.value_or(0)),
        runs_(!delimiter),
        separators_([=](char c) { return delimiter ? c == *delimiter : is_blank(c); }) {}

  void pick(Batch& batch) const override {
    pick_each(batch, [&](std::string_view line) {
      FieldWalk walk = fields_of(line);
      for (std::size_t i = 0; i < ranges_.size() && walk.go_to(ranges_[i].first); ++i) {
        std::string_view place(walk.field().begin(), line.end());
        if (ranges_[i].last != Range::kOpen) {
          walk.go_to(ranges_[i].last);
          place = {place.begin(), walk.field().end()};
        } else if (runs_) {
          place = trim(place);
        }
        ranges_[i].first == key_ ? batch.parts.set_key(place) : batch.parts.add({place, i}, place);
      }
    });
  }

  Placed put(const Record& record, const Part& part, std::string_view result,
             Buffer& out) const override {
    out.append_padded(result);
    if (breaks_line(part, result)) return kBrokenLine;
    if (would_be_picked(record, part, result)) return {};
    return {
        false,
        "the result would not be picked again whole, since its blanks or delimiters would shift "
        "the fields; another --delimiter, or --csv-field, can hold it"};
  }

 private:
  FieldWalk fields_of(std::string_view line) const { return {line, separators_, runs_, *kernels_}; }

  bool would_be_picked(const Record& record, const Part& part, std::string_view result) const {
    if (runs_ && (result.empty() || is_blank(result.front()) || is_blank(result.back())))
      return false;
    const Range range = ranges_[part.form];
    if (range.last == Range::kOpen) return true;
    const std::size_t room = range.last - range.first + 1;
    FieldWalk walk = fields_of(result);
    if (walk.go_to(room + 1)) return false;
    if (walk.number() == room) return true;
    // With fewer fields, it would take in those that follow.
    const std::string_view rest(part.place.end(), without_cr(record.text).end());
    return runs_ ? is_blank(rest) : rest.empty();
  }

  std::vector<Range> ranges_;
  std::size_t key_;  ///< Or 0.
  bool runs_;
  AsciiSet separators_;
};

}  // namespace

std::shared_ptr<const Picker> field_picker(const PickContext& context) {
  return std::make_shared<FieldPicker>(context, parse_key_field(context.options.key_field),
                                       context.options.delimiter_character());
}

}  // namespace untwist
