// The interface between a cipher and the rest of the program. Each cipher in ciphers/ defines one
// `Cipher` object.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <initializer_list>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "core/random.hpp"
#include "core/recipe/key.hpp"
#include "core/recipe/scan_traits.hpp"
#include "core/text/text.hpp"

namespace untwist {

class Search;
struct SearchContext;
struct FoundKey;
struct Node;

/// The inputs for generating a random key.
struct RandomKeyRequest {
  Random& random;
  const KeyOptions& options;  ///< All options except the key.
  std::size_t message_length;
  std::size_t word_length;  ///< The length of the key, if it is a word.
};

/// A generated line of text, which `Cipher::make_plaintext` turns into a valid plaintext.
struct PlaintextDraft {
  Random& random;
  const KeyOptions& options;  ///< Includes the key if all lines use the same one.
  bool is_short;
  std::string& text;  ///< Initially, lower-case letters and spaces.
};

/// A `Cipher::make_plaintext` function for the codes that decode to capitals.
inline void plaintext_in_capitals(const PlaintextDraft& draft) {
  std::ranges::transform(draft.text, draft.text.begin(), to_upper);
}

/// Reuses one transform for a series of keys, which is much faster than parsing each key.
class Rekeyer {
 public:
  virtual ~Rekeyer() = default;

  /// Returns the transform for `key`, which is valid until the next call. Returns null if the key
  /// must go through `parse_key` instead, as an invalid key must.
  virtual const Transform* with(std::string_view key) = 0;
};

/// The groups in which the ciphers are listed. From `byte_code` on, the plaintext is bytes and not
/// lines of text. From `binary` on, so is the ciphertext.
enum class CipherKind : std::uint8_t {
  contest,
  substitution,
  transposition,
  letter_code,
  byte_code,
  binary,
  compression
};

/// When `crack auto` tries a cipher: only when it cracks whole inputs, or also when it cracks each
/// line separately.
enum class InAuto : std::uint8_t { for_inputs, for_lines_too };

/// The kinds of layer that `crack` can remove without a key: an encoding, or a reordering.
enum class LayerKind : std::uint8_t { none, code, order };

/// How other encoders break the output of a byte code into lines. A code that may be wrapped must
/// provide `Transform::stream` for decoding.
struct Wrapping {
  std::initializer_list<std::size_t> widths{};
  std::size_t group_size = 1;  ///< A line that ends within a group of this size is continued.
  std::string_view padding{};  ///< Otherwise, one of these characters at its end ends the message.
  /// A first line that has one of these characters both inside it and at its end is continued.
  std::string_view separators{};
  /// Whether a line announces that a wrapped message follows. It may be null.
  bool (*opens_block)(std::string_view line) = nullptr;

  bool is_possible() const {
    return widths.size() > 0 || !separators.empty() || opens_block != nullptr;
  }
};

/// How to recognize a cipher's output.
struct Appearance {
  std::string_view description{};  ///< It completes the phrase "it looks like".
  /// It is null if trying to decode the bytes is the only test. A code that has a binary ciphertext
  /// and no key must provide this or `ScanTraits::may_start`.
  bool (*matches)(std::string_view bytes) = nullptr;
  // These two let `crack` recognize a code through a key or in other symbols.
  std::span<const std::string_view> starts{};  ///< Usual first bytes, with `?` for any byte.
  std::string_view characters{};               ///< All that its encoders usually write.
};

inline constexpr std::array kCommonParameters{&parameter::key_field, &parameter::lang,
                                              &parameter::model};

struct Cipher {
  using MakeSearch = std::unique_ptr<Search> (*)(const SearchContext&);

  std::string_view name;
  CipherKind kind;
  std::string_view summary;
  /// Describes what `--key` takes. Empty if the cipher has no key.
  std::string_view key_form{};
  std::string_view example_key{};  ///< A key that is valid for any alphabet of 26 symbols.
  bool key_is_optional = false;
  /// The parameters specific to this cipher. Every cipher also takes `kCommonParameters`.
  std::initializer_list<const Parameter*> parameters{};

  /// A compatibility warning for users who exchange this cipher's text with another program. It is
  /// already wrapped into lines for `--help`.
  std::string_view caveat{};

