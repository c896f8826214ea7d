#include "stages/format/postponed_lines.hpp"

#include <optional>

namespace untwist {
namespace {

/// Appends a varint (LEB128): seven bits per byte, least significant first, with the top bit set in
/// every byte but the last.
void put_number(Buffer& out, std::uint64_t number) {
  for (; number >= 0x80; number >>= 7) *out.extend(1) = static_cast<char>(number | 0x80);
  *out.extend(1) = static_cast<char>(number);
}

std::uint64_t take_number(std::string_view& bytes) {
  std::uint64_t number = 0;
  for (int shift = 0;; shift += 7) {
    const auto byte = static_cast<std::uint8_t>(bytes.front());
    bytes.remove_prefix(1);
    number |= std::uint64_t{byte & 0x7FU} << shift;
    if (byte < 0x80) return number;
  }
}

void put_piece(Buffer& out, std::optional<std::string_view> piece) {
  put_number(out, piece ? piece->size() + 1 : 0);
  if (piece) out.append(*piece);
}

std::optional<std::string_view> take_piece(std::string_view& bytes) {
  const std::uint64_t size = take_number(bytes);
  if (size == 0) return std::nullopt;
  const std::string_view piece = bytes.substr(0, size - 1);
  bytes.remove_prefix(piece.size());
  return piece;
}

}  // namespace

void PostponedLines::add(const OutputLine& line) {
  put_number(bytes_, 2 * (line.number - last_number_) + (line.adds_line_feed ? 1 : 0));
  last_number_ = line.number;
  put_piece(bytes_, line.text);
  Place& last = last_members_[line.text ? 1 : 0];
  if (line.members == bytes_.view().substr(last.at, last.size))
    return put_piece(bytes_, std::nullopt);
  put_piece(bytes_, line.members);
  last = {bytes_.size() - line.members.size(), line.members.size()};
}

void PostponedLines::for_each(const std::function<void(const OutputLine&)>& visit) const {
  std::uint64_t number = 0;
  std::array<std::string_view, 2> last_members;
  for (std::string_view rest = bytes_.view(); !rest.empty();) {
    const std::uint64_t step = take_number(rest);
    number += step / 2;
    const auto text = take_piece(rest);
    std::string_view& members = last_members[text ? 1 : 0];
    members = take_piece(rest).value_or(members);
    visit({number, members, text, step % 2 == 1});
  }
}

void PostponedLines::clear(std::size_t usual_size) {
  bytes_.clear(usual_size);
  last_number_ = 0;
  last_members_ = {};
}

}  // namespace untwist
