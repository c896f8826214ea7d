// Generates English-like ciphertext and its answer, at any size, in little memory.
#pragma once

#include <cstdint>
#include <optional>
#include <random>
#include <string>
#include <string_view>

#include "core/line_mapper.hpp"
#include "stages/text/choose.hpp"

namespace untwist {

/// A short line has 4 to 20 words, or for `twist` 1 to 70 characters. A long one has 3500 words.
enum class Shape : std::uint8_t { short_lines, long_lines };

constexpr std::string_view name_of(Shape shape) {
  return shape == Shape::long_lines ? "long" : "short";
}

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
  std::string_view ciphertext() const { return ciphertext_; }
  std::string_view plaintext() const { return plaintext_; }

 private:
  std::uint64_t below(std::uint64_t limit) { return random_() % limit; }
  void write_words();
  void start_jayviru_document(KeyOptions options);
  void add_record();
  void add_twist_record();
  void add_affine53_record();
  bool is_full() const;

  const Cipher* cipher_;
  CorpusOptions options_;
  std::mt19937_64 random_;
  Carry carry_;
  std::shared_ptr<const Transform> encode_;  ///< If one key serves all records.
  std::optional<std::uint64_t> twist_key_;
  std::string header_;
  std::string ciphertext_;
  std::string plaintext_;
  std::uint64_t bytes_ = 0;
  std::uint64_t records_ = 0;
  bool ended_ = false;
};

struct Texts {
  std::string cipher;
  std::string plain;
};

Texts whole_corpus(const CipherOptions& cipher, const CorpusOptions& options);

}  // namespace untwist
