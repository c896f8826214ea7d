#include "stages/text/cracking.hpp"

#include <algorithm>

#include "core/error.hpp"
#include "core/search/cracker.hpp"
#include "stages/text/candidates.hpp"
#include "stages/text/each_record.hpp"
#include "stages/text/parts/heading.hpp"
#include "stages/text/sampling.hpp"

namespace untwist {
namespace {

/// How one input is to be read and answered, whatever its key.
struct Setting {
  std::shared_ptr<const Picker> picker;
  std::string part_options;  ///< As typed.
  bool listing;
  const Kernels* kernels;

  RecordDecoder::Settings under(const Candidate& candidate, bool watched = false) const {
    RecordDecoder::Settings settings =
        line_form(*candidate.cipher, candidate.key, picker, *kernels);
    settings.label = label_of(candidate);
    settings.watched = watched;
    return settings;
  }

  std::vector<Note> announcement(const Candidate& best) const {
    std::vector notes{decode_command(best, part_options)};
    if (best.is_doubtful()) notes.push_back({Severity::verdict, 0, doubt(best)});
    return notes;
  }
};

/// Every record has a key of its own.
class EachLine final : public EachRecord {
 public:
  EachLine(std::shared_ptr<const Cracker> cracker, std::shared_ptr<const Key> known,
           Helpers helpers, Setting setting, bool watched)
      : EachRecord(setting.picker),
        cracker_(std::move(cracker)),
        known_(std::move(known)),
        watch_(watched, *setting.kernels),
        helpers_(std::move(helpers)),
        setting_(std::move(setting)) {}

  void finish(std::uint64_t last_line, Results& results) override {
    EachRecord::finish(last_line, results);
    watch_.conclude(results);
  }

  std::unique_ptr<Decoder> split(const Passage& passage, std::uint64_t tally) override {
    std::unique_ptr<Framer> framer = watch_.is_done() ? framer_->split(passage, tally) : nullptr;
    if (!framer) return nullptr;
    auto before = std::make_unique<EachLine>(cracker_, known_, helpers_, setting_, false);
    before->framer_ = std::move(framer);
    return before;
  }

 private:
  void take(const Record& record, std::span<const Message> messages, Results& results) override {
    if (results.muted) return;
    results.listing = setting_.listing;
    std::string text;
    for (const Message& message : messages) append_to_sample(text, message.text);
    if (text.find_first_not_of(" \t\n") < text.size()) {
      text.pop_back();
      crack(record, text, results);
    } else if (messages.empty()) {
      RecordDecoder keyless({.kernels = setting_.kernels, .selector = selector_, .watched = false});
      pass(record, keyless, results);
    } else {
      results.set_label({});
      results.add_whole(with_end(record.text), record.line);
    }
    watch_.see_record(*known_, messages, results);
  }

  void crack(const Record& record, std::string_view text, Results& results) const {
    const std::vector<Candidate> candidates = (*cracker_)(text, helpers_);
    if (candidates.empty()) {
      constexpr const char* kCause = "no key was found that gives the crib";
      return setting_.picker ? results.reject_whole(with_end(record.text), record.line, kCause)
                             : results.reject(record.text, record.line, kCause);
    }
    const std::uint64_t bad_before = results.bad_records;
    if (setting_.listing) {
      list_candidates(candidates, record.line, results);
    } else {
      RecordDecoder decoder(setting_.under(candidates[0]));
      pass(record, decoder, results);
    }
    if (candidates[0].is_doubtful() && results.bad_records == bad_before)
      results.note({Severity::finding, record.line, doubt(candidates[0])});
  }

  std::shared_ptr<const Cracker> cracker_;
  std::shared_ptr<const Key> known_;  ///< What all keys share: at most an alphabet.
  Watch watch_;
  Helpers helpers_;
  Setting setting_;
};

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
      results.note({Severity::verdict, 0, doubt(candidates_[0])});
    }
  }

  std::unique_ptr<Decoder> split(const Passage& /*passage*/, std::uint64_t /*tally*/) override {
    return nullptr;
  }

  InputState state() const override { return listed_ ? InputState::over : InputState::reading; }

 private:
  std::vector<Candidate> candidates_;
  bool listed_ = false;
};

/// Decodes a whole input with the key that its sample gave.
class OneKey final : public Decoder {
 public:
  OneKey(const Candidate& best, const Setting& setting)
      : announcement_(setting.announcement(best)), inner_(setting.under(best, true)) {}

  void decode(const Passage& lines, Results& results) override {
    for (Note& note : std::exchange(announcement_, {})) results.note(std::move(note));
    inner_.decode(lines, results);
  }

