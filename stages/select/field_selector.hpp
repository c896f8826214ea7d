// The base class for selectors that extract fields from records and write the results back in
// place.
#pragma once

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

struct FieldContext {
  FieldOptions options;
  Direction direction;
  /// Whether an input is an arbitrary range of a text's lines, in which case having no selected
  /// field is not an error.
  bool fragment;
  const Kernels* kernels;
  /// The key field of each step that has one, in the order of the recipe.
  std::vector<std::string> key_fields{};
};

/// The outcome of writing a result back into its field.
struct Placement {
  bool fits = true;
  /// The error message if `fits` is false. Otherwise an optional warning, which is shown once for
  /// each input.
  std::string diagnostic{};
};

/// The characters allowed in a plain result, which is one that `put` would append unchanged.
struct PlainCharacters {
  /// `is_plain` tests every character, and `may_end` also tests the first and the last. Both are
  /// called only for ASCII characters. `is_plain` must be false for LF.
  template <typename Anywhere, typename AtEnds>
  PlainCharacters(Anywhere is_plain, AtEnds may_end) : anywhere(is_plain) {
    for (int c = 0; c < 0x80; ++c) at_ends[c] = may_end(static_cast<char>(c));
  }
  explicit PlainCharacters(std::predicate<char> auto is_plain)
      : PlainCharacters(is_plain, is_plain) {}

  AsciiSet anywhere;
  std::array<bool, 256> at_ends{};
  /// What `put` writes for another character within a field that `allows_escapes`. It has one or
  /// two characters, or is empty if the rest of the result matters too.
  std::array<std::string_view, 256> escapes{};
};

class FieldSelector : public Selector {
 public:
  bool needs_each_line() const final { return true; }
  const Kernels& kernels() const { return *kernels_; }

  const PlainCharacters& plain() const { return plain_; }
  /// Appends `result`, quoted or escaped as `field` requires. `result` must have the padding that
  /// the SIMD kernels require.
  virtual Placement put(const Record& record, const Field& field, std::string_view result,
                        Buffer& out) const = 0;
  /// Whether only selecting from a rewritten record again can show that its results would be found.
  /// All fields of such a selector have `needs_full_check` set.
  virtual bool needs_reselection() const { return false; }

 protected:
  /// `option` and `paths` are as in `Expectation`.
  FieldSelector(const FieldContext& context, std::string option, const PlainCharacters& plain,
                std::vector<std::string> paths = {})
      : kernels_(context.kernels),
        decodes_(context.direction == Direction::decode),
        plain_(plain),
        key_fields_(context.key_fields.size()),
        expectation_(std::make_shared<Expectation>(
            Expectation{context.fragment ? Severity::warning : Severity::input_error,
                        std::move(option), std::move(paths)})) {}

  /// Calls `select_one` with the content of each non-empty record, to fill `batch.fields`. For each
  /// run of records that are contiguous in memory, it first calls `prepare` with their whole text.
  template <typename Prepare, typename SelectOne>
  [[gnu::flatten]] void select_each(Batch& batch, Prepare prepare, SelectOne select_one) const {
    SelectedFields& fields = batch.fields;
    const std::span<const Record> records = batch.records();
    batch.field_selector = this;
    fields.start(records.size(), key_fields_, batch.wants_causes);
    fields.match_stats.has_path.resize(expectation_->paths.size());
    for (std::size_t i = 0; i < records.size();) {
      const std::size_t end = batch.end_of_run(i);
      prepare(batch.text_of(i, end));
      for (const Record& record : records.subspan(i, end - i)) {
        const std::string_view text = content(record.text);
        if (!text.empty()) select_one(text);
        fields.end_record();
        if (!fields.match_stats.expectation && !fields.is_last_bad() && !is_blank(text))
          fields.match_stats.expectation = expectation_;
      }
      i = end;
    }
  }

  bool has_any(const AsciiSet& set, std::string_view result) const {
    return kernels_->count_runs(set, result) > 0;
  }

  /// Appends `result` for a format that has no escapes of its own. `decode` writes its line endings
  /// as `\n` and `\r`, but ciphertext written like that could not be decoded. If the field has a CR
  /// too, then a CR is ordinary text, unless it would become part of a CRLF.
  Placement put_in_line(const Field& field, std::string_view result, Buffer& out) const {
    static constexpr AsciiSet kLineEnds(is_line_end);
    if (!has_any(kLineEnds, result)) {
      out.append_padded(result);
      return {};
    }
    const bool cr_is_text = field.place.find('\r') != std::string_view::npos;
    const bool ends_before_lf = decodes_ && *field.place.end() == '\n';
    for (const char& c : result) {
      const bool ends_line =
          c == '\n' || (c == '\r' && (!cr_is_text || (ends_before_lf && &c == &result.back())));
      if (ends_line && !decodes_)
        return {false, "the result has a line ending, which would break the record in two"};
      out.append(!ends_line ? std::string_view(&c, 1) : c == '\n' ? "\\n" : "\\r");
    }
    return {};
  }

  const Kernels* kernels_;
  bool decodes_;

 private:
  PlainCharacters plain_;
  std::size_t key_fields_;
  std::shared_ptr<const Expectation> expectation_;
};

// Each of these functions throws `Failure` if the options are invalid.
std::shared_ptr<const FieldSelector> delimited_field_selector(const FieldContext& context);
std::shared_ptr<const FieldSelector> json_selector(const FieldContext& context);
std::shared_ptr<const FieldSelector> match_selector(const FieldContext& context);

}  // namespace untwist
