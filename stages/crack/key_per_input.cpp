#include "stages/crack/key_per_input.hpp"

#include <algorithm>
#include <array>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "stages/crack/candidates.hpp"
#include "stages/crack/key_change/key_change_detector.hpp"
#include "stages/crack/report.hpp"
#include "stages/crack/sampling.hpp"
#include "stages/decode/header_reader.hpp"
#include "stages/decode/key_mismatch_check.hpp"
#include "stages/decode/per_record_decoder.hpp"

namespace untwist {
namespace {

/// Enough lines to tell whether the key restarts on each line, even if the length of some lines is
/// a multiple of the key length.
constexpr std::size_t kSampledMessages = 8;

/// Announces the recipe that was found, and decodes with it.
class SingleKeyDecoder final : public RecordDecoder {
 public:
  SingleKeyDecoder(Settings settings, Observers observers, PendingReport pending_report)
      : RecordDecoder(std::move(settings), std::move(observers)),
        pending_report_(std::move(pending_report)) {}

  void decode(const LineRange& lines, Results& results) override {
    pending_report_.flush(results);
    RecordDecoder::decode(lines, results);
  }

 private:
  PendingReport pending_report_;
};

/// Decodes with a key that later messages may refine, so its result is provisional.
class KeyRefiningDecoder final : public PerRecordDecoder {
 public:
  KeyRefiningDecoder(Solution best, std::string_view sample, CrackSetting setting,
                     PendingReport pending_report, std::unique_ptr<KeyChangeDetector> detector)
      : PerRecordDecoder(setting.field_selector),
        best_(std::move(best)),
        setting_(std::move(setting)),
        pending_report_(std::move(pending_report)),
        detector_(std::move(detector)),
        inner_(setting_.decoding(best_)),
        refinement_(best_.uncertainty.refinement(sample)) {
    pending_report_.result = provisional_result();
  }

  void decode(const LineRange& range, Results& results) override {
    pending_report_.flush(results);
    PerRecordDecoder::decode(range, results);
  }

  void finish(std::uint64_t last_line, Results& results) override {
    PerRecordDecoder::finish(last_line, results);
    if (detector_) detector_->finish(results);
  }

  std::unique_ptr<Decoder> split(const LineRange& range, const Tally& tally) override {
    if (framer_->is_within_record() || (detector_ && !detector_->can_split())) return nullptr;
    bool open = false;
    for_each_batch(std::get<Lines>(range), *selector_->framer(), *selector_, [&](Batch& batch) {
      for (const Message& message : batch.messages()) open |= is_ambiguous(message);
    });
    std::unique_ptr<Framer> framer = open ? nullptr : framer_->split(range, tally.count);
    if (!framer) return nullptr;
    return std::make_unique<RecordDecoder>(
        setting_.decoding(best_),
        detector_ ? single_observer(detector_->split(range)) : Observers(), std::move(framer));
  }

 private:
  bool is_ambiguous(const Message& message) const {
    return refinement_->is_ambiguous(trim(message.text));
  }

  void take(const Record& record, std::span<const Message> messages, Results& results) override {
    for (const Message& message : messages) {
      if (is_ambiguous(message)) resolve(trim(message.text), record.line, results);
    }
    const std::string_view text = with_end(record.text);
    const std::array<const char*, 2> bounds{text.begin(), text.end()};
    const LineRange alone = Lines{bounds, record.line};
    if (detector_) inner_.set_observers(single_observer(detector_->split(alone)));
    pass(record, inner_, results);
  }

  void resolve(std::string_view message, std::uint64_t line, Results& results) {
    const auto [key, doubt] = refinement_->resolve(message);
    if (!key) return;
    if (!doubt.empty())
      results.report({Severity::record_error, line, "doubtful: " + std::string(doubt)});
    best_.steps[0].key = key;
    inner_ = RecordDecoder(setting_.decoding(best_));
    results.report(provisional_result());
  }

  std::shared_ptr<const CrackResult> provisional_result() const {
    const std::shared_ptr<CrackResult> result = setting_.result_of(best_);
    result->is_provisional = true;
    return result;
  }

  Solution best_;
  CrackSetting setting_;
  PendingReport pending_report_;
  std::unique_ptr<KeyChangeDetector> detector_;
  RecordDecoder inner_;
  std::unique_ptr<Refinement> refinement_;
};

/// Cracks a sample and creates the decoder for the result. For a live input it may be called again
/// as the sample grows.
class DecoderChooser {
 public:
  DecoderChooser(CrackSetting setting, const Executor& executor)
      : setting_(std::move(setting)), executor_(&executor) {}

