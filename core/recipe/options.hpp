// The options that shape a key: the one table that the command, its manual and the library read.
#pragma once

#include <array>
#include <cstddef>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "core/text/alphabet.hpp"

namespace untwist {

class LanguageModel;

/// Something odd about an option, which was still understood.
struct KeyWarning {
  std::string_view flag;
  std::string text;
};

/// As the user types them. A cipher parses them once, into a `Key`.
struct KeyOptions {
  using Member = std::optional<std::string> KeyOptions::*;

  std::optional<std::string> key{};
  std::optional<std::string> pairs{};
  std::optional<std::string> alphabet{};
  std::optional<std::string> advance{};
  std::optional<std::string> restart{};
  std::optional<std::string> inverted{};
  std::optional<std::string> unit{};
  std::optional<std::string> move{};
  std::optional<std::string> lang{};
  std::optional<std::string> model{};

  // These two are no options, but follow from `--model` and from `--exact`.
  std::shared_ptr<const LanguageModel> own_model{};
  Accents accents = Accents::compose;

  /// Each option that is given, with its flag.
  std::vector<std::pair<std::string_view, std::string>> listed() const;

  bool has_key() const { return key || pairs; }
  std::string_view key_text() const { return key ? *key : std::string_view(); }
  /// The model that is asked for, or null. Throws `Failure` if there is no such one.
  const LanguageModel* language() const;
  void forget_language();
  /// `alphabet`, or else the language's letters. Throws `Failure` if that is no alphabet.
  Alphabet symbols() const;
  /// Throws `Failure` if a message is to be more than a line. `reason` completes "since".
  void refuse_long_units(std::string_view reason) const;
  /// Those that hold for any cipher and key.
  std::vector<KeyWarning> warnings() const;

  /// Reads an option that is one of a few words, into an enumeration that has the table's order.
  /// Throws `Failure` for any other word.
  template <typename Choice>
  Choice choice(Member option, Choice usual) const {
    return this->*option ? static_cast<Choice>(place_of_word(option)) : usual;
  }
  template <typename Choice>
  void choose(Member option, Choice choice) {
    set_word(option, static_cast<std::size_t>(choice));
  }

 private:
  std::size_t place_of_word(Member option) const;
  void set_word(Member option, std::size_t place);
};

template <typename Options>
struct OptionRow {
  std::optional<std::string> Options::* member;
  std::string_view flag;
  std::string_view value;  ///< Its name, or the choices with | between.
  std::string_view help;
  std::string_view short_flag{};
};

/// `Options` may also be the library's public struct, which thus has to keep step.
template <typename Options = KeyOptions>
inline constexpr auto kKeyOptions = std::to_array<OptionRow<Options>>({
    {&Options::key, "--key", "KEY", "The key that encrypted", "-k"},
    {&Options::pairs, "--pairs", "PAIRS", "Two known pairs, as 'h n A z'"},
    {&Options::inverted, "--inverted", "all-but-last|half|N", "How many key positions invert"},
    {&Options::alphabet, "--alphabet", "CHARS", "The symbols in order, or a class [a to z]"},
    {&Options::advance, "--advance", "letters|all", "Which characters move the key [letters]"},
    {&Options::restart, "--restart", "line|file", "Where the key starts again [file]"},
    {&Options::unit, "--unit", "line|paragraph|file", "What one message is [line]"},
    {&Options::move, "--move", "letters|all", "Which characters change places"},
    {&Options::lang, "--lang", "en|de|fr|es|it|ru", "The language; ru also sets the alphabet"},
    {&Options::model, "--model", "FILE", "The same, from a file of 'untwist train'"},
});

const OptionRow<KeyOptions>& row_of(KeyOptions::Member option);
inline std::string_view flag_of(KeyOptions::Member option) { return row_of(option).flag; }

}  // namespace untwist
