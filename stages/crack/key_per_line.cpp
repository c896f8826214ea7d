#include "stages/crack/key_per_line.hpp"

#include <string>
#include <utility>
#include <vector>

#include "stages/crack/candidates.hpp"
#include "stages/crack/sampling.hpp"
#include "stages/decode/key_mismatch_check.hpp"
#include "stages/decode/per_record_decoder.hpp"

namespace untwist {
namespace {

class KeyPerLineDecoder final : public PerRecordDecoder {
 public:
  KeyPerLineDecoder(std::shared_ptr<const LineSetting> setting, bool is_checked)
      : PerRecordDecoder(setting->field_selector),
        setting_(std::move(setting)),
        check_(is_checked, *setting_->kernels) {}

  void finish(std::uint64_t last_line, Results& results) override {
    PerRecordDecoder::finish(last_line, results);
    check_.conclude(results);
  }

  std::unique_ptr<Decoder> split(const LineRange& range, const Tally& tally) override {
    std::unique_ptr<Framer> framer =
        check_.is_done() ? framer_->split(range, tally.count) : nullptr;
    if (!framer) return nullptr;
    auto before = std::make_unique<KeyPerLineDecoder>(setting_, false);
    before->framer_ = std::move(framer);
    return before;
  }

 private:
  void take(const Record& record, std::span<const Message> messages, Results& results) override {
    if (results.muted) return;
    text_.clear();
    for (const Message& message : messages) append_to_sample(text_, message.text);
    if (text_.find_first_not_of(" \t\n") < text_.size()) {
      text_.pop_back();
      crack(record, text_, results);
    } else if (messages.empty()) {
      RecordDecoder keyless(setting_->copying());
      pass(record, keyless, results);
    } else {
      results.set_label({});
      results.add_verbatim(with_end(record.text), record.line);
    }
    check_.observe_record(setting_->known, messages, results);
  }

  void crack(const Record& record, std::string_view text, Results& results) const {
    const std::vector<Solution> solutions = setting_->cracker->crack(text, setting_->executor);
    if (solutions.empty())
      return refuse(record, "no key was found whose plaintext contains the crib", results);
    const Solution& best = solutions[0];
    if (best.is_doubtful() && setting_->keeps_doubtful) return refuse(record, doubt(best), results);
    if (setting_->reports_each_key) results.report(setting_->result_of(best));
    const std::uint64_t bad_before = results.bad_records;
    if (setting_->listing) {
      list_candidates(solutions, *setting_, record.line, results);
    } else if (!setting_->field_selector && !best.is_in_flag && !setting_->restores_spaces &&
               best.steps.size() == 1 && best.steps[0].key->transform->can_join_messages() &&
               text.size() <= kCrackSample && best.plaintext.size() < kCrackSample) {
      // The search has already decoded the whole text, and this kind of key never rejects a line.
      if (results.wants_labels())
        results.set_label({best.steps[0].key->options.key_text(), setting_->result_of(best).get()});
      results.add(best.plaintext, record.line);
    } else {
      RecordDecoder decoder(setting_->decoding(best));
      pass(record, decoder, results);
    }
    if (best.is_doubtful() && results.bad_records == bad_before)
      results.report({Severity::record_error, record.line, doubt(best)});
  }

  void refuse(const Record& record, std::string cause, Results& results) const {
    setting_->field_selector || setting_->keeps_doubtful
        ? results.reject_verbatim(with_end(record.text), record.line, std::move(cause))
        : results.reject(record.text, record.line, std::move(cause));
  }

  std::shared_ptr<const LineSetting> setting_;
  KeyMismatchCheck check_;
  std::string text_;  ///< The messages of the current record.
};

}  // namespace

std::unique_ptr<Decoder> key_per_line(LineSetting setting) {
  const bool is_checked = setting.known.alphabet.has_value();
  return std::make_unique<KeyPerLineDecoder>(
      std::make_shared<const LineSetting>(std::move(setting)), is_checked);
}

}  // namespace untwist
