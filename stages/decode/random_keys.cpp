#include "stages/decode/random_keys.hpp"

#include <utility>

#include "core/error.hpp"
#include "core/recipe/accent_check.hpp"
#include "stages/decode/key_mismatch_check.hpp"
#include "stages/select/ranges.hpp"
#include "stages/split/contest/contest_format.hpp"

namespace untwist {
namespace {

struct RandomKeySettings {
  std::shared_ptr<const KeyTemplate> keys;
  std::uint64_t seed;
  Range word_lengths;
  Key representative;
  /// Null unless the cipher has a contest format that stores a key in each record.
  const ContestFormat* contest;
  const Kernels* kernels;
};

class RandomKeyEncoder final : public Decoder {
 public:
  RandomKeyEncoder(std::shared_ptr<const RandomKeySettings> settings, bool is_checked)
      : settings_(std::move(settings)),
        key_cache_(settings_->keys),
        check_(is_checked, *settings_->kernels) {}

  void decode(const LineRange& range, Results& results) override {
    const auto& lines = std::get<Lines>(range);
    for (std::size_t i = 0; i < lines.size() && !results.halted; ++i) {
      Message message{settings_->keys->cipher->trims_blanks ? trim(lines[i]) : lines[i]};
      if (settings_->contest == nullptr || !is_blank(lines[i]))
        encode({lines[i], lines.number(i)}, message, results);
      check_.observe_record(settings_->representative, {&message, 1}, results);
    }
  }

  void finish(std::uint64_t last_line, Results& results) override {
    check_.conclude(results);
    const ContestFormat* contest = settings_->contest;
    if (contest == nullptr || contest->last_line.empty() || last_line == 0 ||
        results.wants_labels())
      return;
    const std::uint64_t records = results.records;
    results.add(contest->last_line, last_line);
    results.records = records;
  }

  std::unique_ptr<Decoder> split(const LineRange& /*range*/, const Tally& /*tally*/) override {
    return check_.is_done() ? std::make_unique<RandomKeyEncoder>(settings_, false) : nullptr;
  }

 private:
  std::string draw(Random& random, std::size_t message_length) const {
    const auto [shortest, longest] = settings_->word_lengths;
    const std::size_t word_length = shortest + random.below(longest - shortest + 1);
    const KeyTemplate& keys = *settings_->keys;
    return keys.cipher->random_key({random, keys.options, message_length, word_length});
  }

  void encode(const Record& record, Message& message, Results& results) {
    const ContestFormat* contest = settings_->contest;
    Random random(settings_->seed, record.line);
    std::string key;
    std::string_view ciphertext;
    // Draw again if the ciphertext is blank, because a blank message is ambiguous in a contest
    // input.
    do {
      key = draw(random, message.text.size());
      const Transform& encryption = *key_cache_.find(key).transform;
      CipherState start;
      results.scratch.resize(0);
      const bool is_exact = settings_->keys->options.accents == Accents::apart;
      if (!encryption.apply({{&message, 1}, false, settings_->kernels, false, !is_exact}, start,
                            results.scratch))
        return results.reject(record.text, record.line, encryption.why_bad(message));
      ciphertext = results.scratch.view().substr(0, message.result_size);
    } while (contest != nullptr && is_blank(ciphertext));

    add(record, std::move(key), ciphertext, random, results);
    if (auto accent = find_composing_accent(settings_->representative, ciphertext))
      results.report_irreversible(record.text, record.line, std::move(accent->cause));
  }

  void add(const Record& record, std::string key, std::string_view ciphertext, Random& random,
           Results& results) {
    const ContestFormat* contest = settings_->contest;
    results.set_label({key});
    if (results.wants_labels()) return results.add(ciphertext, record.line);
    record_.resize(0);
    if (contest != nullptr) {
      contest->append_record(key, ciphertext, random, record_);
    } else {
      record_.append(key += '\t');
      record_.append(ciphertext);
    }
    results.add(record_.view(), record.line);
  }

  std::shared_ptr<const RandomKeySettings> settings_;
  KeyCache key_cache_;
  KeyMismatchCheck check_;
  Buffer record_;
};

Range word_lengths(const Cipher& cipher, const std::optional<std::string>& option) {
  constexpr std::size_t kLongestWord = 1 << 20;
  if (!option) return {3, 12};
  if (!cipher.key_is_word)
    throw Failure("{} applies only to keys that are words, and the key of {} is {}",
                  option_ref("key-length"), cipher.name, cipher.key_form);
  return parse_key_length(*option, kLongestWord);
}

}  // namespace

BodyDecoderFactory random_key_decoders(const KeyTemplate& keys, const RandomKeyOptions& options,
                                       const Kernels& kernels) {
  const Range lengths = word_lengths(*keys.cipher, options.key_length);
  const ContestFormat* contest = contest_format_of(*keys.cipher);
  if (contest != nullptr && contest->append_record == nullptr) contest = nullptr;
  const auto settings = std::make_shared<const RandomKeySettings>(
      RandomKeySettings{std::make_shared<KeyTemplate>(keys), options.seed.value_or(0), lengths,
                        keys.representative(lengths.first), contest, &kernels});
  return [settings](const auto& /*field_selector*/, const Executor& /*executor*/) {
    return std::make_unique<RandomKeyEncoder>(settings, true);
  };
}

}  // namespace untwist
