#include "pipeline/corpus/corpus.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>

#include "core/ciphers/affine53.hpp"
#include "core/ciphers/twist.hpp"
#include "core/embedded.hpp"
#include "core/text.hpp"

namespace untwist {
namespace {

constexpr std::uint64_t kLongWords = 3500;

/// Each word as often as it occurs in English, roughly, so that any entry is a fair pick.
const std::vector<std::string_view>& word_pool() {
  static const std::vector<std::string_view> pool = [] {
    const std::vector<std::string_view> lines = split_lines(embedded::word_counts());
    const auto count = [](std::string_view line) {
      return parse_unsigned(line.substr(line.find(' ') + 1)).value_or(1);
    };
    const std::uint64_t rarest = count(lines.back());
    std::vector<std::string_view> words;
    for (const std::string_view line : lines)
      words.insert(words.end(), count(line) / rarest, line.substr(0, line.find(' ')));
    return words;
  }();
  return pool;
}

}  // namespace

Corpus::Corpus(const CipherOptions& cipher, const CorpusOptions& options)
    : cipher_(&find_cipher(cipher.cipher)), options_(options), random_(options.seed) {
  cipher_->check_options(cipher.key);
  if (cipher.key.has_key() || !has_document_form(*cipher_)) {
    encode_ = cipher_->key(cipher.key, Direction::encode).transform;
    if (cipher_->name == "twist") twist_key_ = parse_unsigned(trim(cipher.key.key_text()));
  } else if (cipher_->name == "jayviru") {
    start_jayviru_document(cipher.key);
  }
}

// The count comes first, so a size is turned into one: by a dry run, and beyond that in proportion.
void Corpus::start_jayviru_document(KeyOptions options) {
  constexpr std::uint64_t kDryRunBytes = 16 << 20;
  constexpr std::uint64_t kLongestKey = 1 << 20;
  const std::uint64_t inverted = parse_unsigned(options.inverted.value_or("")).value_or(0);
  std::string& word = options.key.emplace(std::clamp(inverted, 4 + below(7), kLongestKey), 'a');
  for (char& letter : word) letter = static_cast<char>('a' + below(26));
  encode_ = cipher_->key(options, Direction::encode).transform;

  if (const auto size = options_.size) {
    const std::mt19937_64 start = random_;
    std::uint64_t records = 0;
    std::uint64_t bytes = 0;
    for (; bytes < std::min(*size, kDryRunBytes); ++records, bytes += plaintext_.size() + 1)
      write_words();
    options_.records =
        bytes >= *size ? records : *size / bytes * records + *size % bytes * records / bytes;
    random_ = start;
  }
  header_ = fmt::format("{}\n{}\n", options_.records.value_or(0), word);
}

bool Corpus::next() {
  if (ended_) return false;
  ciphertext_ = std::exchange(header_, "");
  plaintext_.clear();
  ended_ = is_full();
  if (!ended_) add_record();
  if (ended_ && cipher_->name == "twist" && !encode_) ciphertext_ += "0\n";
  bytes_ += ciphertext_.size();
  return true;
}

bool Corpus::is_full() const {
  return options_.records ? records_ >= *options_.records : bytes_ >= options_.size.value_or(0);
}

void Corpus::write_words() {
  const std::vector<std::string_view>& pool = word_pool();
  plaintext_.clear();
  for (auto left = options_.shape == Shape::long_lines ? kLongWords : 4 + below(17); left > 0;
       --left) {
    plaintext_ += pool[below(pool.size())];
    if (left > 1) plaintext_ += ' ';
  }
}

void Corpus::add_record() {
  write_words();
  // The statements of these two have no capitals.
  if (cipher_->name != "twist" && cipher_->name != "jayviru")
    plaintext_[0] = to_upper(plaintext_[0]);
  if (cipher_->name == "twist") {
    add_twist_record();
  } else if (encode_) {
    ciphertext_ += LineMapper(plaintext_).map(*encode_, carry_);
  } else {
    add_affine53_record();
  }
  ciphertext_ += '\n';
  plaintext_ += '\n';
  ++records_;
}

void Corpus::add_twist_record() {
  std::ranges::replace(plaintext_, ' ', '_');
  if (options_.shape == Shape::short_lines)
    plaintext_.resize(std::min<std::size_t>(plaintext_.size(), 1 + below(70)));
  std::uint64_t key = twist_key_.value_or(1 + below(300));
  while (std::gcd(key, plaintext_.size()) != 1) {
    if (twist_key_) {
      plaintext_ += '.';
    } else {
      key = 1 + below(300);
    }
  }
  if (!twist_key_) ciphertext_ += fmt::format("{} ", key);
  ciphertext_ += LineMapper(plaintext_).map(*twist::twisting(key, Direction::encode));
}

void Corpus::add_affine53_record() {
  constexpr int kSize = affine53::kModulus;
  const auto pick = [&](int least) { return least + static_cast<int>(below(kSize - least)); };
  const Affine key{pick(1), pick(0)};
  const int first = pick(0);
  const char p1 = affine53::kSymbols[first];
  const char p2 = affine53::kSymbols[(first + pick(1)) % kSize];
  const Substitution encrypt(affine53::alphabet(), key, Direction::encode);
  ciphertext_ += LineMapper(plaintext_).map(*substituting({encrypt}));
  ciphertext_ += fmt::format("\n{} {} {} {}", p1, encrypt(p1), p2, encrypt(p2));
}

Texts whole_corpus(const CipherOptions& cipher, const CorpusOptions& options) {
  Texts texts;
  for (Corpus corpus(cipher, options); corpus.next();) {
    texts.cipher += corpus.ciphertext();
    texts.plain += corpus.plaintext();
  }
  return texts;
}

}  // namespace untwist
