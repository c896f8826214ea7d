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
  bool is_directory() const;
};

struct Input {
  enum class Kind : std::uint8_t {
    file,     ///< Reading never blocks for long.
    live,     ///< A pipe, terminal or followed file.
    skipped,  ///< Not read; only its diagnostic is reported.
    failed,   ///< Cannot be read; its diagnostic gives the reason.
  };

  /// How the input came to be listed.
  enum class Origin : std::uint8_t {
    named,     ///< The user gave it.
    selected,  ///< It is in a directory or an archive.
    /// It is not selected itself, and is read only if it is an archive, as its name suggests.
    if_archive,
  };

  /// Its path, as diagnostics show it. A member of an archive is called `ARCHIVE/MEMBER`.
  std::string name;
  Kind kind = Kind::file;
  /// The offset in `name` of the path relative to the directory operand. For a file that was named
  /// directly, the offset of its base name.
  std::size_t relative_start = 0;
  std::optional<InputDiagnostic> diagnostic{};  ///< Reported when the job reaches this input.
  /// Set for an input that is not opened by its name.
  std::function<std::unique_ptr<Source>(const Stop&)> open{};
  std::optional<std::string> text{};  ///< Set if the input was given as literal text.
  Origin origin = Origin::named;
  std::shared_ptr<const Input> archive{};  ///< Set if the input is a member of this archive.
  /// If it is not empty, the input must be an archive, and only this path within it is read.
  std::string wanted_member{};
  /// The path of its result under `--out-dir`, once that path has been reserved.
  std::optional<std::string> output{};
  /// Set if `diagnostic` is about an archive whose members may have been read wrongly.
  bool is_unverified = false;

  /// Throws `Failure` if it cannot be opened.
  std::unique_ptr<Source> source(const Stop& stop) const;
  bool is_standard_input() const { return open && name == kStandardInput; }
  bool is_read() const { return kind == Kind::file || kind == Kind::live; }
  /// Whether its name suggests an archive, or the user has named a member of it.
  bool is_meant_as_archive() const;
  /// Returns the input itself, or the outermost archive that it is in.
  const Input& outermost() const { return archive ? archive->outermost() : *this; }
  /// Makes this an input that is not read, for the given reason.
  void refuse(Severity severity, std::string why);
};

/// Returns `path` without any slash at its start or end, and without components that are `.`.
std::string normal_member_path(std::string_view path);

/// Lists the inputs, walking directories depth first with names in byte order. With no operands,
/// the input is standard input. The list is complete before anything is written, so a walk never
/// finds this run's own output.
std::vector<Input> list_inputs(const std::vector<Operand>& operands, const Selection& selection);

}  // namespace untwist
