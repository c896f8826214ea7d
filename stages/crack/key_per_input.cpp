#include "stages/crack/key_per_input.hpp"

#include <algorithm>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "stages/crack/key_verifier.hpp"
#include "stages/crack/sampling.hpp"
#include "stages/decode/header_reader.hpp"
#include "stages/decode/per_record_decoder.hpp"

namespace untwist {
namespace {

/// Lines enough to tell where a key starts again, even if some are a multiple of it long.
constexpr std::size_t kSampledMessages = 8;

InputDiagnostic doubt_error(const Candidate& best) {
  return {Severity::input_error, best.doubt.line, doubt(best)};
}

/// Says what the sample gave, in place of any plaintext: the list, or that the crib left nothing.
class Listing final : public Decoder {
 public:
  explicit Listing(std::vector<Candidate> candidates) : candidates_(std::move(candidates)) {}

  void decode(const LineRange& /*range*/, Results& results) override {
    if (std::exchange(listed_, true)) return;
    results.muted = false;  // The list is of the whole input.
    list_candidates(candidates_, 0, results);
    if (candidates_.empty()) {
      results.withheld = true;
      results.report({Severity::input_error, 0,
                      "no key was found that gives the crib within the first 4 KiB"});
    } else if (candidates_[0].is_doubtful()) {
      results.report(doubt_error(candidates_[0]));
    }
  }

  InputState state() const override { return listed_ ? InputState::over : InputState::reading; }

 private:
  std::vector<Candidate> candidates_;
  bool listed_ = false;
};

/// Decodes with the key that was found, and first says which that is.
class OneKey final : public RecordDecoder {
 public:
  OneKey(Settings settings, std::vector<InputDiagnostic> announcement,
         std::optional<KeyChangeDetector> detector)
      : RecordDecoder(std::move(settings)), announcement_(std::move(announcement)) {
    set_detector(std::move(detector));
  }

  void decode(const LineRange& lines, Results& results) override {
    for (InputDiagnostic& diagnostic : std::exchange(announcement_, {}))
      results.report(std::move(diagnostic));
    RecordDecoder::decode(lines, results);
  }

 private:
  std::vector<InputDiagnostic> announcement_;
};

/// The same where a later message may tell more of the key. So the command is known only at the
/// end.
class RefinedKey final : public PerRecordDecoder {
 public:
  RefinedKey(Candidate best, std::string_view sample, CrackSetting setting,
             std::vector<InputDiagnostic> announcement, std::optional<KeyChangeDetector> detector)
      : PerRecordDecoder(setting.field_selector),
        best_(std::move(best)),
        setting_(std::move(setting)),
        announcement_(std::move(announcement)),
        detector_(std::move(detector)),
        inner_(setting_.under(best_)),
        refinement_(best_.refinement(sample)) {}

  void decode(const LineRange& range, Results& results) override {
    if (!std::exchange(announced_, true)) results.closing_diagnostics = announcement_;
    if (detector_) detector_->enter(range);
    PerRecordDecoder::decode(range, results);
  }

  void finish(std::uint64_t last_line, Results& results) override {
    PerRecordDecoder::finish(last_line, results);
    if (detector_) detector_->finish(results);
  }

  std::unique_ptr<Decoder> split(const LineRange& range, const Tally& tally) override {
    if (framer_->is_within_record()) return nullptr;
    bool open = false;
    for_each_batch(std::get<Lines>(range), *selector_->framer(), *selector_, nullptr,
                   [&](Batch& batch) {
                     for (const Message& message : batch.messages()) open |= is_open(message);
                   });
    std::unique_ptr<Framer> framer = open ? nullptr : framer_->split(range, tally.count);
    if (!framer) return nullptr;
    auto before = std::make_unique<RecordDecoder>(setting_.under(best_), std::move(framer));
    before->set_detector(detector_);
    if (detector_) detector_->enter(range);
    return before;
  }

 private:
  bool is_open(const Message& message) const { return refinement_->is_open(trim(message.text)); }

  void take(const Record& record, std::span<const Message> messages, Results& results) override {
    for (const Message& message : messages) {
      if (is_open(message)) settle(trim(message.text), record.line, results);
    }
    if (detector_) inner_.set_detector(detector_->at(record));
    pass(record, inner_, results);
  }

  void settle(std::string_view message, std::uint64_t line, Results& results) {
    const auto [key, doubt] = refinement_->settle(message);
    if (!key) return;
    if (!doubt.empty())
      results.report({Severity::record_error, line, "doubtful: " + std::string(doubt)});
    best_.key = key;
    inner_ = RecordDecoder(setting_.under(best_));
    announcement_[0] = decode_command(best_, setting_.fields);
    results.closing_diagnostics = announcement_;
  }

