#include "stages/decode/random_keys.hpp"

#include <utility>

#include "core/error.hpp"
#include "stages/decode/watch.hpp"
#include "stages/select/ranges.hpp"
#include "stages/split/contest/document.hpp"

namespace untwist {
namespace {

struct Lottery {
  std::shared_ptr<const KeyTemplate> keys;
  std::uint64_t seed;
  Range word_lengths;
  Key specimen;
  const Document* document;  ///< Null unless the cipher has one with a key in each record.
  const Kernels* kernels;
};

class RandomKeys final : public Decoder {
 public:
  RandomKeys(std::shared_ptr<const Lottery> lottery, bool watched)
      : lottery_(std::move(lottery)), ring_(lottery_->keys), watch_(watched, *lottery_->kernels) {}

  void decode(const Passage& passage, Results& results) override {
    const auto& lines = std::get<Lines>(passage);
    for (std::size_t i = 0; i < lines.size() && !results.halted; ++i) {
      Message message{lottery_->keys->cipher->trims_blanks ? trim(lines[i]) : lines[i]};
      if (lottery_->document == nullptr || !is_blank(lines[i]))
        encode({lines[i], lines.number(i)}, message, results);
      watch_.see_record(lottery_->specimen, {&message, 1}, results);
    }
  }

  void finish(std::uint64_t last_line, Results& results) override {
    watch_.conclude(results);
    const Document* document = lottery_->document;
    if (document == nullptr || document->last_line.empty() || last_line == 0 ||
        results.wants_labels())
      return;
    const std::uint64_t records = results.records;
    results.add(document->last_line, last_line);
    results.records = records;
  }

  std::unique_ptr<Decoder> split(const Passage& /*passage*/, const Tally& /*tally*/) override {
    return watch_.is_done() ? std::make_unique<RandomKeys>(lottery_, false) : nullptr;
  }

 private:
  std::string draw(Random& random, std::size_t message_length) const {
    const auto [shortest, longest] = lottery_->word_lengths;
    const std::size_t word_length = shortest + random.below(longest - shortest + 1);
    const KeyTemplate& keys = *lottery_->keys;
    return keys.cipher->random_key({random, keys.options, message_length, word_length});
  }

  void encode(const Record& record, Message& message, Results& results) {
    const Document* document = lottery_->document;
    Random random(lottery_->seed, record.line);
    std::string key;
    std::string_view ciphertext;
    // A document's reader would be in doubt about a blank message.
    do {
      key = draw(random, message.text.size());
      const Transform& encryption = *ring_.find(key).transform;
      Carry start;
      results.scratch.resize(0);
      if (!encryption.apply({{&message, 1}, false, lottery_->kernels}, start, results.scratch))
        return results.reject(record.text, record.line, encryption.why_bad(message));
      ciphertext = results.scratch.view().substr(0, message.result_size);
    } while (document != nullptr && is_blank(ciphertext));

    results.set_label({key});
    if (results.wants_labels()) return results.add(ciphertext, record.line);
    record_.resize(0);
    if (document != nullptr) {
      document->append_record(key, ciphertext, random, record_);
    } else {
      record_.append(key += '\t');
      record_.append(ciphertext);
    }
    results.add(record_.view(), record.line);
  }

  std::shared_ptr<const Lottery> lottery_;
  KeyRing ring_;
  Watch watch_;
  Buffer record_;
};

Range word_lengths(const Cipher& cipher, const std::optional<std::string>& option) {
  constexpr std::size_t kLongestWord = 1 << 20;
  if (!option) return {3, 12};
  if (!cipher.draws_words)
    throw Failure("--key-length is for keys that are words, and {} takes {}", cipher.name,
                  cipher.key_form);
  return parse_key_length(*option, kLongestWord);
}

}  // namespace

MakeBody under_random_keys(const KeyTemplate& keys, const RandomKeyOptions& options,
                           const Kernels& kernels) {
  const Range lengths = word_lengths(*keys.cipher, options.key_length);
  const Document* document = document_of(*keys.cipher);
  if (document != nullptr && document->append_record == nullptr) document = nullptr;
  const auto lottery = std::make_shared<const Lottery>(
      Lottery{std::make_shared<KeyTemplate>(keys), options.seed.value_or(0), lengths,
              keys.specimen(lengths.first), document, &kernels});
  return [lottery](const auto& /*picker*/, const Helpers& /*helpers*/) {
    return std::make_unique<RandomKeys>(lottery, true);
  };
}

}  // namespace untwist
