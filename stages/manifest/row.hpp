// One row of a manifest, which gives the recipe of one input. `crack` writes its report in the same
// format. docs/corpora.md describes it.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <utility>
#include <variant>
#include <vector>

#include "stages/decode/cipher_options.hpp"
#include "stages/format/crack_result.hpp"
#include "stages/split/text_options.hpp"

namespace untwist {

struct ManifestRow {
  std::uint64_t line = 0;
  std::string file{};
  /// Its first cipher is empty if the row says that the input is to be copied.
  CipherOptions options{};
  TextOptions text{};
  /// All the options that the row has set, as one string. Two rows agree if these are equal.
  std::string spelling{};

  /// Sets the member or column `name`, which must be as `normal_column_name` returns it. Returns
  /// false if that name has no meaning. Throws `Failure` for an invalid value or a misspelt name.
  bool set(std::string_view name, std::string_view value);
  /// Sets the cipher or a key option of a step, and adds the step if it is the next one. Returns
  /// false if `name` is neither.
  bool set_in_step(std::size_t step, std::string_view name, std::string_view value);
};

/// Returns `name` in lower case, and with an underscore between its words.
std::string normal_column_name(std::string_view name);

/// Returns a file's name as a manifest has it. A name that is not UTF-8 is escaped.
std::string name_in_manifest(std::string_view name);

/// The value of an option that is not a key option. A switch is listed only if it is on.
using OptionValue = std::variant<std::string, std::uint64_t, std::monostate>;

/// Lists the options that say how an input is read, unless they have their default values.
std::vector<std::pair<std::string_view, OptionValue>> reading_options(const FieldOptions& fields,
                                                                      const TextOptions& text);

/// Returns a line of the report of `crack`. A result without a recipe is for an input in which
/// there was nothing to decode.
std::string report_row(std::string_view file, const CrackResult& result, const TextOptions& text,
                       bool is_doubtful);

}  // namespace untwist
