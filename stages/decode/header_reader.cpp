#include "stages/decode/header_reader.hpp"

#include <chrono>
#include <optional>
#include <utility>

#include "core/error.hpp"
#include "stages/decode/copying_decoder.hpp"
#include "stages/decode/deferring_decoder.hpp"
#include "stages/select/csv_header.hpp"

namespace untwist {
namespace {

/// The settings that all inputs of a job share.
struct HeaderPlan {
  FieldContext context;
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

  void decode(const LineRange& range, Results& results) override {
    if (!is_guess_unconfirmed_) return DeferringDecoder::decode(range, results);
    Lines lines = std::get<Lines>(range);
    for (; is_guess_unconfirmed_ && !lines.empty(); lines = lines.from(1)) {
      DeferringDecoder::decode(lines.slice(0, 1), results);
      confirm_guess(lines[0], lines.number(0), results);
    }
    if (!lines.empty()) DeferringDecoder::decode(lines, results);
  }

  std::unique_ptr<Decoder> split(const LineRange& range, const Tally& tally) override {
    return is_guess_unconfirmed_ ? nullptr : DeferringDecoder::split(range, tally);
  }

  GapReply on_gap(const InputGap& gap, Results& results) override {
    // If reading fails before the header is complete, do not also report a missing header.
    if (gap.cause == InputGap::Cause::failed && csv_ && !csv_->is_done() && !csv_->is_guessing())
      return {};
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
      lines.number(i) <= header ? copy_lines(line, results) : held_.add(line, results);
    }
    if (csv_)
      held_.release(csv_->body_line(), results,
                    [&](const Lines& top) { copy_lines(top, results); });
    if (is_done(i)) conclude(results);
    return i;
  }

  void conclude(Results& results) override {
    if (!csv_) return choose(plan_->body(plan_->field_selector, *executor_), results);
    csv_->conclude();
    start_csv(results);
  }

  /// A live input's rows cannot wait for later ones to confirm the separator.
  ReadTimeout wait_to_choose(const InputGap& gap, Results& results) override {
    constexpr std::chrono::milliseconds kLongestPause{100};
    if (!csv_ || !csv_->is_guessing() || held_.empty()) return std::nullopt;
    if (gap.cause != InputGap::Cause::timed_out) return kLongestPause;
    csv_->guess_now();
    is_guess_unconfirmed_ = !csv_->diagnostic();
    start_csv(results);
    return std::nullopt;
  }

  void confirm_guess(std::string_view line, std::uint64_t number, Results& results) {
    const std::string used = csv_->layout().separator;
    csv_->take(line, number);
    if (csv_->is_guessing()) csv_->guess_now();
    const bool is_wrong = csv_->layout().separator != used || csv_->diagnostic();
    is_guess_unconfirmed_ = csv_->is_guessing() && !is_wrong;
    if (!is_wrong) return;
    results.report({Severity::input_error, number,
                    fmt::format("the separator that was guessed from the earlier rows does not fit "
                                "this one; give {}",
                                option_ref("delimiter"))});
  }

  void start_csv(Results& results) {
    const std::optional<InputDiagnostic>& diagnostic = csv_->diagnostic();
    if (diagnostic) results.report(*diagnostic);
    if (diagnostic && diagnostic->severity == Severity::fatal)
      return choose(std::make_unique<FailingDecoder>(), results);
    choose(plan_->body(csv_selector(plan_->context, csv_->layout()), *executor_), results);
  }

  std::shared_ptr<const HeaderPlan> plan_;
  const Executor* executor_;
  std::optional<CsvHeader> csv_;
  bool is_guess_unconfirmed_ = false;
};

std::shared_ptr<const FieldSelector> field_selector_for(const FieldContext& context) {
  if (context.options.field) return delimited_field_selector(context);
  if (context.options.json_field) return json_selector(context);
  if (context.options.match) return match_selector(context);
  return nullptr;
}

}  // namespace

DecoderFactory with_header_reader(const FieldContext& context, BodyDecoderFactory body) {
  const FieldOptions& options = context.options;
  if (!options.selects_fields() && options.header == 0)
    return {[body = std::move(body)](const Executor& executor) { return body(nullptr, executor); }};
  if (context.fragment && options.header > 0)
    throw fragment_error("only the first fragment has the lines that " + option_ref("header") +
                         " copies");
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
