// Document form: the input that a contest's statement defines, with the keys inside.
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
  KeyOptions key{};           ///< Those that the document leaves open.
  bool strict = false;        ///< Holds records to the statement's alphabet and sizes.
  bool concatenated = false;  ///< Another document may follow the end of one.
  const Kernels* kernels = &best_kernels();
};

/// For the first text after the end of a document.
inline InputDiagnostic text_after_end(std::uint64_t line) {
  return {
      Severity::input_error, line,
      "text after the end of the contest input is not decoded; to read several back to back, use " +
          option_ref("concatenated")};
}

/// Makes a document from plaintexts. Each function gives whole lines.
class ContestWriter {
 public:
  virtual ~ContestWriter() = default;

  /// Whether `header` needs the true number of records.
  virtual bool announces_count() const { return false; }
  virtual std::string header(std::uint64_t /*records*/) const { return {}; }
  /// Takes what the cipher's `compose` made, with the kernels' padding after it.
  virtual void add(std::string_view plaintext, Random& random, Buffer& out) = 0;

 protected:
  void add_line(Message message, const Transform& encryption, Buffer& out) {
    encryption.apply({{&message, 1}, false, &best_kernels()}, state_, out);
  }

 private:
  CipherState state_;
};

/// Each file in this folder defines one.
struct ContestFormat {
  const Cipher* cipher;
  /// Both throw `Failure` for options that no document could make right.
  std::unique_ptr<Framer> (*reader)(const ContestOptions& options);
  std::unique_ptr<ContestWriter> (*writer)(const KeyOptions& options, Random& random);
  /// Whether any run of its lines gives on its own what it would within the whole.
  bool (*has_fragments)(const ContestOptions& options) = [](const ContestOptions&) {
    return false;
  };
  /// Set if each record has a key of its own. Appends one that is already encrypted, less its last
  /// line end. `key` is as `--key` takes it.
  void (*append_record)(std::string_view key, std::string_view ciphertext, Random& random,
                        Buffer& out) = nullptr;
  std::string_view last_line{};  ///< If it has one that only ends it.
};

extern const ContestFormat twist_format;
extern const ContestFormat jayviru_format;
extern const ContestFormat affine53_format;
inline constexpr std::array kContestFormats{&twist_format, &jayviru_format, &affine53_format};

/// Null if `cipher` has none.
inline const ContestFormat* contest_format_of(const Cipher& cipher) {
  const auto* found = std::ranges::find(kContestFormats, &cipher, &ContestFormat::cipher);
  return found == kContestFormats.end() ? nullptr : *found;
}

}  // namespace untwist
