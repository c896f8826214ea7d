// A selector that picks messages out of their records, and can put the results in their place.
#pragma once

#include <fmt/format.h>

#include <array>
#include <concepts>
#include <memory>
#include <string>
#include <string_view>
#include <utility>

#include "core/kernels/kernels.hpp"
#include "stages/select/options.hpp"
#include "stages/select/selector.hpp"

namespace untwist {

struct SelectionContext {
  FieldOptions options;
  Direction direction;
  bool fragment;  ///< An input is any run of a text's lines, so it may well have no part.
  const Kernels* kernels;
  /// The key field of each step that has one, in the order of the recipe.
  std::vector<std::string> key_fields{};
};

/// What came of putting a result in its place.
struct Placement {
  bool fits = true;
  std::string_view diagnostic{};  ///< Why it does not; or else a warning, which an input gets once.
};

/// The characters of a plain result: one that `put` would only append.
struct PlainCharacters {
  /// Both take only ASCII. The first never holds for an LF.
  template <typename Anywhere, typename AtEnds>
  PlainCharacters(Anywhere is_plain, AtEnds may_end) : anywhere(is_plain) {
    for (int c = 0; c < 0x80; ++c) at_ends[c] = may_end(static_cast<char>(c));
  }
  explicit PlainCharacters(std::predicate<char> auto is_plain)
      : PlainCharacters(is_plain, is_plain) {}

  AsciiSet anywhere;
  std::array<bool, 256> at_ends{};
};

class FieldSelector : public Selector {
 public:
  bool needs_each_line() const final { return true; }
  const Kernels& kernels() const { return *kernels_; }

  const PlainCharacters& plain() const { return plain_; }
  /// Appends `result` as it has to be written at `field`. It has the kernels' padding.
  virtual Placement put(const Record& record, const Field& field, std::string_view result,
                        Buffer& out) const = 0;

 protected:
  /// `option` refers to the option that selects the fields.
  FieldSelector(const SelectionContext& context, std::string_view option,
                const PlainCharacters& plain)
      : kernels_(context.kernels),
        plain_(plain),
        key_fields_(context.key_fields.size()),
        no_field_error_(std::make_shared<InputDiagnostic>(InputDiagnostic{
            context.fragment ? Severity::warning : Severity::input_error, 0,
            fmt::format("no record has a field for {}, so nothing was changed", option)})) {}

  /// Calls `select_one` with the content of each record that has any, to fill `batch.fields`.
  /// Before that, `prepare` is shown the text of as many records as it can be.
  template <typename Prepare, typename SelectOne>
  [[gnu::flatten]] void select_each(Batch& batch, Prepare prepare, SelectOne select_one) const {
    SelectedFields& fields = batch.fields;
    const std::span<const Record> records = batch.records();
    batch.field_selector = this;
    fields.start(records.size(), key_fields_, batch.wants_causes);
    for (std::size_t i = 0; i < records.size();) {
      const std::size_t end = batch.end_of_run(i);
      prepare(batch.text_of(i, end));
      for (const Record& record : records.subspan(i, end - i)) {
        const std::string_view text = content(record.text);
        if (!text.empty()) select_one(text);
        fields.end_record();
        if (!fields.match_stats.has_field && !fields.is_last_bad() && !is_blank(text))
          fields.match_stats.no_field_error = no_field_error_;
      }
      i = end;
    }
  }

  bool has_any(const AsciiSet& set, std::string_view result) const {
    return kernels_->count_runs(set, result) > 0;
  }

  /// For a place where a line end cannot be written. Under --exact a CR is none, and may pass.
  bool breaks_line(const Field& field, std::string_view result) const {
    static constexpr AsciiSet kLineEnds(is_line_end);
    return has_any(kLineEnds, result) &&
           (result.find('\n') < result.size() || field.place.find('\r') == std::string_view::npos);
  }
  static constexpr Placement kBrokenLine{
      false, "the result has a line ending, which would break the record in two"};

  const Kernels* kernels_;

 private:
  PlainCharacters plain_;
  std::size_t key_fields_;
  std::shared_ptr<const InputDiagnostic> no_field_error_;
};

// Each throws `Failure` for options that it cannot use.
std::shared_ptr<const FieldSelector> delimited_field_selector(const SelectionContext& context);
std::shared_ptr<const FieldSelector> json_selector(const SelectionContext& context);
std::shared_ptr<const FieldSelector> match_selector(const SelectionContext& context);

}  // namespace untwist
