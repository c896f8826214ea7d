// The `hex` encoding writes each byte as two hexadecimal digits, as in RFC 4648.

#include <algorithm>
#include <cstdint>
#include <optional>
#include <utility>

#include "core/ciphers/hex_notation.hpp"
#include "core/ciphers/transforms/bit_groups.hpp"
#include "core/recipe/registry.hpp"

namespace untwist::hex {
namespace {

struct Code {
  static constexpr std::string_view kDigits = "0123456789abcdef";
  static constexpr DigitTable kTable{kDigits, "0123456789ABCDEF"};
};

constexpr std::string_view kBothCases = "0123456789abcdef0123456789ABCDEF";
constexpr DigitSyntax kSyntax{4, {&kBothCases, 1}};

constexpr std::string_view kDumpRule =
    "this looks like a hex dump, whose first column is an offset and not data; use 'untwist decode "
    "hexdump'";

/// Reads groups of digits. Its functions return the rule that the text violates, if there is one.
class GroupReader {
 public:
  GroupReader(Notation notation, const Kernels& kernels)
      : notation_(notation), kernels_(&kernels) {}

  /// Removes what it has read from `text`, which then starts with any offending character.
  std::string_view read(std::string_view& text, Buffer& out) {
    to_ = out.room(text.size() + 1);
    std::string_view rule;
    while (!text.empty() && (rule = take(text)).empty()) continue;
    out.resize(to_ - out.data());
    return rule;
  }

  std::string_view finish(Buffer& out) {
    to_ = out.room(1);
    const std::string_view rule = last_ == '\\' ? kPrefixRule : end_group('\n');
    out.resize(to_ - out.data());
    if (!rule.empty() || !has_half_byte_) return rule;
    return "the message has an odd number of digits; a byte takes two";
  }

 private:
  static constexpr std::string_view kPrefixRule =
      "a prefix must be 0x or \\x, and must be followed by digits";
  static constexpr std::string_view kEscapeRule =
      "every byte needs its own \\x; for text mixed with \\x escapes, use 'untwist decode escapes'";

  std::string_view take(std::string_view& text) {
    const char c = text[0];
    if (last_ == '\\' && to_lower(c) != 'x') return kPrefixRule;
    if (is_hex_digit(c)) return take_lines_of_digits(text) ? "" : take_digits(text);
    const std::string_view rule = take_other(c);
    if (rule.empty()) text.remove_prefix(1);
    last_ = c;
    return rule;
  }

  /// Takes whole bytes, and the line feeds between them. Returns whether there were any.
  bool take_lines_of_digits(std::string_view& text) {
    if (notation_ != Notation::digits || has_half_byte_ || prefix_ != '\0') return false;
    const char* const start = text.data();
    to_ = kernels_->pack_groups(Code::kTable, text, to_);
    const std::string_view taken(start, text.data());
    if (taken.empty()) return false;
    const std::size_t line_start = taken.rfind('\n') + 1;
    width_ = (line_start == 0 ? width_ : 0) + taken.size() - line_start;
    follows_offset_ = false;
    last_ = taken.back();
    return true;
  }

  std::string_view take_digits(std::string_view& text) {
    const std::size_t most = follows_escape_ ? std::min(text.size(), 2 - width_) : text.size();
    if (most == 0) return kEscapeRule;
    char* const bytes = to_;
    std::size_t digits = has_half_byte_ ? 1 : 0;
    unsigned last_two = last_digits_;
    std::size_t at = 0;
    for (std::uint8_t value = 0; at < most && (value = hex_value(text[at])) != kNoDigit; ++at) {
      last_two = last_two << 4 | value;
      bytes[digits++ / 2] = static_cast<char>(last_two);
    }
    to_ += digits / 2;
    has_half_byte_ = digits % 2 == 1;
    last_digits_ = last_two;
    width_ += at;
    follows_offset_ = false;
    last_ = text[at - 1];
    text.remove_prefix(at);
    return {};
  }

  std::string_view take_other(char c) {
    if (is_blank(c) && follows_offset_) return kDumpRule;
    follows_offset_ = c == ':' && width_ >= 4;
    if (is_separator(c)) return end_group(c);
    if (c == '\\') {
      const bool follows_digits = width_ > 0;
      if (follows_digits && (prefix_ != '\\' || width_ > 2)) return kEscapeRule;
      const std::string_view rule = end_group(c);
      follows_escape_ = follows_digits;
      return rule;
    }
    if (to_lower(c) != 'x')
      return "hex has only the digits 0 to 9 and a to f, the prefixes 0x and \\x, white space, "
             "commas, colons and dashes";
    // The 0 of a prefix has been taken for the first half of a byte.
    const bool follows_zero = last_ == '0' && std::exchange(has_half_byte_, false);
    if (last_ != '\\' && !follows_zero) return kPrefixRule;
    prefix_ = last_;
    width_ = 0;
    return {};
  }

  std::string_view end_group(char separator) {
    const std::size_t width = std::exchange(width_, 0);
    const bool has_prefix = std::exchange(prefix_, '\0') != '\0';
    const bool is_bare = !has_prefix && is_white_space(separator);
    follows_escape_ = false;
    if (width == 0 && has_prefix) return kPrefixRule;
    if (width == 2 && notation_ == Notation::single_digits)
      return "the first line has only single digits and a later group has two, so it is unclear "
             "whether a single digit is a byte; write two digits for every byte";
    if (width == 1 && notation_ == Notation::groups) return take_short_byte(is_bare, separator);
    if (width > 0 || !is_line_end(separator)) is_at_fold_ = false;
    if (has_half_byte_ && (notation_ == Notation::groups || !is_bare))
      return "a group has an odd number of digits; a byte takes two";
    return {};
  }

