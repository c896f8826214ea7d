// The untwist library. Nothing here prints, exits or installs a signal handler, and any number of
// threads may call it at once.
#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <iosfwd>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <stdexcept>
#include <stop_token>
#include <string>
#include <string_view>
#include <vector>

namespace untwist {

/// An unknown cipher, an unusable key, a bad text, a failed write, or a stop that was asked for.
class Error : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// The first text of a list that is bad, or whose own key is.
class BadItem : public Error {
 public:
  BadItem(std::size_t item, const std::string& cause)
      : Error("item " + std::to_string(item) + ": " + cause), item_(item) {}

  std::size_t item() const { return item_; }  ///< From 0.

 private:
  std::size_t item_;
};

/// One step of a recipe, which is what the command's `--then` adds.
struct RecipeStep {
  std::string cipher;
  std::optional<std::string> key{};
  /// The other key options by name, such as `alphabet`, `unit` or `key_field`.
  std::map<std::string, std::string> key_options{};

  bool operator==(const RecipeStep&) const = default;
};

/// Each member means what the command's option of that name does. Later releases add members only
/// at the end.
struct Options {
  std::string cipher;
  std::optional<std::string> key{};  ///< Without one, a contest cipher reads its own keys.
  std::optional<std::string> pairs{};
  std::optional<std::string> alphabet{};
  std::optional<std::string> advance{};
  std::optional<std::string> restart{};
  std::optional<std::string> inverted{};
  bool strict = false;
  bool concatenated = false;
  std::size_t threads = 0;  ///< 0 for one on each CPU. Short work needs only the caller's.
  std::optional<std::string> unit{};
  std::optional<std::string> move{};
  // With one of these four, all but the parts that it picks is copied, line ends included.
  std::optional<std::string> field{};
  std::optional<std::string> csv_field{};
  std::optional<std::string> json_field{};
  std::optional<std::string> match{};
  std::optional<std::string> delimiter{};
  std::optional<std::string> key_field{};
  std::uint64_t header = 0;
  bool raw_cells = false;
  bool random_key = false;  ///< For `encode`, as is the next.
  std::optional<std::uint64_t> seed{};
  std::optional<std::string> key_length{};  ///< For random keys, and for `crack`.
  std::optional<std::string> lang{};
  std::optional<std::string> model{};  ///< The file is read at each call.
  bool exact = false;
  std::stop_token stop{};  ///< After a request, a call soon throws `Error`.
  // For `decode_files` and `decode_stream`.
  std::vector<std::string> glob{};
  std::vector<std::string> exclude{};
  bool hidden = false;
  bool binary = false;
  std::optional<std::uint64_t> max_line{};
  std::optional<std::string> output{};  ///< With this or the next, `out` gets nothing.
  std::optional<std::string> out_dir{};
  bool skip_existing = false;
  // For `crack`.
  std::optional<std::string> crib{};
  std::optional<std::uint64_t> max_key_length{};
  std::optional<std::uint64_t> effort{};
  bool per_line = false;  ///< Far quicker, and less thorough. Each text must then be one line.
  /// For texts, which have no other diagnostics: is told of odd options, and of the first odd text.
  std::function<void(const std::string&)> on_warning{};
  /// Key options by the names that `ciphers()` lists. This also reaches those that have no member.
  std::map<std::string, std::string> key_options{};
  /// The further steps of a recipe, after `cipher`. The outermost comes first, for `encode` too.
  std::vector<RecipeStep> then{};
};

/// Both give each record's result on a new line. The last gets a line end only if `text` ends with
/// one. They throw `Error` for anything that would make the command's exit status other than 0,
/// but take NULs and lines of any length.
std::string decode(std::string_view text, const Options& options);
std::string encode(std::string_view text, const Options& options);

/// The results for a list. A string for each would cost more than its decoding does.
struct TextList {
  std::vector<std::string_view> texts;
  std::shared_ptr<const void> memory;  ///< What those refer to.
};

/// The same for many texts, each on its own, and far sooner than by a call for each. `keys` is
/// empty, or has one for each text. In a recipe, they are for the one step that lacks its key.
/// If parts are picked, only some text has to have one.
TextList decode_each(std::span<const std::string_view> texts, const Options& options,
                     std::span<const std::string_view> keys = {});
TextList encode_each(std::span<const std::string_view> texts, const Options& options,
                     std::span<const std::string_view> keys = {});

struct Diagnostic {
  std::string input;
  std::uint64_t line;  ///< 0 if no one line is meant.
  std::string message;
  int status;  ///< As the command's: 0 for a warning, 1 for bad text, 2 for an unreadable input.
};

struct Cracked {
  std::string text;
  std::string cipher{};  ///< Within any layers. Empty if no key was found; `text` is then as given.
  std::optional<std::string> key{};
  double confidence = 0;  ///< From 0 to 1, and under 0.5 if it is doubtful.
  bool doubtful = true;   ///< Where the command's status would be 1. `text` is then only a guess.
  std::string language{};
  std::vector<Options> steps{};  ///< With each in turn, `decode` gives the same.
  std::vector<Diagnostic> diagnostics{};
  std::vector<RecipeStep> recipe{};  ///< The layers from the outside in, and then the cipher.
};

/// Finds the key of a text, or one for each. `cipher` may be "auto", or names with commas between.
Cracked crack(std::string_view text, const Options& options);
std::vector<Cracked> crack_each(std::span<const std::string_view> texts, const Options& options);

struct CipherInfo {
  std::string name;
  std::string summary;
  std::string key_form;  ///< In words. Empty if it has no key, as is the next.
  std::string example_key;
  std::vector<std::string> options;  ///< Those for its key, as `Options` names them.
};

std::vector<CipherInfo> ciphers();

/// Called from any thread, one call at a time.
using OnDiagnostic = std::function<void(const Diagnostic&)>;

struct Summary {
  std::uint64_t records;
  std::uint64_t bad_records;  ///< Each gave an empty line, or was copied if parts are picked.
  int status;                 ///< The highest of all diagnostics.
};

/// Both decode in order on many threads, as the command does, with packed files and
/// wide encodings recognised. Directories are walked. Faults of an input are reported, not thrown.
[[nodiscard]] Summary decode_files(const std::vector<std::filesystem::path>& paths,
                                   std::ostream& out, const Options& options,
                                   const OnDiagnostic& on_diagnostic = {});
[[nodiscard]] Summary decode_stream(std::istream& in, std::ostream& out, const Options& options,
                                    const OnDiagnostic& on_diagnostic = {});

}  // namespace untwist