  /// Builds a key from options that this cipher takes. Throws `Failure` if they do not define a
  /// usable key.
  Key (*parse_key)(const KeyOptions&, Direction);
  /// Generates a random value for `--key`. Null if the cipher has no key.
  std::string (*random_key)(const RandomKeyRequest&) = nullptr;

  /// Whether `random_key` returns a word of `RandomKeyRequest::word_length` symbols. If so, `crack`
  /// accepts `--key-length` for this cipher.
  bool key_is_word = false;
  /// Creates a `Rekeyer`, and may return null. It is only worth providing if there are too many
  /// keys to cache. The options passed to it are valid and contain no key.
  std::unique_ptr<Rekeyer> (*rekeyer)(const KeyOptions&, Direction) = nullptr;

  /// Creates the key search. Null if there is no key to find, or if `crack` cannot find it.
  MakeSearch search = nullptr;
  /// Creates a search for the options that are still unknown when the key is given. It may return
  /// null if there are none.
  MakeSearch search_remaining_options = nullptr;
  /// Creates the search for an `OuterKey`. Null if the statistics cannot give one.
  MakeSearch outer_search = nullptr;
  /// Returns the few keys that may have been applied to the output of a code. Null if there are
  /// too many to try.
  std::vector<FoundKey> (*keys_around_code)(const SearchContext&, const Node&) = nullptr;
  bool takes_known_letters = false;  ///< Whether `search` obeys `SearchOptions::known_letters`.
  InAuto in_auto = InAuto::for_lines_too;
  LayerKind layer_kind = LayerKind::none;
  /// How much less likely this cipher is than the others, in bits.
  double prior_bits = 0;
  /// The letter that `encode` puts between two equal letters of a pair, if any. It is not scored.
  char filler = 0;
  /// The alphabets that `auto` tries in addition to the default one. Each has its extra prior cost,
  /// in bits.
  std::initializer_list<std::pair<const char*, double>> other_alphabets{};
  /// A key that leaves the text unchanged. The first cipher that has one is used to represent
  /// unencrypted text.
  std::string_view neutral_key{};

  Wrapping wrapping{};
  /// Whether a line ending in a byte code's ciphertext stands for itself, and is not white space.
  /// `crack` assumes that such a code copies most other characters too, and tries it even on
  /// readable text.
  bool copies_line_endings = false;
  /// Whether a byte code writes one message as several lines of text. Like a code with a binary
  /// ciphertext, it must then provide `Transform::stream` for decoding.
  bool writes_several_lines = false;
  /// Whether a short message can decode to a huge result. `KeyOptions::max_result` limits that.
  bool expands = false;
  Appearance appearance{};
  ScanTraits scan{};
  /// Whether leading and trailing blanks are excluded from a message.
  bool trims_blanks = false;
  /// Converts a character of ordinary text to the form that it has in this cipher's plaintexts.
  char (*as_written)(char) = [](char c) { return c; };
  /// Turns a draft into a plaintext that survives encryption and decryption unchanged.
  void (*make_plaintext)(const PlaintextDraft&) = [](const PlaintextDraft& draft) {
    draft.text[0] = to_upper(draft.text[0]);
  };

  /// Whether the plaintext is arbitrary bytes rather than text, so that line endings are not
  /// special.
  bool is_byte_code() const { return kind >= CipherKind::byte_code; }
  bool has_binary_ciphertext() const { return kind >= CipherKind::binary; }
  /// Whether the ciphertext may contain line endings, so that an input is normally one message.
  bool takes_whole_input() const { return has_binary_ciphertext() || writes_several_lines; }
  bool takes_key() const { return !key_form.empty(); }
  bool needs_key() const { return takes_key() && !key_is_optional; }

  bool takes(const Parameter& parameter) const;
  /// Returns the `Parameter::ref` of each element of `parameters`, separated by commas.
  std::string parameter_list() const;
  /// Returns the options that have a value, in the order in which this cipher declares them.
  std::vector<std::pair<std::string_view, std::string>> in_order(const KeyOptions& given) const;

  /// Returns a parameter that has a value in `given` but that this cipher does not take, or null.
  const Parameter* unsupported_option(const KeyOptions& given) const;
  /// Throws `Failure` if `unsupported_option` finds a parameter, or if the language is unknown.
  void check_options(const KeyOptions& given) const;

  /// Throws `Failure` if this cipher does not take the options, or if they do not define a usable
  /// key.
  Key key(const KeyOptions& given, Direction direction) const;
};

}  // namespace untwist