  Candidate best_;
  CrackSetting setting_;
  std::vector<InputDiagnostic> announcement_;  ///< The command comes first.
  std::optional<KeyChangeDetector> detector_;
  RecordDecoder inner_;
  std::unique_ptr<Refinement> refinement_;
  bool announced_ = false;
};

/// Makes the decoder for a sample. On a live input it may be asked again as the sample grows.
class Chooser {
 public:
  Chooser(CrackSetting setting, const Executor& executor)
      : setting_(std::move(setting)), executor_(&executor) {}

  std::unique_ptr<Decoder> operator()(std::string_view sample, SampleStage stage) {
    const Cracker& cracker = *setting_.cracker;
    if (stage == SampleStage::first) {
      auto found = cracker.at_a_glance(sample, *executor_);
      return found ? answer(std::move(*found), sample, stage) : nullptr;
    }
    std::vector<Candidate> found = cracker(sample, *executor_);
    if (stage != SampleStage::final && !can_start_on(found)) return nullptr;
    return answer(std::move(found), sample, stage);
  }

 private:
  // A message of many lines may not be whole yet.
  bool can_start_on(const std::vector<Candidate>& found) const {
    const auto by_lines = [](const Step& step) { return step.key->unit == Unit::line; };
    return !found.empty() && (interim_ || !found[0].is_doubtful()) &&
           std::ranges::all_of(found[0].steps(), by_lines);
  }

  std::unique_ptr<Decoder> answer(std::vector<Candidate> found, std::string_view sample,
                                  SampleStage stage) {
    const std::size_t title_lines = found.empty() ? 0 : found[0].title_lines;
    for (Candidate& candidate : found) count_from_top(candidate);
    if (setting_.listing || found.empty()) return std::make_unique<Listing>(std::move(found));

    const std::string_view title = first_lines(sample, title_lines);
    auto body = std::make_shared<std::unique_ptr<Decoder>>(
        with_key(found[0], title, sample.substr(title.size()), stage));
    if (title_lines == 0) return std::move(*body);
    return with_header_reader(
               {{.header = found[0].title_lines}, Direction::decode, false, setting_.kernels},
               [body](const auto& /*field_selector*/, const Executor&) { return std::move(*body); })
        .make(*executor_);
  }

  /// The sample's lines are the input's only if its messages are.
  void count_from_top(Candidate& candidate) const {
    if (candidate.title_lines > 0) candidate.title_lines += setting_.fields.header;
    if (candidate.doubt.line > 0) candidate.doubt.line += setting_.fields.header;
    if (setting_.field_selector) candidate.doubt.line = 0;
  }

  std::unique_ptr<Decoder> with_key(const Candidate& best, std::string_view title,
                                    std::string_view sample, SampleStage stage) {
    const bool lasts = stage != SampleStage::interim;
    std::vector<InputDiagnostic> diagnostics{decode_command(best, setting_.fields)};
    if (lasts && best.is_doubtful()) diagnostics.push_back(doubt_error(best));
    const std::string plaintext = (std::string(title) + best.plaintext).substr(0, kCrackSample);
    if (interim_ && !plaintext.starts_with(interim_->plaintext))
      diagnostics.push_back({Severity::input_error, 0,
                             "later lines show that the first ones were decoded with a wrong key"});
    std::optional<KeyChangeDetector> detector;
    if (lasts && !best.is_doubtful())
      detector.emplace(key_verifier(setting_.cracker, best, executor_->stop));
    if (lasts && best.refinement)
      return std::make_unique<RefinedKey>(best, sample, setting_, std::move(diagnostics),
                                          std::move(detector));

    const bool is_said = interim_ && interim_->command == cipher_and_key(best);
    interim_ = {plaintext, cipher_and_key(best)};
    if (is_said) diagnostics.erase(diagnostics.begin());
    if (lasts && !best.is_doubtful() && !best.unsettled.empty())
      diagnostics.insert(diagnostics.begin(), {Severity::warning, 0, best.unsettled});
    return std::make_unique<OneKey>(setting_.under(best, lasts), std::move(diagnostics),
                                    std::move(detector));
  }

  struct Answer {
    std::string plaintext;
    std::string command;
  };

  CrackSetting setting_;
  const Executor* executor_;
  std::optional<Answer> interim_;  ///< The last that was given.
};

}  // namespace

std::unique_ptr<Decoder> key_per_input(CrackSetting setting, const Executor& executor) {
  std::shared_ptr<const FieldSelector> field_selector = setting.field_selector;
  const SampleSize size{kCrackSample, kSampledMessages, field_selector ? 0 : kWideSample};
  return sampling(size, Chooser(std::move(setting), executor), std::move(field_selector));
}

}  // namespace untwist
