// Generates any amount of English-like plaintext and its ciphertext, using little memory.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "pipeline/corpus/words.hpp"
#include "stages/decode/choose.hpp"
#include "stages/split/contest/contest_format.hpp"

namespace untwist {

/// Either `size` or `records` sets the length of the corpus.
struct CorpusOptions {
  std::optional<std::uint64_t> size{};
  std::optional<std::uint64_t> records{};
  Shape shape = Shape::short_lines;
  std::uint64_t seed = 0;
};

/// The ciphertext is in the format that `choose_decoder` expects for the same options. It is
/// identical on every platform, because the generator uses only integer arithmetic and a random
/// engine that the C++ standard fully specifies.
class Corpus {
 public:
  /// Throws `Failure` if the options are invalid for the cipher.
  Corpus(const CipherOptions& cipher, const CorpusOptions& options);

  /// Generates the next piece, which is a record or the footer. The first piece also includes any
  /// header. Returns false after the last piece.
  bool next();
  std::string_view ciphertext() const { return ciphertext_.view(); }
  std::string_view plaintext() const { return plaintext_; }

 private:
  std::uint64_t records_in(std::uint64_t size);
  void compose(Random& random);

  const Cipher* cipher_;
  KeyOptions key_;
  CorpusOptions options_;
  Random random_;
  std::unique_ptr<CorpusWriter> writer_;
  std::string header_;
  std::string footer_;
  std::string plaintext_;
  Buffer padded_;  ///< A copy of `plaintext_` with the padding that the kernels need.
  Buffer ciphertext_;
  std::uint64_t bytes_ = 0;
  std::uint64_t records_ = 0;
  bool ended_ = false;
};

struct Texts {
  std::string cipher;
  std::string plain;
};

/// Whether `key` has a non-ASCII alphabet without Latin letters, so that encrypting the corpus
/// would not change it.
bool leaves_corpus_unchanged(const KeyOptions& key);

Texts whole_corpus(const CipherOptions& cipher, const CorpusOptions& options);

}  // namespace untwist
