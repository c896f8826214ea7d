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

struct PickContext {
  PartOptions options;
  Direction direction;
  bool fragment;  ///< An input is any run of a text's lines, so it may well have no part.
  const Kernels* kernels;
};

/// What came of putting a result in its place.
struct Placed {
  bool stands = true;
  std::string_view remark{};  ///< Why it does not; or else a warning, which an input gets once.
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

class Picker : public Selector {
 public:
  bool needs_each_line() const final { return true; }
  const Kernels& kernels() const { return *kernels_; }

  const PlainCharacters& plain() const { return plain_; }
  /// Appends `result` as it has to be written at `part`. It has the kernels' padding.
  virtual Placed put(const Record& record, const Part& part, std::string_view result,
                     Buffer& out) const = 0;

 protected:
  /// `option` is the one that picks, as typed.
  Picker(const PickContext& context, std::string_view option, const PlainCharacters& plain)
      : kernels_(context.kernels),
        plain_(plain),
        lack_(std::make_shared<Note>(
            Note{context.fragment ? Severity::warning : Severity::verdict, 0,
                 fmt::format("no record has a part for {}, so nothing was changed", option)})) {}

  /// Calls `pick_one` with the content of each record that has any, to fill `batch.parts`. Before
  /// that, `prepare` is shown the text of as many records as it can be.
  template <typename Prepare, typename PickOne>
  [[gnu::flatten]] void pick_each(Batch& batch, Prepare prepare, PickOne pick_one) const {
    Parts& parts = batch.parts;
    const std::span<const Record> records = batch.records();
    batch.picker = this;
    parts.start(batch.wants_causes);
    for (std::size_t i = 0; i < records.size();) {
      const std::size_t end = batch.end_of_run(i);
      prepare(batch.text_of(i, end));
      for (const Record& record : records.subspan(i, end - i)) {
        const std::string_view text = content(record.text);
        if (!text.empty()) pick_one(text);
        parts.end_record();
        if (!parts.yield.has_part && !parts.is_last_bad() && !is_blank(text))
          parts.yield.lack = lack_;
      }
      i = end;
    }
  }

  bool has_any(const AsciiSet& set, std::string_view result) const {
    return kernels_->count_runs(set, result) > 0;
  }

  /// For a place where a line end cannot be written. Under --exact a CR is none, and may pass.
  bool breaks_line(const Part& part, std::string_view result) const {
    static constexpr AsciiSet kLineEnds(is_line_end);
    return has_any(kLineEnds, result) &&
           (result.find('\n') < result.size() || part.place.find('\r') == std::string_view::npos);
  }
  static constexpr Placed kBrokenLine{
      false, "the result has a line end, which would break the record in two"};

  const Kernels* kernels_;

 private:
  PlainCharacters plain_;
  std::shared_ptr<const Note> lack_;
};

// Each throws `Failure` for options that it cannot use.
std::shared_ptr<const Picker> field_picker(const PickContext& context);
std::shared_ptr<const Picker> json_picker(const PickContext& context);
std::shared_ptr<const Picker> match_picker(const PickContext& context);

}  // namespace untwist
