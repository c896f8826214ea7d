// A selector that picks messages out of their records, and can put the results in their place.
#pragma once

#include <fmt/format.h>

#include <memory>
#include <string>
#include <string_view>
#include <utility>

#include "core/kernels/finder.hpp"
#include "stages/text/parts/options.hpp"
#include "stages/text/selector.hpp"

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

class Picker : public Selector {
 public:
  bool needs_each_line() const final { return true; }
  const Kernels& kernels() const { return *kernels_; }

  /// Appends `result` as it has to be written at `part`. It has the kernels' padding.
  virtual Placed put(const Record& record, const Part& part, std::string_view result,
                     Buffer& out) const = 0;

 protected:
  /// `option` is the one that picks, as typed.
  Picker(const PickContext& context, std::string_view option)
      : kernels_(context.kernels),
        lack_(context.fragment
                  ? ""
                  : fmt::format("no record has a part for {}, so nothing was changed", option)) {}

  /// Calls `pick_one` with the content of each record that has any, to fill `batch.parts`.
  template <typename PickOne>
  [[gnu::flatten]] void pick_each(Batch& batch, PickOne pick_one) const {
    Parts& parts = batch.parts;
    batch.picker = this;
    std::size_t size = 0;
    for (const Record& record : batch.records()) size += record.text.size();
    parts.start(size, batch.wants_causes);
    for (const Record& record : batch.records()) {
      const std::string_view text = content(record.text);
      if (!text.empty()) pick_one(text);
      const bool good = parts.end_record();
      if (!parts.yield.has_part && good && !is_blank(text)) parts.yield.lack = lack_;
    }
  }

  /// For a place where a line end cannot be written. Under --exact a CR is none, and may pass.
  bool breaks_line(const Part& part, std::string_view result) const {
    static constexpr AsciiSet kLineEnds([](char c) { return c == '\n' || c == '\r'; });
    return has_any(kLineEnds, result, *kernels_) &&
           (result.find('\n') < result.size() || part.place.find('\r') == std::string_view::npos);
  }
  static constexpr Placed kBrokenLine{
      false, "the result has a line end, which would break the record in two"};

  const Kernels* kernels_;

 private:
  std::string lack_;
};

// Each throws `Failure` for options that it cannot use.
std::shared_ptr<const Picker> field_picker(const PickContext& context);
std::shared_ptr<const Picker> json_picker(const PickContext& context);
std::shared_ptr<const Picker> match_picker(const PickContext& context);

}  // namespace untwist
