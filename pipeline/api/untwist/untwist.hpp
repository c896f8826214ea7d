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

/// Thrown for an unknown cipher, an invalid key or text, a failed write, or a requested stop.
class Error : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// Identifies the first text of a list that is invalid or has an invalid key.
class BadItem : public Error {
 public:
  BadItem(std::size_t item, const std::string& cause)
      : Error("item " + std::to_string(item) + ": " + cause), item_(item) {}

  std::size_t item() const { return item_; }  ///< The zero-based index in the list.

 private:
  std::size_t item_;
};

/// One step of a recipe. It corresponds to one `--then` on the command line.
struct RecipeStep {
  std::string cipher;
  std::optional<std::string> key{};
  /// The other key options by name, such as `alphabet`, `unit` or `key_field`.
  std::map<std::string, std::string> key_options{};

  bool operator==(const RecipeStep&) const = default;
};

/// Each member has the same meaning as the command-line option of that name. Later releases add
/// members only at the end.
struct Options {
  std::string cipher{};
  /// If unset, a cipher that has a contest format reads its keys from the input.
  std::optional<std::string> key{};
  std::optional<std::string> pairs{};
  std::optional<std::string> alphabet{};
  std::optional<std::string> advance{};
  std::optional<std::string> restart{};
  std::optional<std::string> inverted{};
  bool strict = false;
  bool concatenated = false;
  std::size_t threads = 0;  ///< 0 means one thread per CPU. Small jobs run on the calling thread.
  std::optional<std::string> unit{};
  std::optional<std::string> move{};
  // If one of the next four is set, only the fields that it selects are transformed. Everything
  // else is copied unchanged, including line endings.
  std::optional<std::string> field{};
  std::optional<std::string> csv_field{};
  std::optional<std::string> json_field{};
  std::optional<std::string> match{};
  std::optional<std::string> delimiter{};
  std::optional<std::string> key_field{};
  std::uint64_t header = 0;
  bool raw_cells = false;
  bool random_key = false;  ///< This and `seed` are only for `encode`.
  std::optional<std::uint64_t> seed{};
  std::optional<std::string> key_length{};  ///< For random keys, and for `crack`.
  std::optional<std::string> lang{};
  std::optional<std::string> model{};  ///< The path of a model file, which is read on every call.
  bool exact = false;
  std::stop_token stop{};  ///< When a stop is requested, the call soon throws `Error`.
  // For `decode_files`, `decode_stream` and `scan_files`.
  std::vector<std::string> glob{};
  std::vector<std::string> exclude{};
  bool hidden = false;
  bool binary = false;
  /// For a string too, this limits a decompressed message and a record of several lines.
  std::optional<std::uint64_t> max_line{};
  /// If this or `out_dir` is set, nothing is written to the stream `out`.
  std::optional<std::string> output{};
  std::optional<std::string> out_dir{};
  bool skip_existing = false;
  // For `crack`.
  std::optional<std::string> crib{};
  std::optional<std::uint64_t> max_key_length{};
  std::optional<std::uint64_t> effort{};
  bool per_line = false;  ///< Much faster, but less thorough. Each text must be a single line.
  /// Receives warnings from the functions that decode or encode strings, which return no
  /// diagnostics. It is called for suspicious options, and for the first suspicious text.
  std::function<void(const std::string&)> on_warning{};
  /// Key options, by the names that `ciphers()` lists. This can also set options that have no
  /// member of their own.
  std::map<std::string, std::string> key_options{};
  /// The steps of a recipe that follow `cipher`. The outermost step comes first, also for `encode`.
  std::vector<RecipeStep> then{};
  // These three are also only for `crack`.
  std::vector<std::string> cribs{};    ///< All of these must occur, as well as `crib`.
  std::optional<std::string> known{};  ///< What some symbols stand for, such as "P=y,Q=e".
  bool spaces = false;  ///< Restores the gaps between words. `Cracked::steps` do not repeat that.
  /// For `scan`. If there are any words, only the places where they occur are reported.
  std::vector<std::string> find{};
};

/// Both functions put each record's result on its own line. The last result gets a line ending only
/// if `text` ends with one. They throw `Error` for anything that would give the command a non-zero
/// exit status, except that they accept NUL bytes and lines of any length.
std::string decode(std::string_view text, const Options& options);
std::string encode(std::string_view text, const Options& options);

/// The results for a list of texts. They are views into shared storage, because allocating a string
/// for each result would cost more than decoding it.
struct TextList {
  std::vector<std::string_view> texts;
  std::shared_ptr<const void> memory;  ///< Owns the storage that `texts` refers to.
};

/// Like `decode` and `encode`, for many independent texts, and much faster than one call for each.
/// `keys` is empty or has one key for each text. In a recipe, the keys apply to the one step whose
/// key is missing. If fields are selected, it is enough that one of the texts contains a field.
TextList decode_each(std::span<const std::string_view> texts, const Options& options,
                     std::span<const std::string_view> keys = {});
TextList encode_each(std::span<const std::string_view> texts, const Options& options,
                     std::span<const std::string_view> keys = {});

/// A text, a key or a result in a column. It is unset if the row is null.
using NullableText = std::optional<std::string_view>;

/// Gives access to texts or keys that the caller stores in its own way, such as an Arrow array.
class TextColumn {
 public:
  virtual ~TextColumn() = default;

