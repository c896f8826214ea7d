#include "stages/decode/heading.hpp"

#include <optional>
#include <utility>

#include "core/error.hpp"
#include "stages/decode/deferring.hpp"
#include "stages/select/csv_header.hpp"

namespace untwist {
namespace {

/// What all the inputs of a job share.
struct HeadingPlan {
  PickContext context;
  MakeBody body;
  std::shared_ptr<const Picker> picker;  ///< Unless there is none, or each input needs its own.
  std::optional<CsvColumns> columns{};
};

/// For an input that cannot be read.
class Refusal final : public Decoder {
  void decode(const Passage& /*passage*/, Results& /*results*/) override {}
  std::unique_ptr<Decoder> split(const Passage& /*passage*/, const Tally& /*tally*/) override {
    return nullptr;
  }
  InputState state() const override { return InputState::over; }
};

class Heading final : public Deferring {
 public:
  Heading(std::shared_ptr<const HeadingPlan> plan, const Helpers& helpers)
      : plan_(std::move(plan)), helpers_(&helpers) {
    if (plan_->columns) csv_.emplace(*plan_->columns, plan_->context);
  }

  bool keeps_layout() const override { return plan_->context.options.picks(); }

  void break_off(Results& results) override {
    // A header that was not reached is not missing.
    if (!csv_ || csv_->is_done()) Deferring::break_off(results);
  }

 private:
  std::size_t look_at(const Lines& lines, Results& results) override {
    const std::uint64_t header = plan_->context.options.header;
    const auto is_done = [&](std::size_t i) {
      return csv_ ? csv_->is_done() : lines.number(i) > header;
    };
    std::size_t i = 0;
    for (; i < lines.size() && !is_done(i); ++i) {
      if (csv_) csv_->take(lines[i], lines.number(i));
      const Lines line = lines.slice(i, i + 1);
      lines.number(i) <= header ? copy(line, results) : held_.add(line, results);
    }
    if (csv_)
      held_.release(csv_->body_line(), results, [&](const Lines& top) { copy(top, results); });
    if (is_done(i)) conclude(results);
    return i;
  }

  void conclude(Results& results) override {
    if (!csv_) return choose(plan_->body(plan_->picker, *helpers_), results);
    csv_->conclude();
    if (csv_->fault()) {
      results.note(*csv_->fault());
      return choose(std::make_unique<Refusal>(), results);
    }
    choose(plan_->body(csv_picker(plan_->context, csv_->layout()), *helpers_), results);
  }

  static void copy(const Lines& lines, Results& results) {
    results.set_label({});
    for (std::size_t i = 0; i < lines.size(); ++i)
      results.add_whole(with_end(lines[i]), lines.number(i));
  }

  std::shared_ptr<const HeadingPlan> plan_;
  const Helpers* helpers_;
  std::optional<CsvHeader> csv_;
};

std::shared_ptr<const Picker> picker_for(const PickContext& context) {
  if (context.options.field) return field_picker(context);
  if (context.options.json_field) return json_picker(context);
  if (context.options.match) return match_picker(context);
  return nullptr;
}

}  // namespace

DecoderFactory under_heading(const PickContext& context, MakeBody body) {
  const PartOptions& options = context.options;
  if (!options.picks() && options.header == 0)
    return {[body = std::move(body)](const Helpers& helpers) { return body(nullptr, helpers); }};
  if (context.fragment && options.header > 0)
    throw Failure("a --fragment cannot be read: only the first one has the --header");
  if (context.fragment && options.csv_field)
    throw Failure("a --fragment cannot be read: a row of CSV depends on the lines before it");
  const auto plan =
      std::make_shared<HeadingPlan>(HeadingPlan{context, std::move(body), picker_for(context)});
  if (options.csv_field) plan->columns.emplace(context);
  return {[plan](const Helpers& helpers) { return std::make_unique<Heading>(plan, helpers); }};
}

}  // namespace untwist