  /// A tool such as `fold` may have broken a line inside a byte.
  std::string_view take_short_byte(bool is_bare, char separator) {
    if (is_at_fold_)
      return "a line ends between two single digits, which may be one byte or two; remove all "
             "white space, or write two digits for every byte";
    is_at_fold_ = !std::exchange(has_short_byte_, true) && is_bare && is_line_end(separator);
    *to_++ = static_cast<char>(last_digits_ & 15);
    has_half_byte_ = false;
    return {};
  }

  Notation notation_;
  const Kernels* kernels_;
  bool has_short_byte_ = false;
  bool is_at_fold_ = false;      ///< The message's first single digit has just ended a line.
  bool follows_offset_ = false;  ///< A wide group has just ended in a colon, as an offset does.
  char* to_ = nullptr;
  char last_ = ' ';
  unsigned last_digits_ = 0;
  bool has_half_byte_ = false;

  // These describe the current group.
  std::size_t width_ = 0;
  char prefix_ = '\0';           ///< The first character of its prefix, if it has one.
  bool follows_escape_ = false;  ///< It directly follows another `\x` escape.
};

/// Holds the first line back until its notation is known.
class Decoding final : public CodeStream {
 public:
  static void map_fast(std::span<Message>& messages, const Kernels& kernels, Buffer& out) {
    for (; !messages.empty(); messages = messages.subspan(1)) {
      if (messages[0].text.substr(0, 3).find(' ') != 2)
        pack_fast(Code::kTable, messages, kernels, out);
      const std::size_t start = out.size();
      if (messages.empty() || !pack_spaced(messages[0].text, out)) return;
      end_result(messages[0], true, start, out);
    }
  }

  bool write(std::string_view piece, Buffer& out) override {
    std::string_view rest = piece;
    if (!reader_ && !take_first_line(rest)) return accept(piece);
    const std::uint64_t start = offset() + piece.size() - rest.size();
    return (reader_ || read_first_line(start, out)) && read(rest, start, out) && accept(piece);
  }

  bool finish(Buffer& out) override {
    if (!reader_ && !read_first_line(offset(), out)) return false;
    const std::string_view rule = reader_->finish(out);
    return rule.empty() || fail(rule);
  }

 private:
  /// Decodes pairs of digits with one space between them, or appends nothing and returns false.
  static bool pack_spaced(std::string_view text, Buffer& out) {
    if (text.size() % 3 != 2) return false;
    char* const bytes = out.room(text.size() / 3 + 1);
    std::size_t count = 0;
    for (std::size_t at = 0; at < text.size(); at += 3) {
      const unsigned high = hex_value(text[at]);
      const unsigned low = hex_value(text[at + 1]);
      if ((high | low) == kNoDigit || (at > 0 && text[at - 1] != ' ')) return false;
      bytes[count++] = static_cast<char>(high << 4 | low);
    }
    out.resize(out.size() + count);
    return true;
  }

  /// Moves the start of `text` to `first_line_`, and returns whether enough of that line is known.
  bool take_first_line(std::string_view& text) {
    constexpr std::size_t kSample = 4096;
    if (first_line_.empty()) {
      text = {std::ranges::find_if_not(text, is_white_space), text.end()};
      if (starts_with_long_group(text)) reader_.emplace(Notation::digits, kernels());
      if (reader_) return true;
    }
    std::size_t size = std::min({text.find('\n'), text.size(), kSample - first_line_.size()});
    while (size < text.size() && is_continuation(text[size])) ++size;
    first_line_ += text.substr(0, size);
    text.remove_prefix(size);
    return !text.empty() || first_line_.size() >= kSample || starts_with_long_group(first_line_);
  }

  /// `end` is the offset in the message at which `first_line_` ends.
  bool read_first_line(std::uint64_t end, Buffer& out) {
    const Notation notation = notation_of(first_line_);
    if (notation == Notation::dump) return fail(kDumpRule);
    reader_.emplace(notation, kernels());
    return read(first_line_, end - first_line_.size(), out);
  }

  bool read(std::string_view text, std::uint64_t start, Buffer& out) {
    const std::uint64_t end = start + text.size();
    const std::string_view rule = reader_->read(text, out);
    return rule.empty() || fail_at(end - text.size(), text, rule);
  }

  std::string first_line_;
  std::optional<GroupReader> reader_;
};

}  // namespace

constinit const Cipher cipher{
    .name = "hex",
    .kind = CipherKind::byte_code,
    .summary = "writes each byte as two hexadecimal digits",
    .parameters = {&parameter::unit},
    .parse_key = byte_code_key<BitGroupEncoding<Code>, Decoding>,
    .layer_kind = LayerKind::code,
    .wrapping = {.widths = {60, 64, 76}, .separators = kPunctuation},
    .appearance = {.description = "hexadecimal", .characters = Code::kDigits},
    .scan = {.digits = &kSyntax},
};

}  // namespace untwist::hex
