// All that the rest of the program knows of a cipher. Each file in ciphers/ defines one.
#pragma once

#include <array>
#include <cstddef>
#include <initializer_list>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "core/random.hpp"
#include "core/recipe/key.hpp"
#include "core/text/text.hpp"

namespace untwist {

class Search;
struct SearchContext;

/// What a random key has to suit.
struct KeyDraw {
  Random& random;
  const KeyOptions& options;  ///< All but the key.
  std::size_t message_length;
  std::size_t word_length;  ///< For a key that is a word.
};

/// A generated line, on its way to being a plaintext.
struct Draft {
  Random& random;
  const KeyOptions& options;  ///< With the key, if one serves all lines.
  bool is_short;
  std::string& text;  ///< At first, small letters and spaces.
};

/// One transform that takes key after key, far sooner than each could be parsed.
class Rekeyer {
 public:
  virtual ~Rekeyer() = default;

  /// It lasts until the next call. Null for a key that is left to `parse_key`, as a bad one is.
  virtual const Transform* with(std::string_view key) = 0;
};

/// When `crack auto` tries a cipher.
enum class InAuto : std::uint8_t { never, for_inputs, for_lines_too };

/// What `crack` may peel off a text before it looks for a cipher, in this order. Such a one works
/// without a key.
enum class LayerKind : std::uint8_t { none, code, order };

/// How other encoders break the output of a byte code into lines.
struct Wrapping {
  std::initializer_list<std::size_t> widths{};
  std::string_view padding{};  ///< A line that ends in one of these characters ends its message.
  /// Whether a line announces that a wrapped message follows. It may be null.
  bool (*opens_block)(std::string_view line) = nullptr;
};

inline constexpr std::array kCommonParameters{&parameter::key_field, &parameter::lang,
                                              &parameter::model};

struct Cipher {
  using MakeSearch = std::unique_ptr<Search> (*)(const SearchContext&);

  std::string_view name;
  std::string_view summary;
  std::string_view key_form{};     ///< What `--key` takes; empty if the cipher has no key.
  std::string_view example_key{};  ///< A valid key for any alphabet of 26.
  bool key_is_optional = false;
  /// Its own parameters. Every cipher also takes `kCommonParameters`.
  std::initializer_list<const Parameter*> parameters{};

  /// What anyone must know who reads or writes its text for another program, in lines for `--help`.
  std::string_view caveat{};

  /// Throws `Failure` if the options, which are this cipher's, do not make a usable key.
  Key (*parse_key)(const KeyOptions&, Direction);
  /// As `--key` takes it. Null if the cipher has no key.
  std::string (*random_key)(const KeyDraw&) = nullptr;

  /// Whether that is a word, of the length that it is asked for.
  bool draws_words = false;
  /// Only worth having if keys are too many to remember. The options are sound, and have no key.
  /// It may give null.
  std::unique_ptr<Rekeyer> (*rekeyer)(const KeyOptions&, Direction) = nullptr;

  /// Null only if it is peeled, and has no key to find.
  MakeSearch search = nullptr;
  /// The search for what else a known key needs. It may give null, if nothing.
  MakeSearch search_beside_key = nullptr;
  InAuto in_auto = InAuto::for_lines_too;
  LayerKind layer_kind = LayerKind::none;
  /// The alphabets that `auto` tries besides the usual one.
  std::initializer_list<const char*> other_alphabets{};
  /// A key that changes nothing. The first cipher that has one stands for plain text.
  std::string_view neutral_key{};

  /// Whether the plaintext is arbitrary bytes, in which line endings mean nothing, and not text.
  bool is_byte_code = false;
  Wrapping wrapping{};
  /// Whether the blanks around a message are no part of it.
  bool trims_blanks = false;
  /// How its plaintexts write a character of ordinary text.
  char (*as_written)(char) = [](char c) { return c; };
  /// Makes a draft into a plaintext that encrypts, and decrypts to the very same.
  void (*compose)(const Draft&) = [](const Draft& draft) {
    draft.text[0] = to_upper(draft.text[0]);
  };

  bool takes_key() const { return !key_form.empty(); }
  bool needs_key() const { return takes_key() && !key_is_optional; }

  bool takes(const Parameter& parameter) const;
  /// Returns references to its own parameters, separated by commas.
  std::string parameter_list() const;
  /// Returns the options that have a value, in the order in which this cipher declares them.
  std::vector<std::pair<std::string_view, std::string>> in_order(const KeyOptions& given) const;

  /// Returns a parameter that has a value in `given` but that this cipher does not take, or null.
  const Parameter* foreign_option(const KeyOptions& given) const;
  /// Throws `Failure` if there is such a parameter, or if the language is unknown.
  void check_options(const KeyOptions& given) const;

  /// Throws `Failure` if the options are not this cipher's, or do not make a usable key.
  Key key(const KeyOptions& given, Direction direction) const;
};

}  // namespace untwist
