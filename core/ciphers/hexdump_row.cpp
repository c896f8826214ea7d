#include "core/ciphers/hexdump_row.hpp"

#include <algorithm>
#include <functional>

#include "core/ciphers/transforms/byte_code.hpp"

namespace untwist::hexdump {
namespace {

std::size_t take_blanks(std::string_view& text) {
  return take_while(text, [](char c) { return is_blank(c); }).size();
}

bool starts_with_single_byte(std::string_view text) {
  return take_while(text, is_hex_digit).size() == 2 && (text.empty() || is_blank(text[0]));
}

ByteOrder order_of(const Row& row, std::string_view reversed, std::size_t group_size,
                   std::string_view text) {
  if (group_size <= 1) return ByteOrder::usual;
  if (!row.has_colon) return ByteOrder::unknown;
  const bool fits = text == trim(shown(row.bytes));
  if (fits && reversed == row.bytes) return ByteOrder::usual;
  if (fits != (text == trim(shown(reversed)))) return fits ? ByteOrder::proven : ByteOrder::unknown;
  return group_size > 2 ? ByteOrder::unproven : ByteOrder::usual;
}

}  // namespace

std::string shown(std::string_view bytes) {
  std::string text(bytes);
  std::ranges::replace_if(text, std::not_fn(is_printable), '.');
  return text;
}

// The column of text may itself look like digits, so the groups end at the first wide gap. The
// exception is the gap that `hexdump -C` leaves after eight bytes.
std::optional<Row> parse_row(std::string_view line) {
  if (line.starts_with("0x")) line.remove_prefix(2);
  Row row{take_while(line, is_hex_digit), line.starts_with(':')};
  if (row.has_colon) line.remove_prefix(1);
  const std::size_t indent = take_blanks(line);
  if (row.offset.size() < 4 || row.offset.size() > 16 || (indent == 0 && !line.empty()))
    return std::nullopt;
  std::string reversed;  // The bytes, if each group is a little-endian number.
  std::size_t group_size = 0;
  while (!line.empty()) {
    const std::string_view digits = take_while(line, is_hex_digit);
    const std::size_t gap = take_blanks(line);
    if (digits.empty() || digits.size() % 2 == 1 || (gap == 0 && !line.empty()))
      return std::nullopt;
    for (std::size_t at = 0; at < digits.size(); at += 2)
      row.bytes += hex_byte(digits[at], digits[at + 1]);
    reversed.append(row.bytes.rbegin(), row.bytes.rbegin() + std::ssize(digits) / 2);
    group_size = std::max(group_size, digits.size() / 2);
    const bool is_halfway = gap == 2 && group_size == 1 && row.bytes.size() == 8 &&
                            starts_with_single_byte(line) && line != trim(shown(row.bytes));
    if (gap > 1 && !is_halfway) break;
  }
  // Some tools put a character on each side of the text.
  if (count_characters(line) > row.bytes.size() + 2) return std::nullopt;
  // Only `xxd -e` aligns a short group to the right.
  row.order =
      indent > 2 && row.has_colon ? ByteOrder::unknown : order_of(row, reversed, group_size, line);
  return row;
}

}  // namespace untwist::hexdump
