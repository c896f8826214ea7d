#include "stages/crack/key_per_input.hpp"

#include <algorithm>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "stages/crack/key_check.hpp"
#include "stages/crack/sampling.hpp"
#include "stages/decode/each_record.hpp"
#include "stages/decode/heading.hpp"

namespace untwist {
namespace {

/// Lines enough to tell where a key starts again, even if some are a multiple of it long.
constexpr std::size_t kSampledMessages = 8;

Note verdict_on(const Candidate& best) { return {Severity::verdict, best.doubt.line, doubt(best)}; }

/// Says what the sample gave, in place of any plaintext: the list, or that the crib left nothing.
class Listing final : public Decoder {
 public:
  explicit Listing(std::vector<Candidate> candidates) : candidates_(std::move(candidates)) {}

  void decode(const Passage& /*passage*/, Results& results) override {
    if (std::exchange(listed_, true)) return;
    results.muted = false;  // The list is of the whole input.
    list_candidates(candidates_, 0, results);
    if (candidates_.empty()) {
      results.withheld = true;
      results.note(
          {Severity::verdict, 0, "no key was found that gives the crib within the first 4 KiB"});
    } else if (candidates_[0].is_doubtful()) {
      results.note(verdict_on(candidates_[0]));
    }
  }

  std::unique_ptr<Decoder> split(const Passage& /*passage*/, const Tally& /*tally*/) override {
    return nullptr;
  }

  InputState state() const override { return listed_ ? InputState::over : InputState::reading; }

 private:
  std::vector<Candidate> candidates_;
  bool listed_ = false;
};

/// Decodes with the key that was found, and first says which that is.
class OneKey final : public RecordDecoder {
 public:
  OneKey(Settings settings, std::vector<Note> announcement, std::optional<Spotter> spotter)
      : RecordDecoder(std::move(settings)), announcement_(std::move(announcement)) {
    set_spotter(std::move(spotter));
  }

  void decode(const Passage& lines, Results& results) override {
    for (Note& note : std::exchange(announcement_, {})) results.note(std::move(note));
    RecordDecoder::decode(lines, results);
  }

 private:
  std::vector<Note> announcement_;
};

/// The same where a later message may tell more of the key. So the command is known only at the
/// end.
class RefinedKey final : public EachRecord {
 public:
  RefinedKey(Candidate best, std::string_view sample, CrackSetting setting,
             std::vector<Note> announcement, std::optional<Spotter> spotter)
      : EachRecord(setting.picker),
        best_(std::move(best)),
        setting_(std::move(setting)),
        announcement_(std::move(announcement)),
        spotter_(std::move(spotter)),
        inner_(setting_.under(best_)),
        refinement_(best_.refinement(sample)) {}

  void decode(const Passage& passage, Results& results) override {
    if (!std::exchange(announced_, true)) results.last_words = announcement_;
    if (spotter_) spotter_->enter(passage);
    EachRecord::decode(passage, results);
  }

  void finish_crlf(Results& results) override {
    if (spotter_) spotter_->finish_crlf();
    EachRecord::finish_crlf(results);
  }

  void finish(std::uint64_t last_line, Results& results) override {
    EachRecord::finish(last_line, results);
    if (spotter_) spotter_->finish(results);
  }

  std::unique_ptr<Decoder> split(const Passage& passage, const Tally& tally) override {
    if (framer_->is_within_record()) return nullptr;
    bool open = false;
    for_each_batch(std::get<Lines>(passage), *selector_->framer(), *selector_, nullptr,
                   [&](Batch& batch) {
                     for (const Message& message : batch.messages()) open |= is_open(message);
                   });
    std::unique_ptr<Framer> framer = open ? nullptr : framer_->split(passage, tally.count);
    if (!framer) return nullptr;
    auto before = std::make_unique<RecordDecoder>(setting_.under(best_), std::move(framer));
    before->set_spotter(spotter_);
    if (spotter_) spotter_->enter(passage);
    return before;
  }

 private:
  bool is_open(const Message& message) const { return refinement_->is_open(trim(message.text)); }

  void take(const Record& record, std::span<const Message> messages, Results& results) override {
    for (const Message& message : messages) {
      if (is_open(message)) settle(trim(message.text), record.line, results);
    }
    if (spotter_) inner_.set_spotter(spotter_->at(record));
    pass(record, inner_, results);
  }

  void settle(std::string_view message, std::uint64_t line, Results& results) {
    const auto [key, doubt] = refinement_->settle(message);
    if (!key) return;
    if (!doubt.empty()) results.note({Severity::finding, line, "doubtful: " + std::string(doubt)});
    best_.key = key;
    inner_ = RecordDecoder(setting_.under(best_));
    announcement_[0] = decode_command(best_, setting_.parts);
    results.last_words = announcement_;
  }

