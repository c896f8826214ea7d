// The values that a user has given for a cipher's parameters.
#pragma once

#include <initializer_list>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/recipe/parameter.hpp"
#include "core/text/alphabet.hpp"
#include "core/text/size.hpp"
#include "core/text/unit.hpp"

namespace untwist {

class LanguageModel;

/// An alphabet that starts with this is a keyword, followed by the rest of the letters a to z.
inline constexpr std::string_view kKeyedAlphabet = "keyed:";

/// A warning about an option whose value is unusual, but was understood.
struct KeyWarning {
  const Parameter* parameter;
  std::string text;
};

/// Holds the values as the user typed them. A cipher parses them once, into a `Key`.
class KeyOptions {
 public:
  using Value = std::optional<std::string>;
  struct Entry {
    const Parameter& parameter;
    Value value;
  };

  KeyOptions() = default;
  KeyOptions(std::initializer_list<Entry> entries);

  const Value& operator[](const Parameter& parameter) const;
  Value& operator[](const Parameter& parameter) { return values_[&parameter]; }
  /// Returns the parameters that have a value, in no particular order.
  std::vector<const Parameter*> given() const;

  /// Returns the parameter through which the key was given, or null if there is no key.
  const Parameter* key_parameter() const;
  bool has_key() const { return key_parameter() != nullptr; }
  std::string_view key_text() const;

  /// Returns the chosen language model, or null. Throws `Failure` for an unknown language.
  const LanguageModel* language() const;
  void forget_language();
  /// Returns the given alphabet, or else the language's letters. Throws `Failure` if it is invalid.
  Alphabet symbols() const;

  Unit unit() const { return choice(parameter::unit, Unit::line); }
  /// Throws `Failure` unless the unit is a line. In the error message, `reason` follows the word
  /// "since".
  void refuse_long_units(std::string_view reason) const;

  /// Returns the warnings that apply to any cipher and key.
  std::vector<KeyWarning> warnings() const;

  /// Reads a parameter that has fixed choices, as an enumeration with the same order. Throws
  /// `Failure` for any other value.
  template <typename Choice>
  Choice choice(const Parameter& parameter, Choice usual) const {
    return (*this)[parameter] ? static_cast<Choice>(choice_index(parameter)) : usual;
  }
  template <typename Choice>
  void choose(const Parameter& parameter, Choice choice) {
    set_choice_index(parameter, static_cast<std::size_t>(choice));
  }

  /// The model that the `model` parameter names, once its file has been read.
  std::shared_ptr<const LanguageModel> own_model{};
  Accents accents = Accents::compose;
  std::uint64_t max_result = kDefaultMaxLine;  ///< See `Cipher::expands`.

 private:
  std::size_t choice_index(const Parameter& parameter) const;
  void set_choice_index(const Parameter& parameter, std::size_t index);

  std::map<const Parameter*, Value> values_;
};

}  // namespace untwist
