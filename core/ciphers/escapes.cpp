// The `escapes` encoding writes bytes as the string literals of C, Python and JavaScript do.

#include <charconv>
#include <cstdint>
#include <optional>

#include "core/ciphers/transforms/byte_code.hpp"
#include "core/recipe/registry.hpp"
#include "core/text/unicode.hpp"

namespace untwist::escapes {
namespace {

constexpr bool is_quote(char c) { return c == '\'' || c == '"'; }

/// If the text starts like `b'`, later quotes of that kind are escaped. Otherwise `decode` could
/// take it for a Python literal, and remove its quotes.
class Encoding final : public CharacterStream<Encoding> {
 public:
  static constexpr std::size_t kGrowth = 4;

  std::string_view take(char c) {
    constexpr std::string_view kNamed = "\\\n\r\t";
    if (const std::size_t name = kNamed.find(c); name < kNamed.size()) {
      put('\\');
      put("\\nrt"[name]);
    } else if (is_printable(c)) {
      if (start_.size() == 2 && start_[0] == 'b' && is_quote(c) && c == start_[1]) put('\\');
      put(c);
    } else {
      put("\\x");
      for (const char digit : hex_digits(c)) put(digit);
    }
    if (start_.size() < 2) start_ += c;
    return {};
  }

  static std::string_view end() { return {}; }

