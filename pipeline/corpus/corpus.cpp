#include "pipeline/corpus/corpus.hpp"

#include <algorithm>
#include <utility>

#include "core/error.hpp"
#include "core/kernels/kernels.hpp"

namespace untwist {
namespace {

/// Writes one record per line, all encrypted with the same key.
class LineWriter final : public CorpusWriter {
 public:
  explicit LineWriter(Key key) : key_(std::move(key)) {}

  void add(std::string_view plaintext, Random& /*random*/, Buffer& out) override {
    add_line({plaintext}, *key_.transform, out);
  }

 private:
  Key key_;
};

/// Encodes all the lines as one message.
class MessageWriter final : public CorpusWriter {
 public:
  MessageWriter(Key key, bool is_text)
      : key_(std::move(key)), stream_(key_.transform->stream(best_kernels())), is_text_(is_text) {}

  void add(std::string_view plaintext, Random& /*random*/, Buffer& out) override {
    stream_->write(plaintext, out);
    stream_->write("\n", out);
  }
  void finish(Buffer& out) override {
    stream_->finish(out);
    if (is_text_) out.append("\n");
  }

 private:
  Key key_;
  std::unique_ptr<Stream> stream_;
  bool is_text_;
};

std::unique_ptr<CorpusWriter> keyed_writer(const Cipher& cipher, const KeyOptions& options) {
  Key key = cipher.key(options, Direction::encode);
  if (!cipher.takes_whole_input()) {
    options.refuse_long_units("generated text has one message on each line");
    return std::make_unique<LineWriter>(std::move(key));
  }
  if (options.choice(parameter::unit, Unit::file) != Unit::file)
    throw Failure("generated text for {} is a single message, so leave out {}", cipher.name,
                  parameter::unit.ref());
  return std::make_unique<MessageWriter>(std::move(key), !cipher.has_binary_ciphertext());
}

}  // namespace

Corpus::Corpus(const CipherOptions& cipher, const CorpusOptions& options)
    : cipher_(&find_cipher(cipher.cipher)),
      key_(cipher.key),
      options_(options),
      random_(options.seed) {
  cipher_->check_options(key_);
  FieldOptions().check_key_field(key_);
  const ContestFormat* contest = key_.has_key() ? nullptr : contest_format_of(*cipher_);
  writer_ = contest != nullptr ? contest->writer(key_, random_) : keyed_writer(*cipher_, key_);
  if (contest != nullptr && !contest->last_line.empty())
    footer_ = std::string(contest->last_line) + '\n';
  if (options_.size && writer_->announces_count()) options_.records = records_in(*options_.size);
  header_ = writer_->header(options_.records.value_or(0));
}

// Returns the number of records that fill `size` bytes. It counts them in a dry run of limited
// size, and extrapolates beyond that.
std::uint64_t Corpus::records_in(std::uint64_t size) {
  constexpr std::uint64_t kDryRunBytes = 16 << 20;
  Random dry = random_;
  std::uint64_t records = 0;
  std::uint64_t bytes = 0;
  for (; bytes < std::min(size, kDryRunBytes); ++records, bytes += plaintext_.size() + 1)
    compose(dry);
  return bytes >= size ? records : size / bytes * records + size % bytes * records / bytes;
}

bool Corpus::next() {
  if (ended_) return false;
  ciphertext_.resize(0);
  ciphertext_.append(std::exchange(header_, ""));
  plaintext_.clear();
  ended_ = options_.records ? records_ >= *options_.records : bytes_ >= options_.size.value_or(0);
  if (ended_) {
    writer_->finish(ciphertext_);
    ciphertext_.append(footer_);
  } else {
    compose(random_);
    padded_.resize(0);
    padded_.append(plaintext_);
    writer_->add(padded_.view(), random_, ciphertext_);
    plaintext_ += '\n';
    ++records_;
  }
  bytes_ += ciphertext_.size();
  return true;
}

void Corpus::compose(Random& random) {
  plaintext_.clear();
  append_words(plaintext_, options_.shape, random);
  cipher_->make_plaintext({random, key_, options_.shape == Shape::short_lines, plaintext_});
}

bool leaves_corpus_unchanged(const KeyOptions& key) {
  const Alphabet alphabet = key.symbols();
  return !alphabet.is_ascii() && alphabet.indices_in(Alphabet::latin().spelling()).empty();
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
