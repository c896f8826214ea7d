// Applies a transform to texts that may each hold several messages, such as the lines that one step
// of a recipe hands to the next, or the sample on which a search tries its keys.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/kernels/kernels.hpp"
#include "core/recipe/transform.hpp"
#include "core/text/line_endings.hpp"
#include "core/text/unit.hpp"

namespace untwist {

/// Splits texts into messages, and puts the results back between the original line endings. The
/// texts are split once, so trying another key on them costs only that key's work.
class TextMapper {
 public:
  /// What happens to the blanks around a message.
  enum class Blanks : std::uint8_t { transformed, copied, dropped };
  /// What happens to the result of a text that has a bad message.
  enum class OnBad : std::uint8_t {
    drop,      ///< The text has no result.
    truncate,  ///< The result ends before that message.
    fill,      ///< The message is replaced by as many `#` characters.
  };

  struct Rules {
    std::optional<Unit> unit{};  ///< With no unit, all the bytes of a text are one message.
    bool exact = true;           ///< Only LF ends a line, and a byte-order mark is text.
    Blanks blanks = Blanks::transformed;
    OnBad on_bad = OnBad::drop;
    bool keeps_crs = false;  ///< See `Messages::keeps_crs`.
  };

  explicit TextMapper(Rules rules) : rules_(rules) {}
  /// Splits a copy of one `text`, for use with `map`. Bad messages are filled in.
  explicit TextMapper(std::string_view text, const Kernels& kernels = best_kernels(),
                      Unit unit = Unit::line);

  /// Sets which characters end a line, for texts that are pieces of a longer one. Without this
  /// call, the ending of each text's first line determines that.
  void set_line_endings(LineEndings endings) { line_endings_ = endings; }
  /// Splits `texts`, which must stay valid for as long as they are used.
  void assign(const Messages& texts);
  /// Returns the messages of all texts.
  Messages messages() const { return messages_; }

  /// Does to the texts from `first` up to `last` what `Transform::apply` does to messages.
  bool apply(std::size_t first, std::size_t last, const Transform& transform, CipherState& state,
             Buffer& out) {
    if (is_split_) return apply_to_pieces(first, last, transform, state, out);
    return transform.apply({texts_.subspan(first, last - first), messages_.ascii, messages_.kernels,
                            messages_.single_lines, messages_.keeps_crs},
                           state, out);
  }
  /// Returns the first bad message of a text that `apply` found bad.
  const Message& bad_message(std::size_t text) const;

  /// Returns the result of the only text. It is valid until the next call.
  std::string_view map(const Transform& transform, CipherState& state);
  std::string_view map(const Transform& transform) {
    CipherState start;
    return map(transform, start);
  }
  /// Whether the last call of `map` met no bad message.
  bool was_good() const { return was_good_; }
  /// Returns the result of each of its messages. That of a bad message is empty.
  std::vector<std::string> results() const;
  /// Returns how many bytes its bad messages had.
  std::size_t bad_size() const;

 private:
  /// The bytes around a message, which are copied.
  struct Frame {
    std::string_view before;
    std::string_view after;
    LineEndings endings = LineEndings::lf_only;
    std::string_view original{};  ///< Set if the message is a copy with LF for each line ending.
  };

  void split(const Message& text);
  void add(Message message, Frame frame);
  bool apply_to_pieces(std::size_t first, std::size_t last, const Transform& transform,
                       CipherState& state, Buffer& out);
  bool join(std::size_t text, std::string_view& results, Buffer& out);

  Rules rules_;
  std::optional<LineEndings> line_endings_;
  std::span<Message> texts_;
  Messages messages_{};
  bool is_split_ = false;  ///< If not, each text is one message, and the next four are unused.
  std::vector<Message> pieces_;
  std::vector<Frame> frames_;
  std::vector<std::size_t> firsts_;  ///< The index of each text's first piece, and then the count.
  std::vector<Buffer> copies_;
  Buffer results_;

  // These serve `map`.
  Buffer own_text_;
  Message own_message_;
  Buffer own_result_;
  bool was_good_ = true;
};

}  // namespace untwist
