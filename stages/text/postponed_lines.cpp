#include "stages/text/postponed_lines.hpp"

#include <optional>

namespace untwist {
namespace {

/// Seven bits to a byte, the lowest first. All bytes but the last have their top bit set.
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
  put_number(bytes_, line.number - last_number_);
  last_number_ = line.number;
  if (line.members == bytes_.view().substr(members_at_, members_size_)) {
    put_piece(bytes_, std::nullopt);
  } else {
    put_piece(bytes_, line.members);
    members_size_ = line.members.size();
    members_at_ = bytes_.size() - members_size_;
  }
  put_piece(bytes_, line.text);
}

void PostponedLines::for_each(const std::function<void(const OutputLine&)>& visit) const {
  OutputLine line{};
  for (std::string_view rest = bytes_.view(); !rest.empty();) {
    line.number += take_number(rest);
    line.members = take_piece(rest).value_or(line.members);
    line.text = take_piece(rest);
    visit(line);
  }
}

void PostponedLines::clear(std::size_t usual_size) {
  bytes_.clear(usual_size);
  last_number_ = members_at_ = members_size_ = 0;
}

}  // namespace untwist