  std::unique_ptr<Decoder> operator()(std::string_view sample, SampleStage stage) {
    const Cracker& cracker = *setting_.cracker;
    const Extent extent = stage == SampleStage::first   ? Extent::extendable
                          : stage == SampleStage::final ? Extent::truncated
                                                        : Extent::whole;
    std::vector<Solution> found = cracker.crack(sample, *executor_, extent);
    const bool is_live = stage == SampleStage::early || stage == SampleStage::interim;
    if (is_live ? !can_start_on(found) : stage == SampleStage::first && found.empty())
      return nullptr;
    return answer(std::move(found), sample, stage);
  }

 private:
  // Whether decoding can start before the sample is complete. It cannot if a message spans several
  // lines, because the message may still be incomplete.
  bool can_start_on(const std::vector<Solution>& found) const {
    return !found.empty() && (last_answer_ || !found[0].is_doubtful()) &&
           found[0].steps[0].key->unit == Unit::line;
  }

  std::unique_ptr<Decoder> answer(std::vector<Solution> found, std::string_view sample,
                                  SampleStage stage) {
    const std::size_t title_lines = found.empty() ? 0 : found[0].title_lines;
    for (Solution& solution : found) to_input_line_numbers(solution);
    if (setting_.listing || found.empty()) return listing(std::move(found), setting_);

    const std::string_view title = first_lines(sample, title_lines);
    auto body = std::make_shared<std::unique_ptr<Decoder>>(
        with_key(found[0], title, sample.substr(title.size()), stage));
    if (title_lines == 0) return std::move(*body);
    return with_header_reader(
               {{.header = found[0].title_lines}, Direction::decode, false, setting_.kernels},
               [body](const auto& /*field_selector*/, const Executor&) { return std::move(*body); })
        .make(*executor_);
  }

  /// Converts line numbers in the sample to line numbers in the input. If fields are selected, the
  /// two do not correspond, so the warning's line number is dropped.
  void to_input_line_numbers(Solution& solution) const {
    if (solution.title_lines > 0) solution.title_lines += setting_.fields.header;
    if (solution.warning.line > 0) solution.warning.line += setting_.fields.header;
    if (setting_.field_selector) solution.warning.line = 0;
  }

  std::unique_ptr<Decoder> with_key(const Solution& best, std::string_view title,
                                    std::string_view sample, SampleStage stage) {
    const bool is_final = stage != SampleStage::interim;
    const bool is_sure = is_final && !best.is_doubtful();
    PendingReport pending_report;
    if (is_final && !is_sure) pending_report.errors.push_back(doubt_error(best));
    const std::string plaintext = (std::string(title) + best.plaintext).substr(0, kCrackSample);
    if (last_answer_ && !plaintext.starts_with(last_answer_->plaintext)) {
      pending_report.errors.push_back({Severity::input_error, 0,
                                       "later lines show that the first ones were decoded with the "
                                       "wrong key; decode them again with the later key"});
    }
    std::unique_ptr<KeyChangeDetector> detector;
    if (is_sure)
      detector =
          std::make_unique<KeyChangeDetector>(best, setting_.cracker->models(), *setting_.kernels);
    if (is_final && best.uncertainty.refinement)
      return std::make_unique<KeyRefiningDecoder>(best, sample, setting_, std::move(pending_report),
                                                  std::move(detector));

    RecordDecoder::Settings settings = setting_.decoding(best);
    settings.has_whole_input = true;
    if (!last_answer_ || last_answer_->command != describe(best))
      pending_report.result = settings.cracked;
    last_answer_ = {plaintext, describe(best)};
    Observers observers;
    if (is_final) observers.push_back(key_mismatch_observer(*setting_.kernels));
    if (detector) observers.push_back(std::move(detector));
    return std::make_unique<SingleKeyDecoder>(std::move(settings), std::move(observers),
                                              std::move(pending_report));
  }

  struct Answer {
    std::string plaintext;
    std::string command;
  };

  CrackSetting setting_;
  const Executor* executor_;
  std::optional<Answer> last_answer_;  ///< The most recent answer.
};

}  // namespace

std::unique_ptr<Decoder> key_per_input(CrackSetting setting, const Executor& executor) {
  std::shared_ptr<const FieldSelector> field_selector = setting.field_selector;
  const SampleSize size{kCrackSample, kSampledMessages, field_selector ? 0 : kWideSample};
  return sampling(size, DecoderChooser(std::move(setting), executor), std::move(field_selector));
}

}  // namespace untwist