 private:
  std::string start_;  ///< The first two bytes of the message.
};

/// Returns the inside of `text` if it is one literal such as `b'...'`, and otherwise all of it.
std::string_view without_quotes(std::string_view text) {
  if (text.size() < 3 || text[0] != 'b' || !is_quote(text[1])) return text;
  std::size_t end = 2;
  while (end < text.size() && text[end] != text[1]) end += text[end] == '\\' ? 2 : 1;
  const bool is_all =
      end < text.size() && std::ranges::all_of(text.substr(end + 1), is_white_space);
  return is_all ? text.substr(2, end - 2) : text;
}

/// Takes a number of `least` to `most` digits off the front of `text`.
std::optional<char32_t> take_number(std::string_view& text, int base, std::size_t least,
                                    std::size_t most) {
  std::uint32_t number = 0;
  const std::string_view digits = text.substr(0, most);
  const std::size_t size =
      std::from_chars(digits.begin(), digits.end(), number, base).ptr - digits.begin();
  if (size < least) return std::nullopt;
  text.remove_prefix(size);
  return number;
}

bool take_prefix(std::string_view& text, std::string_view prefix) {
  const bool is_there = text.starts_with(prefix);
  if (is_there) text.remove_prefix(prefix.size());
  return is_there;
}

/// Takes `\uXXXX`, `\u{X...}` or `\UXXXXXXXX` off the front of `text`.
std::optional<char32_t> take_code_unit(std::string_view& text) {
  if (take_prefix(text, "\\U")) return take_number(text, 16, 8, 8);
  if (!take_prefix(text, "\\u")) return std::nullopt;
  if (!take_prefix(text, "{")) return take_number(text, 16, 4, 4);
  const std::optional<char32_t> code = take_number(text, 16, 1, 8);
  return take_prefix(text, "}") ? code : std::nullopt;
}

// These two functions take one escape off the front of `text`, and return any rule that it breaks.

std::string_view take_unicode_escape(std::string_view& text, Buffer& out) {
  std::optional<char32_t> code = take_code_unit(text);
  if (!code)
    return "\\u takes four hexadecimal digits, or a code point in braces as in \\u{e9}, and \\U "
           "takes eight digits";
  if (*code >= 0xD800 && *code < 0xE000) {
    const char32_t low = take_code_unit(text).value_or(0);
    if (*code >= 0xDC00 || low < 0xDC00 || low >= 0xE000)
      return "this escape is half of a surrogate pair, without the other half";
    code = 0x10000 + ((*code - 0xD800) << 10) + (low - 0xDC00);
  }
  if (*code > 0x10FFFF) return "this escape is beyond the last Unicode character";
  out.append(unicode::utf8(*code));
  return {};
}

std::string_view take_escape(std::string_view& text, Buffer& out) {
  constexpr std::string_view kNames = "abefnrtv\\'\"`?/";
  constexpr std::string_view kNamed = "\a\b\x1B\f\n\r\t\v\\'\"`?/";
  if (text.size() == 1) return "a backslash cannot end the message";
  if (to_lower(text[1]) == 'u') return take_unicode_escape(text, out);
  if (take_prefix(text, "\\\n") || take_prefix(text, "\\\r\n")) return {};
  if (const std::size_t name = kNames.find(text[1]); name < kNames.size()) {
    out.append(kNamed.substr(name, 1));
    text.remove_prefix(2);
    return {};
  }
  const bool is_hex = text[1] == 'x';
  text.remove_prefix(is_hex ? 2 : 1);
  const auto byte = is_hex ? take_number(text, 16, 1, 2) : take_number(text, 8, 1, 3);
  if (!byte)
    return is_hex ? "\\x takes hexadecimal digits"
                  : "it starts no known escape; a backslash itself is written \\\\";
  if (*byte > 0xFF) return "an octal escape is at most \\377";
  *out.extend(1) = static_cast<char>(*byte);
  return {};
}

/// This is not a stream, because only the end of a message shows whether it is a literal.
class Decoding final : public MessageParser {
  std::string_view parse(std::string_view& text, Buffer& out) const override {
    for (std::string_view rest = without_quotes(text);;) {
      const std::string_view plain = rest.substr(0, rest.find('\\'));
      out.append(plain);
      rest.remove_prefix(plain.size());
      if (rest.empty()) return {};
      text = {rest.begin(), text.end()};
      if (const std::string_view rule = take_escape(rest, out); !rule.empty()) return rule;
    }
  }
};

/// Whether numeric escapes make up most of `text`. Those of terminal colours do not count.
bool is_dense(std::string_view text) {
  std::size_t escaped = 0;
  for (std::size_t at = 1; at < text.size(); ++at) {
    if (text[at - 1] != '\\') continue;
    const std::size_t size = text[at] == 'U'                         ? 10
                             : text[at] == 'u'                       ? 6
                             : text[at] == 'x' || is_digit(text[at]) ? 4
                                                                     : 0;
    if (at - 1 + size >= text.size() || text[at - 1 + size] != '[') escaped += size;
    if (text[at] == '\\') ++at;
  }
  return 2 * escaped > text.size();
}

/// A log often has a few escapes that are part of its plaintext. So the text must start with a
/// literal, or be mostly numeric escapes.
bool looks_encoded(std::string_view text) {
  const std::string_view line = text.substr(0, text.find('\n'));
  return without_quotes(line) != line || is_dense(text);
}

/// An escaped quotation mark ends a run. An escape that has been escaped again counts as one.
std::size_t escape_size(std::string_view text) {
  const std::size_t size = text.size();
  if (text.starts_with("\\\\")) text.remove_prefix(1);
  const auto taken = [&] { return size - text.size(); };
  if (std::string_view rest = text; take_code_unit(rest)) return size - rest.size();
  if (take_prefix(text, "\\x")) return take_number(text, 16, 2, 2) ? taken() : 0;
  text.remove_prefix(1);
  if (take_number(text, 8, 3, 3) || taken() == 2) return taken();
  return !text.empty() && std::string_view("nrt/").find(text[0]) != std::string_view::npos ? 2 : 0;
}

constexpr EscapeSyntax kSyntax{
    .marker = '\\',
    .size_at = escape_size,
    .is_literal = [](char c) { return is_alphanumeric(c) || c == '+'; },
    .may_be_literal =
        [](char c) { return std::string_view(" .,:;!?-_/").find(c) != std::string_view::npos; },
    .longest_gap = 6,
    .is_dense = is_dense};

Key parse_key(const KeyOptions& options, Direction direction) {
  if (direction == Direction::decode) return {options, std::make_shared<Decoding>()};
  return {options, std::make_shared<ByteCodeTransform<Encoding>>()};
}

}  // namespace

constinit const Cipher cipher{
    .name = "escapes",
    .kind = CipherKind::byte_code,
    .summary = "writes bytes other than printable ASCII as escapes, such as \\xff",
    .parameters = {&parameter::unit},
    .parse_key = parse_key,
    .layer_kind = LayerKind::code,
    .copies_line_endings = true,
    .appearance = {"backslash escapes", looks_encoded},
    .scan = {.escapes = &kSyntax},
    .make_plaintext =
        [](const PlaintextDraft& draft) { std::ranges::replace(draft.text, ' ', '\t'); },
};

}  // namespace untwist::escapes
