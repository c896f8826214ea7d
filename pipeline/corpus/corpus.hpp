// Generates English-like ciphertext and its answer, at any size, in little memory.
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

/// One of `size` and `records` says how much.
struct CorpusOptions {
  std::optional<std::uint64_t> size{};
  std::optional<std::uint64_t> records{};
  Shape shape = Shape::short_lines;
  std::uint64_t seed = 0;
};

/// It is in the form that `choose_decoder` reads with the same options. Only integer arithmetic
/// and an engine that the standard defines go into it, so it is the same on every platform.
class Corpus {
 public:
  /// Throws `Failure` if the options do not fit the cipher.
  Corpus(const CipherOptions& cipher, const CorpusOptions& options);

  /// Makes the next piece: a record, with any header or ending. Returns false after the last.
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
  std::unique_ptr<ContestWriter> writer_;
  std::string header_;
  std::string footer_;
  std::string plaintext_;
  Buffer padded_;  ///< A copy of that, for the kernels.
  Buffer ciphertext_;
  std::uint64_t bytes_ = 0;
  std::uint64_t records_ = 0;
  bool ended_ = false;
};

struct Texts {
  std::string cipher;
  std::string plain;
};

/// Whether `key` has an alphabet beyond ASCII, under which a corpus would stay as it is.
bool leaves_corpus_unchanged(const KeyOptions& key);

Texts whole_corpus(const CipherOptions& cipher, const CorpusOptions& options);

}  // namespace untwist
