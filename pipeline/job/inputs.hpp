// Turns the paths that a user names into the list of inputs, walking directories.
#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "stages/diagnostic.hpp"
#include "stages/read/source.hpp"
#include "stages/system/stop.hpp"

namespace untwist {

/// The name of standard input.
inline constexpr std::string_view kStandardInput = "<stdin>";

/// What a user names as an input.
struct Operand {
  std::string word;      ///< A path, or `-` for standard input,
  bool is_text = false;  ///< unless it is the text itself.

  bool is_standard_input() const { return !is_text && word == "-"; }
};

struct Input {
  enum class Kind : std::uint8_t {
    file,     ///< Reading it never waits for long.
    live,     ///< A pipe, terminal or followed file.
    skipped,  ///< It is no input after all; only its note is reported.
    missing,  ///< It cannot be opened, and its note says why.
  };

  std::string name;  ///< Its path, as diagnostics show it.
  Kind kind = Kind::file;
  /// Where in `name` its path within the named directory starts, or else its base name.
  std::size_t relative_start = 0;
  std::optional<InputDiagnostic> diagnostic{};  ///< Reported when its turn comes.
  /// Set for an input that is not opened by its name.
  std::function<std::unique_ptr<Source>(const Stop&)> open{};
  std::optional<std::string> text{};  ///< Set if it was given as such.

  /// Throws `Failure` if it cannot be opened.
  std::unique_ptr<Source> source(const Stop& stop) const;
  bool is_standard_input() const { return open && name == kStandardInput; }
  bool is_read() const { return kind == Kind::file || kind == Kind::live; }
};

/// Which of a directory's files are read.
struct Selection {
  std::vector<std::string> globs{};
  std::vector<std::string> excluded{};  ///< For names, or with a slash for paths.
  bool hidden = false;
  std::string passed_over_suffix{};
  Severity empty_walk = Severity::warning;

  /// For a file or directory. Its path within the walk starts at `relative_start`.
  bool excludes(const std::string& path, std::size_t relative_start) const;
  bool hides(const std::string& name) const { return !hidden && name.starts_with('.'); }
  bool is_passed_over(const std::string& file_name) const {
    return !passed_over_suffix.empty() && file_name.ends_with(passed_over_suffix);
  }
  bool includes(const std::string& file_name) const;

  /// Whether the walk would read a file with this path within it, if there were one.
  bool would_read(const std::filesystem::path& within) const;
};

/// Depth first, with names in byte order. No operand means standard input. The list is complete
/// before anything is written, so a walk never meets this run's own output.
std::vector<Input> list_inputs(const std::vector<Operand>& operands, const Selection& selection);

}  // namespace untwist