  Candidate best_;
  CrackSetting setting_;
  std::vector<Note> announcement_;  ///< The command comes first.
  std::optional<Spotter> spotter_;
  RecordDecoder inner_;
  std::unique_ptr<Refinement> refinement_;
  bool announced_ = false;
};

/// Makes the decoder for a sample. On a live input it may be asked again as the sample grows.
class Chooser {
 public:
  Chooser(CrackSetting setting, const Helpers& helpers)
      : setting_(std::move(setting)), helpers_(&helpers) {}

  std::unique_ptr<Decoder> operator()(std::string_view sample, Occasion occasion) {
    const Cracker& cracker = *setting_.cracker;
    if (occasion == Occasion::first) {
      auto found = cracker.at_a_glance(sample, *helpers_);
      return found ? answer(std::move(*found), sample, occasion) : nullptr;
    }
    std::vector<Candidate> found = cracker(sample, *helpers_);
    if (occasion != Occasion::final && !can_start_on(found)) return nullptr;
    return answer(std::move(found), sample, occasion);
  }

 private:
  // A message of many lines may not be whole yet.
  bool can_start_on(const std::vector<Candidate>& found) const {
    const auto by_lines = [](const Step& step) { return step.key->unit == Unit::line; };
    return !found.empty() && (interim_ || !found[0].is_doubtful()) &&
           std::ranges::all_of(found[0].steps(), by_lines);
  }

  std::unique_ptr<Decoder> answer(std::vector<Candidate> found, std::string_view sample,
                                  Occasion occasion) {
    const std::size_t title_lines = found.empty() ? 0 : found[0].title_lines;
    for (Candidate& candidate : found) count_from_top(candidate);
    if (setting_.listing || found.empty()) return std::make_unique<Listing>(std::move(found));

    const std::string_view title = first_lines(sample, title_lines);
    auto body = std::make_shared<std::unique_ptr<Decoder>>(
        with_key(found[0], title, sample.substr(title.size()), occasion));
    if (title_lines == 0) return std::move(*body);
    return under_heading(
               {{.header = found[0].title_lines}, Direction::decode, false, setting_.kernels},
               [body](const auto& /*picker*/, const Helpers&) { return std::move(*body); })
        .make(*helpers_);
  }

  /// The sample's lines are the input's only if its messages are.
  void count_from_top(Candidate& candidate) const {
    if (candidate.title_lines > 0) candidate.title_lines += setting_.parts.header;
    if (candidate.doubt.line > 0) candidate.doubt.line += setting_.parts.header;
    if (setting_.picker) candidate.doubt.line = 0;
  }

  std::unique_ptr<Decoder> with_key(const Candidate& best, std::string_view title,
                                    std::string_view sample, Occasion occasion) {
    const bool lasts = occasion != Occasion::interim;
    std::vector<Note> notes{decode_command(best, setting_.parts)};
    if (lasts && best.is_doubtful()) notes.push_back(verdict_on(best));
    const std::string plaintext = (std::string(title) + best.plaintext).substr(0, kCrackSample);
    if (interim_ && !plaintext.starts_with(interim_->plaintext))
      notes.push_back({Severity::verdict, 0,
                       "later lines show that the first ones were decoded with a wrong key"});
    std::optional<Spotter> spotter;
    if (lasts && !best.is_doubtful())
      spotter.emplace(key_check(setting_.cracker, best, helpers_->stop));
    if (lasts && best.refinement)
      return std::make_unique<RefinedKey>(best, sample, setting_, std::move(notes),
                                          std::move(spotter));

    const bool is_said = interim_ && interim_->command == cipher_and_key(best);
    interim_ = {plaintext, cipher_and_key(best)};
    if (is_said) notes.erase(notes.begin());
    if (lasts && !best.is_doubtful() && !best.unsettled.empty())
      notes.insert(notes.begin(), {Severity::warning, 0, best.unsettled});
    return std::make_unique<OneKey>(setting_.under(best, lasts), std::move(notes),
                                    std::move(spotter));
  }

  struct Answer {
    std::string plaintext;
    std::string command;
  };

  CrackSetting setting_;
  const Helpers* helpers_;
  std::optional<Answer> interim_;  ///< The last that was given.
};

}  // namespace

std::unique_ptr<Decoder> key_per_input(CrackSetting setting, const Helpers& helpers) {
  std::shared_ptr<const Picker> picker = setting.picker;
  const SampleSize size{kCrackSample, kSampledMessages, picker ? 0 : kWideSample};
  return sampling(size, Chooser(std::move(setting), helpers), std::move(picker));
}

}  // namespace untwist
