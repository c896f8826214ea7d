// What decoding a chunk produces: formatted output, notes, and the lines of bad records.
#pragma once

#include <algorithm>
#include <cstdint>
#include <initializer_list>
#include <string>
#include <string_view>
#include <vector>

#include "core/transform.hpp"
#include "stages/text/lines.hpp"
#include "stages/text/note.hpp"

namespace untwist {

enum class Layout : std::uint8_t { plain, with_filename, json };

struct ResultOptions {
  Layout layout = Layout::plain;
  bool fail_fast = false;
  bool quiet = false;  ///< Drops warnings.
};

/// What JSON output says of a record's key.
struct Label {
  std::string key;
  std::string_view cipher{};  ///< Only for a key that was searched for, as are the next two.
  std::string options{};      ///< The key options besides `--key`, as they would be typed.
  double confidence = 0;
};

/// A decoder asks for a `draft`, decodes into it, and then accepts it or rejects the record. In the
/// plain layout the draft is already in its place in the output.
class Results {
 public:
  /// Starts on a chunk of the input called `file`, which must last until `clear`.
  void start(const ResultOptions& options, std::string_view file);
  /// Forgets everything, and frees buffers that have grown far beyond `usual_size`.
  void clear(std::size_t usual_size);

  /// Accepts what `transform` makes of `message`, which holds `count` lines, unless it is bad.
  bool map(const Transform& transform, Message& message, bool ascii, const Kernels& kernels,
           Carry& carry, std::uint64_t line, const Label& label, std::size_t count = 1) {
    Buffer& out = plain_ ? output_ : scratch_;
    const std::size_t start = out.size();
    const bool good = transform.apply({{&message, 1}, ascii, &kernels}, carry, out);
    out.resize(start + (good && plain_ ? message.result_size + 1 : 0));
    if (good && plain_) records_ += count;
    if (good && !plain_) format({out.data(), message.result_size}, line, label);
    return good;
  }

  /// Room for `size` bytes and the padding.
  char* draft(std::size_t size) { return (plain_ ? output_ : scratch_).room(size + 1); }

  /// The draft holds one record. `label()` gives its `Label`, and is called only if that is needed.
  template <typename MakeLabel>
  void accept(std::size_t size, std::uint64_t line, const MakeLabel& label) {
    if (!plain_) return format({scratch_.data(), size}, line, wants_label() ? label() : Label{});
    output_.data()[output_.size() + size] = '\n';
    accept_plain(size + 1, 1);
  }

  /// The draft holds a record for each of `lines`, laid out as they are.
  void accept(const Lines& lines, const Label& label);

  /// Whether `accept_plain` may be used.
  bool is_plain() const { return plain_; }
  /// The draft holds `size` bytes of finished output: `count` records, each with its LF.
  void accept_plain(std::size_t size, std::size_t count) {
    output_.resize(output_.size() + size);
    records_ += count;
  }

  /// A bad record, made of the input's lines `raw`.
  void reject(std::uint64_t line, std::string cause, std::initializer_list<std::string_view> raw);

  void note(Note note);
  /// Says that there is no result for this input, so that no file is to be published.
  void withhold() { withheld_ = true; }

  /// Accepts `text` as one record.
  void add(std::string_view text, std::uint64_t line, const Label& label) {
    text.copy(draft(text.size()), text.size());
    accept(text.size(), line, [&] { return label; });
  }

  std::string_view file() const { return file_; }
  bool wants_label() const { return options_.layout == Layout::json; }
  std::string_view output() const { return output_.view(); }
  std::string_view rejects() const { return rejects_.view(); }
  const std::vector<Note>& notes() const { return notes_; }
  /// Routine notes past `Note::kListed`, which are only counted.
  std::uint64_t unlisted() const { return routine_ - std::min(routine_, Note::kListed); }
  Severity worst() const { return worst_; }
  /// Whether the output is cut short or missing.
  bool is_incomplete() const { return withheld_ || worst_ == Severity::error; }
  std::uint64_t records() const { return records_; }
  std::uint64_t bad_records() const { return bad_records_; }
  /// Whether `fail_fast` met a bad record. Everything after that is ignored.
  bool halted() const { return halted_; }

 private:
  void format(std::string_view text, std::uint64_t line, const Label& label);
  void open_record(std::uint64_t line);

  ResultOptions options_;
  std::string_view file_;
  bool plain_ = true;  ///< Whether drafts go straight to the output.
  bool halted_ = false;
  bool withheld_ = false;
  Buffer output_;
  Buffer scratch_;
  Buffer rejects_;
  std::vector<Note> notes_;
  std::uint64_t routine_ = 0;
  std::uint64_t records_ = 0;
  std::uint64_t bad_records_ = 0;
  Severity worst_ = Severity::notice;
};

}  // namespace untwist
