// Contest formats: the input formats that contest problem statements define, in which the input
// contains its own keys.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <memory>
#include <string>
#include <string_view>

#include "core/kernels/kernels.hpp"
#include "core/recipe/cipher.hpp"
#include "stages/split/framer.hpp"

namespace untwist {

struct ContestOptions {
  KeyOptions key{};           ///< The key options that the input itself does not specify.
  bool strict = false;        ///< Enforces the problem statement's alphabet and size limits.
  bool concatenated = false;  ///< Allows several contest inputs back to back.
  const Kernels* kernels = &best_kernels();
};

/// Returns the error for the first text that follows the end of a contest input.
inline InputDiagnostic text_after_end(std::uint64_t line) {
  return {Severity::input_error, line,
          "text after the end of the contest input is not decoded; to read several contest inputs "
          "in a row, use " +
              option_ref("concatenated")};
}

/// Generates the output of `gen`, such as a contest input, from plaintexts. Each function produces
/// complete lines.
class CorpusWriter {
 public:
  virtual ~CorpusWriter() = default;

  /// Whether `header` needs the true number of records.
  virtual bool announces_count() const { return false; }
  virtual std::string header(std::uint64_t /*records*/) const { return {}; }
  /// Encrypts `plaintext` and appends its record. `plaintext` must come from the cipher's
  /// `make_plaintext`, and be followed by the padding that the SIMD kernels require.
  virtual void add(std::string_view plaintext, Random& random, Buffer& out) = 0;
  /// Appends whatever has been held back.
  virtual void finish(Buffer& /*out*/) {}

 protected:
  void add_line(Message message, const Transform& encryption, Buffer& out) {
    encryption.apply({{&message, 1}, false, &best_kernels()}, state_, out);
  }

 private:
  CipherState state_;
};

/// Each source file in this directory defines one format.
struct ContestFormat {
  const Cipher* cipher;
  /// `framer` and `writer` throw `Failure` for options that are invalid whatever the input.
  std::unique_ptr<Framer> (*framer)(const ContestOptions& options);
  std::unique_ptr<CorpusWriter> (*writer)(const KeyOptions& options, Random& random);
  /// Whether any range of consecutive lines decodes on its own as it would within the whole input.
  bool (*has_fragments)(const ContestOptions& options) = [](const ContestOptions&) {
    return false;
  };
  /// Set only if each record has its own key. Appends the record for `ciphertext`, without its
  /// final line ending. `key` has the syntax of `--key`.
  void (*append_record)(std::string_view key, std::string_view ciphertext, Random& random,
                        Buffer& out) = nullptr;
  std::string_view last_line{};  ///< The terminator line, if the format has one.
};

extern const ContestFormat twist_format;
extern const ContestFormat jayviru_format;
extern const ContestFormat affine53_format;
inline constexpr std::array kContestFormats{&twist_format, &jayviru_format, &affine53_format};

/// Returns null if `cipher` has no contest format.
inline const ContestFormat* contest_format_of(const Cipher& cipher) {
  const auto* found = std::ranges::find(kContestFormats, &cipher, &ContestFormat::cipher);
  return found == kContestFormats.end() ? nullptr : *found;
}

}  // namespace untwist
