// Parses one line of a hex dump: an offset, groups of digits, and perhaps a column of text.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace untwist::hexdump {

/// What a row shows about the order of the bytes within its groups.
enum class ByteOrder : std::uint8_t {
  usual,     ///< Single bytes have no order, and pairs after a colon are as `xxd` writes them.
  unproven,  ///< Wider groups could also come from `xxd -e` or `xxd -b`.
  proven,    ///< The column of text shows that the bytes are in order.
  unknown,   ///< The groups are numbers in the order of some machine.
};

struct Row {
  std::string_view offset;  ///< Its digits, in a base that only other rows can show.
  bool has_colon = false;
  std::string bytes{};
  ByteOrder order = ByteOrder::usual;
};

/// Returns nothing if `line`, which has no blanks around it, is not a row.
std::optional<Row> parse_row(std::string_view line);

/// Returns `bytes` as a dump's column of text shows them.
std::string shown(std::string_view bytes);

}  // namespace untwist::hexdump