  void finish_crlf(Results& results) override { inner_.finish_crlf(results); }
  void finish(std::uint64_t last_line, Results& results) override {
    inner_.finish(last_line, results);
  }

  bool needs_each_line() const override { return inner_.needs_each_line(); }
  std::uint64_t tally(const Passage& lines) const override { return inner_.tally(lines); }
  std::unique_ptr<Decoder> split(const Passage& lines, std::uint64_t tally) override {
    return inner_.split(lines, tally);
  }
  InputState state() const override { return inner_.state(); }

 private:
  std::vector<Note> announcement_;
  RecordDecoder inner_;
};

/// The same where a later message may tell more of the key. So the command is known only at the
/// end.
class RefinedKey final : public EachRecord {
 public:
  RefinedKey(Candidate best, std::string_view sample, Setting setting)
      : EachRecord(setting.picker),
        best_(std::move(best)),
        setting_(std::move(setting)),
        inner_(setting_.under(best_)),
        refinement_(best_.refinement(sample)) {}

  void decode(const Passage& passage, Results& results) override {
    if (!std::exchange(announced_, true)) results.last_words = setting_.announcement(best_);
    EachRecord::decode(passage, results);
  }

  std::unique_ptr<Decoder> split(const Passage& passage, std::uint64_t tally) override {
    if (framer_->is_within_record()) return nullptr;
    bool open = false;
    for_each_batch(std::get<Lines>(passage), *selector_->framer(), *selector_, nullptr,
                   [&](Batch& batch) {
                     for (const Message& message : batch.messages()) open |= is_open(message);
                   });
    std::unique_ptr<Framer> framer = open ? nullptr : framer_->split(passage, tally);
    if (!framer) return nullptr;
    return std::make_unique<RecordDecoder>(setting_.under(best_), std::move(framer));
  }

 private:
  bool is_open(const Message& message) const { return refinement_->is_open(trim(message.text)); }

  void take(const Record& record, std::span<const Message> messages, Results& results) override {
    for (const Message& message : messages) {
      if (is_open(message)) settle(trim(message.text), record.line, results);
    }
    pass(record, inner_, results);
  }

  void settle(std::string_view message, std::uint64_t line, Results& results) {
    const auto [key, doubt] = refinement_->settle(message);
    if (!key) return;
    if (!doubt.empty()) results.note({Severity::finding, line, "doubtful: " + std::string(doubt)});
    best_.key = key;
    inner_ = RecordDecoder(setting_.under(best_));
    results.last_words = setting_.announcement(best_);
  }

  Candidate best_;
  Setting setting_;
  RecordDecoder inner_;
  std::unique_ptr<Refinement> refinement_;
  bool announced_ = false;
};

std::unique_ptr<Decoder> decoder_with(std::vector<Candidate> found, std::string_view sample,
                                      const Setting& setting) {
  if (setting.listing || found.empty()) return std::make_unique<Listing>(std::move(found));
  if (found[0].refinement) return std::make_unique<RefinedKey>(found[0], sample, setting);
  return std::make_unique<OneKey>(found[0], setting);
}

}  // namespace

DecoderFactory cracking(const CipherOptions& cipher, const CrackOptions& options,
                        const Kernels& kernels) {
  cipher.parts.check();
  if (cipher.parts.key_field)
    throw Failure("crack looks for the key; with a --key-field, use 'untwist decode'");
  const SearchOptions search{.known = cipher.key,
                             .crib = options.crib,
                             .max_key_length = options.max_key_length,
                             .wanted = options.top.value_or(1),
                             .usually_restarts = cipher.parts.picks()};
  const auto cracker = std::make_shared<const Cracker>(cipher.cipher, search, english(), kernels);
  const auto known = std::make_shared<Key>();
  if (cipher.key.alphabet) known->alphabet = cipher.key.symbols();
  const bool listing = options.top.has_value();
  const MakeBody body = [=, &kernels, typed = cipher.parts.typed(), per_line = options.per_line](
                            const std::shared_ptr<const Picker>& picker,
                            const Helpers& helpers) -> std::unique_ptr<Decoder> {
    const Setting setting{picker, typed, listing, &kernels};
    // The lines keep all threads busy, so their searches need no help.
    if (per_line) {
      return std::make_unique<EachLine>(cracker, known, Helpers{.stop = helpers.stop}, setting,
                                        known->alphabet.has_value());
    }
    const auto choose = [cracker, setting, &helpers](std::string_view sample) {
      return decoder_with((*cracker)(sample, helpers), sample, setting);
    };
    return sampling(kCrackSample, choose, picker);
  };
  DecoderFactory decoders =
      under_heading({cipher.parts, Direction::decode, false, &kernels}, listing, body);
  decoders.warnings = cipher.key.warnings();
  return decoders;
}

}  // namespace untwist
