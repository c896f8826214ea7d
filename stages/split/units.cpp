#include "stages/split/units.hpp"

#include <fmt/core.h>

#include "core/option_ref.hpp"
#include "stages/split/open_record.hpp"

namespace untwist {
namespace {

/// A blank line ends a paragraph, and is a record of its own.
class UnitFramer final : public Framer {
 public:
  UnitFramer(Unit unit, std::uint64_t max_size) : unit_(unit), max_size_(max_size) {}

  void keep_unfinished() override { open_.keep_unfinished(); }
  bool is_within_record() const override { return !open_.empty(); }
  void finish(std::uint64_t /*last_line*/, Batch& batch) override {
    if (!open_.empty()) open_.close(batch);
  }
  InputState state() const override { return state_; }

  // Only the lines after the last blank line belong to a record that is still unfinished.
  std::unique_ptr<Framer> split(const LineRange& range, std::uint64_t /*tally*/) override {
    const auto& lines = std::get<Lines>(range);
    if (state_ == InputState::aborted || !open_.allows_split(lines.text().size(), max_size_))
      return nullptr;
    std::size_t rest = unit_ == Unit::file ? 0 : lines.size();
    while (rest > 0 && !ends_message(lines[rest - 1])) --rest;
    if (rest == 0) return nullptr;
    auto before = std::make_unique<UnitFramer>(unit_, max_size_);
    before->open_ = open_.copy();
    open_.forget();
    open_.add(lines.from(rest));
    open_.keep_unfinished();
    return before;
  }

 private:
  bool ends_message(std::string_view line) const {
    return unit_ == Unit::paragraph && separates_paragraphs(line);
  }

  std::size_t take(const Lines& lines, Batch& batch) override {
    if (state_ == InputState::aborted) return lines.size();
    std::size_t count = 0;
    while (count < lines.size() && !ends_message(lines[count])) ++count;
    if (count == 0) return take_blank(lines, batch);
    open_.add(lines.slice(0, count));
    if (open_.size() - 1 <= max_size_) return count;
    batch.report(
        {Severity::fatal, open_.first_line(),
         fmt::format("the message that starts here is longer than {} bytes; {} raises that limit",
                     max_size_, option_ref("max-line"))});
    open_.forget();
    state_ = InputState::aborted;
    return lines.size();
  }

  /// Handles a blank line. If it ends a paragraph, only the paragraph is added, because that may
  /// fill the batch. The blank line is then consumed by the next call.
  std::size_t take_blank(const Lines& lines, Batch& batch) {
    if (!open_.empty()) {
      open_.close(batch);
      return 0;
    }
    batch.add({lines[0], lines.number(0)}, {lines[0]});
    return 1;
  }

  Unit unit_;
  std::uint64_t max_size_;
  InputState state_ = InputState::reading;
  OpenRecord open_;
};

class UnitSelector final : public Selector {
 public:
  UnitSelector(Unit unit, std::uint64_t max_size, bool keeps_last_ending)
      : unit_(unit), max_size_(max_size), keeps_last_ending_(keeps_last_ending) {}

  void select(Batch& batch) const override {
    if (!keeps_last_ending_) return;
    for (Message& message : batch.messages()) message.text = with_end(message.text);
  }

  std::unique_ptr<Framer> framer() const override {
    return std::make_unique<UnitFramer>(unit_, max_size_);
  }

 private:
  Unit unit_;
  std::uint64_t max_size_;
  bool keeps_last_ending_;
};

}  // namespace

std::shared_ptr<const Selector> unit_selector(Unit unit, std::uint64_t max_size,
                                              bool keeps_last_ending) {
  return std::make_shared<UnitSelector>(unit, max_size, keeps_last_ending);
}

}  // namespace untwist
