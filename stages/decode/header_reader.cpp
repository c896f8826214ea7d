#include "stages/decode/header_reader.hpp"

#include <optional>
#include <utility>

#include "core/error.hpp"
#include "stages/decode/deferring_decoder.hpp"
#include "stages/select/csv_header.hpp"

namespace untwist {
namespace {

/// The settings that all inputs of a job share.
struct HeaderPlan {
  SelectionContext context;
  BodyDecoderFactory body;
  /// Null if no fields are selected, or if each input needs its own selector, as with CSV.
  std::shared_ptr<const FieldSelector> field_selector;
  std::optional<CsvColumns> columns{};
};

/// Ends an input whose CSV header is unusable, without producing any output.
class FailingDecoder final : public Decoder {
  void decode(const LineRange& /*range*/, Results& /*results*/) override {}

  InputState state() const override { return InputState::aborted; }
};

class HeaderReader final : public DeferringDecoder {
 public:
  HeaderReader(std::shared_ptr<const HeaderPlan> plan, const Executor& executor)
      : plan_(std::move(plan)), executor_(&executor) {
    if (plan_->columns) csv_.emplace(*plan_->columns, plan_->context);
  }

  GapReply on_gap(const InputGap& gap, Results& results) override {
    // If reading fails before the header is complete, do not also report a missing header.
    if (gap.cause == InputGap::Cause::failed && csv_ && !csv_->is_done()) return {};
    return DeferringDecoder::on_gap(gap, results);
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
    if (!csv_) return choose(plan_->body(plan_->field_selector, *executor_), results);
    csv_->conclude();
    if (csv_->fault()) {
      results.report(*csv_->fault());
      return choose(std::make_unique<FailingDecoder>(), results);
    }
    choose(plan_->body(csv_selector(plan_->context, csv_->layout()), *executor_), results);
  }

  static void copy(const Lines& lines, Results& results) {
    results.set_label({});
    for (std::size_t i = 0; i < lines.size(); ++i)
      results.add_verbatim(with_end(lines[i]), lines.number(i));
  }

  std::shared_ptr<const HeaderPlan> plan_;
  const Executor* executor_;
  std::optional<CsvHeader> csv_;
};

std::shared_ptr<const FieldSelector> field_selector_for(const SelectionContext& context) {
  if (context.options.field) return delimited_field_selector(context);
  if (context.options.json_field) return json_selector(context);
  if (context.options.match) return match_selector(context);
  return nullptr;
}

}  // namespace

DecoderFactory with_header_reader(const SelectionContext& context, BodyDecoderFactory body) {
  const FieldOptions& options = context.options;
  if (!options.selects_fields() && options.header == 0)
    return {[body = std::move(body)](const Executor& executor) { return body(nullptr, executor); }};
  if (context.fragment && options.header > 0)
    throw fragment_error("only the first one has the " + option_ref("header"));
  if (context.fragment && options.csv_field)
    throw fragment_error("a row of CSV depends on the lines before it");
  const auto plan = std::make_shared<HeaderPlan>(
      HeaderPlan{context, std::move(body), field_selector_for(context)});
  if (options.csv_field) plan->columns.emplace(context);
  return {.make =
              [plan](const Executor& executor) {
                return std::make_unique<HeaderReader>(plan, executor);
              },
          .line_form = options.csv_field          ? LineForm::quoted
                       : options.selects_fields() ? LineForm::verbatim
                                                  : LineForm::normalized};
}

}  // namespace untwist
