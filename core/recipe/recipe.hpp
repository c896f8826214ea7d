// A recipe is a list of ciphers with their keys. `decode` and `encode` run one, and `crack` returns
// one. A single cipher is a recipe of one step.
#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "core/recipe/cipher.hpp"
#include "core/recipe/key_cache.hpp"
#include "core/recipe/text_mapper.hpp"

namespace untwist {

struct Step {
  const Cipher* cipher;
  /// Null if the keys come from a contest input. With `record_keys`, it is only an example.
  std::shared_ptr<const Key> key;
  std::shared_ptr<const KeyTemplate> record_keys{};  ///< Set if each record brings its own key.

  /// Returns the names and values of the key options that give this step.
  std::vector<std::pair<std::string_view, std::string>> options() const;
  /// Returns those options for use in a message, each with a space before it.
  std::string describe_options() const;
  /// Returns this step with another unit. Unless `is_spelled`, the options leave the unit out.
  Step with_unit(Unit unit, bool is_spelled = true) const;
  bool is_stateful() const { return key && !record_keys && key->transform->is_stateful(); }
};

/// A recipe never changes, so all threads share one. A `RecipeRunner` holds the state.
struct Recipe {
  std::vector<Step> steps;  ///< The outermost layer comes first, in both directions.
  Direction direction = Direction::decode;
  bool exact = false;      ///< Between steps, only LF ends a line, and a byte-order mark is text.
  bool on_fields = false;  ///< The messages are fields, and not whole records.

  /// The first step decides what a record is.
  Unit unit() const { return steps[0].key ? steps[0].key->unit : Unit::line; }
  bool is_stateful() const;
  /// Returns the first step that is a byte code, or null. The steps before it are text ciphers, so
  /// it decides what the ciphertext is like.
  const Step* outer_code() const;
  bool has_byte_code() const { return outer_code() != nullptr; }
  bool has_binary_ciphertext() const {
    return has_byte_code() && outer_code()->cipher->has_binary_ciphertext();
  }
  /// Whether a short record can give a huge result. Such records must be decoded one at a time.
  bool expands() const;
  /// Whether a result may be any bytes, and so may bring its own line ending.
  bool yields_bytes() const { return direction == Direction::decode && has_byte_code(); }

  /// Whether the whole input is one message of exact bytes, to which nothing is added.
  bool is_byte_stream() const { return unit() == Unit::file && has_byte_code(); }
  /// Whether a byte stream is taken from the input as it is stored, and not as text.
  bool reads_bytes() const { return direction == Direction::encode || has_binary_ciphertext(); }
  /// Whether the line feed that ends a byte stream's ciphertext has to be removed before decoding.
  /// `encode` has added it, and the code would take it for data.
  bool ignores_last_line_feed() const {
    return yields_bytes() && outer_code()->cipher->copies_line_endings;
  }
  /// Whether a byte stream that decodes to text gets a final line ending after all. That is so if
  /// the stream was only inferred from wrapped lines, and the last step is a text cipher.
  bool completes_last_line() const;

  /// Returns the index of the step that runs in position `order`. Encoding starts with the last.
  std::size_t index_at(std::size_t order) const {
    return direction == Direction::decode ? order : steps.size() - 1 - order;
  }
  /// Returns how step `index` divides the bytes that it is given into messages.
  TextMapper::Rules rules_for(std::size_t index) const;

  /// Returns the steps as they follow `untwist decode`, for use in a message.
  std::string describe() const;
  /// Returns `cause` with the number and the name of step `index` in front, if there are several.
  std::string step_error(std::size_t index, std::string_view cause) const;
};

/// Returns `cause` with the number and the name of a step in front.
std::string in_step(std::size_t index, const Cipher& cipher, std::string_view cause);

}  // namespace untwist