  virtual std::size_t size() const = 0;
  /// Fills `rows` with the rows from number `first` on. A row that is not stored as text, such as a
  /// number, may be written into `storage`. Several threads call this at once.
  virtual void read(std::size_t first, std::span<NullableText> rows,
                    std::string& storage) const = 0;
};

/// Receives the results for a column.
class ColumnWriter {
 public:
  virtual ~ColumnWriter() = default;

  /// Is called first. The column is divided into `parts` ranges of consecutive rows.
  virtual void start(std::size_t parts) = 0;
  /// Receives the next results of one part, which are valid only during the call. Several threads
  /// call this at once, but never for the same part.
  virtual void append(std::size_t part, std::span<const NullableText> results) = 0;
};

struct ColumnOptions {
  const TextColumn* keys = nullptr;  ///< If set, it has one key for each text.
  bool requires_utf8 = false;        ///< A row is bad if its result is not UTF-8.
  /// If set, a bad row gives a null instead of throwing `BadItem`, and a column in which no row has
  /// a selected field gives a warning instead of throwing `Error`.
  bool bad_rows_are_null = false;
};

/// Like `decode_each` and `encode_each`, but they need no list of all texts or of all results. A
/// result is null if its text or its key is null.
void decode_column(const TextColumn& texts, ColumnWriter& results, const Options& options,
                   const ColumnOptions& column_options = {});
void encode_column(const TextColumn& texts, ColumnWriter& results, const Options& options,
                   const ColumnOptions& column_options = {});

struct Diagnostic {
  std::string input;
  std::uint64_t line;  ///< 0 if the diagnostic is not about a specific line.
  std::string message;
  /// The command's exit status: 0 for a warning, 1 for bad text, 2 for an unreadable input.
  int status;
};

struct Cracked {
  std::string text;
  /// The innermost cipher, inside any encoding layers. It is empty if no key was found, and `text`
  /// is then the unchanged input.
  std::string cipher{};
  std::optional<std::string> key{};
  double confidence = 0;  ///< The probability that every byte is right. Below 0.95 is doubtful.
  /// True if the command would exit with status 1. `text` is then only a guess.
  bool doubtful = true;
  std::string language{};
  std::vector<Options> steps{};  ///< Calling `decode` with each of these in turn reproduces `text`.
  std::vector<Diagnostic> diagnostics{};
  std::vector<RecipeStep> recipe{};  ///< The encoding layers, outermost first, and then the cipher.
};

/// Finds the key of one text, or a separate key for each text, and decodes with it.
/// `options.cipher` may be "auto" or a comma-separated list of names.
Cracked crack(std::string_view text, const Options& options);
std::vector<Cracked> crack_each(std::span<const std::string_view> texts, const Options& options);

struct CipherInfo {
  std::string name;
  std::string summary;
  /// Describes the key in words. This and `example_key` are empty if the cipher has no key.
  std::string key_form;
  std::string example_key;
  std::vector<std::string> options;  ///< The cipher's key options, as `Options` names them.
};

std::vector<CipherInfo> ciphers();

/// May be called from any thread, but never concurrently.
using OnDiagnostic = std::function<void(const Diagnostic&)>;

struct Summary {
  std::uint64_t records;
  /// Each produced an empty line, or was copied unchanged if fields are selected.
  std::uint64_t bad_records;
  int status;  ///< The highest status of any diagnostic.
};

/// Both functions decode on several threads and keep the output in order, as the command does. They
/// detect compressed files, UTF-16 and UTF-32. Directories are read recursively. Errors in an input
/// are reported to `on_diagnostic` instead of being thrown.
[[nodiscard]] Summary decode_files(const std::vector<std::filesystem::path>& paths,
                                   std::ostream& out, const Options& options,
                                   const OnDiagnostic& on_diagnostic = {});
[[nodiscard]] Summary decode_stream(std::istream& in, std::ostream& out, const Options& options,
                                    const OnDiagnostic& on_diagnostic = {});

/// A piece of encoded text, or a place where one of `Options::find` occurs.
struct Find {
  std::string file;                ///< It is empty for a string.
  std::uint64_t line;              ///< It counts from 1.
  std::size_t column;              ///< It counts bytes from 1.
  std::size_t length;              ///< The number of bytes that `recipe` decodes to `text`.
  std::vector<RecipeStep> recipe;  ///< It is empty for plain text.
  std::string text;                ///< It is UTF-8, and its control characters are not escaped.
};

/// These three find the encoded text within strings, as `untwist scan` does, and need no cipher. A
/// run that decompresses to too much is reported to `Options::on_warning`.
std::vector<Find> scan(std::string_view text, const Options& options = {});
std::vector<std::vector<Find>> scan_each(std::span<const std::string_view> texts,
                                         const Options& options = {});
/// Returns `text` with each find decoded in place, and the find's control characters escaped.
std::string replace_finds(std::string_view text, const Options& options = {});

/// Reads files as `decode_files` does. `on_find` is called in the order of the input, from any
/// thread, but never concurrently. `Summary::records` is the number of finds.
[[nodiscard]] Summary scan_files(const std::vector<std::filesystem::path>& paths,
                                 const std::function<void(const Find&)>& on_find,
                                 const Options& options = {},
                                 const OnDiagnostic& on_diagnostic = {});

}  // namespace untwist
