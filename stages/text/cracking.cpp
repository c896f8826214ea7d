#include "stages/text/cracking.hpp"

#include <array>

#include "core/search/cracker.hpp"
#include "stages/text/candidates.hpp"
#include "stages/text/record_decoder.hpp"
#include "stages/text/sampling.hpp"

namespace untwist {
namespace {

RecordDecoder decoder_for(const Candidate& candidate, const Kernels& kernels,
                          bool watched = false) {
  RecordDecoder::Settings settings = line_form(*candidate.cipher, candidate.key, nullptr, kernels);
  settings.label = label_of(candidate);
  settings.watched = watched;
  return RecordDecoder(std::move(settings));
}

std::vector<Note> announcement(const Candidate& best) {
  std::vector notes{decode_command(best)};
  if (best.is_doubtful()) notes.push_back({Severity::verdict, 0, doubt(best)});
  return notes;
}

/// Every line has a key of its own.
class EachLine final : public Decoder {
 public:
  EachLine(std::shared_ptr<const Cracker> cracker, std::shared_ptr<const Key> known,
           Helpers helpers, bool listing, const Kernels& kernels)
      : cracker_(std::move(cracker)),
        known_(std::move(known)),
        watch_(known_->alphabet.has_value(), kernels),
        helpers_(std::move(helpers)),
        listing_(listing),
        kernels_(&kernels) {}

  void decode(const Passage& passage, Results& results) override {
    const auto& lines = std::get<Lines>(passage);
    for (std::size_t i = 0; i < lines.size() && !results.halted && !results.muted; ++i) {
      if (!is_blank(lines[i])) {
        crack(lines.slice(i, i + 1), results);
      } else if (!listing_) {
        results.set_label({});
        results.add(lines[i], lines.number(i));
      }
      watch_.see(*known_, std::array{Message{lines[i]}}, results);
    }
  }

  void finish(std::uint64_t /*last_line*/, Results& results) override { watch_.conclude(results); }

  std::unique_ptr<Decoder> split(const Passage& /*passage*/, std::uint64_t /*tally*/) override {
    return watch_.is_done() ? std::make_unique<EachLine>(*this) : nullptr;
  }

 private:
  void crack(const Lines& line, Results& results) const {
    const std::vector<Candidate> candidates = (*cracker_)(line[0], helpers_);
    if (candidates.empty())
      return results.reject(line[0], line.first_number, "no key was found that gives the crib");
    const std::uint64_t bad_before = results.bad_records;
    if (listing_) {
      list_candidates(candidates, line.first_number, results);
    } else {
      decoder_for(candidates[0], *kernels_).decode(line, results);
    }
    if (candidates[0].is_doubtful() && results.bad_records == bad_before) {
      results.note({Severity::finding, line.first_number, doubt(candidates[0])});
    }
  }

  std::shared_ptr<const Cracker> cracker_;
  std::shared_ptr<const Key> known_;  ///< What all keys share: at most an alphabet.
  Watch watch_;
  Helpers helpers_;
  bool listing_;
  const Kernels* kernels_;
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
  OneKey(Candidate best, const Kernels& kernels)
      : best_(std::move(best)), inner_(decoder_for(best_, kernels, true)) {}

  void decode(const Passage& lines, Results& results) override {
    if (!std::exchange(announced_, true)) {
      for (Note& note : announcement(best_)) results.note(std::move(note));
    }
    inner_.decode(lines, results);
  }

  void finish(std::uint64_t last_line, Results& results) override {
    inner_.finish(last_line, results);
  }

  bool needs_each_line() const override { return inner_.needs_each_line(); }
  std::uint64_t tally(const Passage& lines) const override { return inner_.tally(lines); }
  std::unique_ptr<Decoder> split(const Passage& lines, std::uint64_t tally) override {
    return inner_.split(lines, tally);
  }

 private:
  Candidate best_;
  RecordDecoder inner_;
  bool announced_ = false;
};

/// The same where a later line may tell more of the key. So the command is known only at the end.
class RefinedKey final : public Decoder {
 public:
  RefinedKey(Candidate best, std::string_view sample, const Kernels& kernels)
      : best_(std::move(best)),
        kernels_(&kernels),
        inner_(decoder_for(best_, kernels)),
        refinement_(best_.refinement(sample)) {}

  void decode(const Passage& passage, Results& results) override {
    const auto& lines = std::get<Lines>(passage);
    if (!std::exchange(announced_, true)) results.last_words = announcement(best_);
    for (std::size_t i = 0; i < lines.size() && !results.halted; ++i) {
      if (is_open(lines[i])) settle(trim(lines[i]), lines.number(i), results);
      inner_.decode(lines.slice(i, i + 1), results);
    }
  }

  std::unique_ptr<Decoder> split(const Passage& passage, std::uint64_t tally) override {
    const auto& lines = std::get<Lines>(passage);
    for (std::size_t i = 0; i < lines.size(); ++i) {
      if (is_open(lines[i])) return nullptr;
    }
    return inner_.split(lines, tally);
  }

 private:
  bool is_open(std::string_view line) const { return refinement_->is_open(trim(line)); }

  void settle(std::string_view message, std::uint64_t line, Results& results) {
    const auto [key, doubt] = refinement_->settle(message);
    if (!key) return;
    if (!doubt.empty()) results.note({Severity::finding, line, "doubtful: " + std::string(doubt)});
    best_.key = key;
    inner_ = decoder_for(best_, *kernels_);
    results.last_words = announcement(best_);
  }

  Candidate best_;
  const Kernels* kernels_;
  RecordDecoder inner_;
  std::unique_ptr<Refinement> refinement_;
  bool announced_ = false;
};

std::unique_ptr<Decoder> decoder_with(std::vector<Candidate> found, bool listing,
                                      std::string_view sample, const Kernels& kernels) {
  if (listing || found.empty()) return std::make_unique<Listing>(std::move(found));
  if (found[0].refinement) return std::make_unique<RefinedKey>(found[0], sample, kernels);
  return std::make_unique<OneKey>(found[0], kernels);
}

}  // namespace

DecoderFactory cracking(const CipherOptions& cipher, const CrackOptions& options,
                        const Kernels& kernels) {
  const SearchOptions search{cipher.key, options.crib, options.max_key_length,
                             options.top.value_or(1)};
  const auto cracker = std::make_shared<const Cracker>(cipher.cipher, search, english(), kernels);
  const bool listing = options.top.has_value();
  if (options.per_line) {
    const auto known = std::make_shared<Key>();
    if (cipher.key.alphabet) known->alphabet = cipher.key.symbols();
    // The lines keep all threads busy, so their searches need no help.
    return {[=, &kernels](const Helpers& helpers) {
              return std::make_unique<EachLine>(cracker, known, Helpers{.stop = helpers.stop},
                                                listing, kernels);
            },
            cipher.key.warnings()};
  }
  return {[=, &kernels](const Helpers& helpers) {
            return sampling(kCrackSample, [=, &kernels, &helpers](std::string_view sample) {
              return decoder_with((*cracker)(sample, helpers), listing, sample, kernels);
            });
          },
          cipher.key.warnings()};
}

}  // namespace untwist
