// A copy of some of the plaintext, with its ciphertext and its line numbers.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "core/text/buffer.hpp"
#include "stages/decode/observer.hpp"

namespace untwist {

/// Returns the start of a passage that has at least `kPassageBytes` before `end`. It includes all
/// of its first line, or at least `kPassageBytes` of it in whole words.
std::size_t passage_start(std::string_view text, std::size_t end);
/// Returns the end of the line that has the byte `at`, after its line ending. In a long line, it
/// returns the end of a word that is at least `kPassageBytes` further on.
std::size_t passage_end(std::string_view text, std::size_t at);

class Excerpt {
 public:
  Excerpt() = default;
  /// Copies a plaintext that has no ciphertext, and that starts in line `line`.
  Excerpt(std::string_view plaintext, std::uint64_t line);
  /// Copies the results from `begin` up to `end`. `range` is the input that they come from.
  Excerpt(const Observation& seen, const CountedText& range, std::size_t begin, std::size_t end);

  /// It has the padding of a kernel's input.
  std::string_view plaintext() const { return plaintext_.view(); }
  /// Its bytes correspond to those of the plaintext. A message whose size changed in decoding has
  /// its plaintext here too.
  std::string_view ciphertext() const { return ciphertext_; }
  /// Returns the line of the input that the byte `at` comes from.
  std::uint64_t line_at(std::size_t at) const;

  Excerpt last_passage() const;

  /// Appends the bytes of `other` from `begin` up to `end`.
  void append(const Excerpt& other, std::size_t begin, std::size_t end);

 private:
  struct MessageStart {
    std::size_t at;
    std::uint64_t line;
    bool keeps_lines;  ///< Whether the lines of its plaintext are those of the input.
  };

  std::vector<MessageStart>::const_iterator message_at(std::size_t at) const;

  Buffer plaintext_;
  std::string ciphertext_;
  std::vector<MessageStart> messages_;
};

}  // namespace untwist
