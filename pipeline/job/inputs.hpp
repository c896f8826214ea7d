// Turns the paths that a user names into the list of inputs, walking directories.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "pipeline/job/selection.hpp"
#include "stages/diagnostic.hpp"
#include "stages/read/source.hpp"
#include "stages/system/stop.hpp"

namespace untwist {

/// The name of standard input.
inline constexpr std::string_view kStandardInput = "<stdin>";

/// An input as the user gave it on the command line.
struct Operand {
  std::string word;      ///< A path, `-` for standard input, or literal text.
  bool is_text = false;  ///< Whether `word` is literal text.

  bool is_standard_input() const { return !is_text && word == "-"; }
};

struct Input {
  enum class Kind : std::uint8_t {
    file,     ///< Reading never blocks for long.
    live,     ///< A pipe, terminal or followed file.
    skipped,  ///< Not read; only its diagnostic is reported.
    missing,  ///< Cannot be opened; its diagnostic gives the reason.
  };

  std::string name;  ///< Its path, as diagnostics show it.
  Kind kind = Kind::file;
  /// The offset in `name` of the path relative to the directory operand. For a file that was named
  /// directly, the offset of its base name.
  std::size_t relative_start = 0;
  std::optional<InputDiagnostic> diagnostic{};  ///< Reported when the job reaches this input.
  /// Set for an input that is not opened by its name.
  std::function<std::unique_ptr<Source>(const Stop&)> open{};
  std::optional<std::string> text{};  ///< Set if the input was given as literal text.

  /// Throws `Failure` if it cannot be opened.
  std::unique_ptr<Source> source(const Stop& stop) const;
  bool is_standard_input() const { return open && name == kStandardInput; }
  bool is_read() const { return kind == Kind::file || kind == Kind::live; }
};

/// Lists the inputs, walking directories depth first with names in byte order. With no operands,
/// the input is standard input. The list is complete before anything is written, so a walk never
/// finds this run's own output.
std::vector<Input> list_inputs(const std::vector<Operand>& operands, const Selection& selection);

}  // namespace untwist
