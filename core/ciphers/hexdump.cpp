// The `hexdump` encoding writes bytes as `xxd` does. It also reads the output of `hexdump -C` and
// of `od -tx1`.

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <cstdint>
#include <string>
#include <utility>
#include <vector>

#include "core/ciphers/hexdump_row.hpp"
#include "core/ciphers/transforms/expanding.hpp"
#include "core/recipe/registry.hpp"

namespace untwist::hexdump {
namespace {

/// As in every code, the last line has no line ending.
class Encoding final : public CodeStream {
 public:
  bool write(std::string_view piece, Buffer& out) override {
    for (const char byte : piece) {
      row_ += byte;
      if (row_.size() == kRowSize) put_row(out);
    }
    return true;
  }

  bool finish(Buffer& out) override {
    if (!row_.empty()) put_row(out);
    return true;
  }

 private:
  static constexpr std::size_t kRowSize = 16;

  void put_row(Buffer& out) {
    std::string groups(kRowSize / 2 * 5, ' ');
    for (std::size_t i = 0; i < row_.size(); ++i)
      std::ranges::copy(hex_digits(row_[i]), &groups[2 * i + i / 2]);
    out.append(
        fmt::format("{}{:08x}: {} {}", offset() > 0 ? "\n" : "", offset(), groups, shown(row_)));
    accept(row_);
    row_.clear();
  }

  std::string row_;
};

/// Checks that each row starts where the one before it ended. A dump does not state the base of its
/// offsets, so all the bases that fit the rows so far are kept.
class Offsets {
 public:
  /// Takes the next row. `repeated` is the size of the row that a `*` before it repeats, or else 0.
  /// Returns the number of bytes that the `*` stands for, or nothing if the offset does not fit.
  std::optional<std::uint64_t> take(const Row& row, std::size_t repeated) {
    const bool is_zero = row.offset.find_first_not_of('0') == std::string_view::npos;
    const bool is_first = bases_.empty() || (is_zero && repeated == 0);
    if (is_first && !is_zero && row.bytes.empty()) return std::nullopt;
    // The usual base comes first. Only `od` writes seven digits, and they are octal by default.
    if (is_first) bases_ = row.offset.size() == 7 ? Bases{{8}, {10}, {16}} : Bases{{16}, {10}, {8}};
    Bases fitting;
    for (const auto [base, end] : bases_) {
      std::uint64_t offset = 0;
      const std::string_view digits = row.offset;
      if (std::from_chars(digits.begin(), digits.end(), offset, base).ptr != digits.end()) continue;
      if (repeated > 0 && offset > end && (offset - end) % repeated == 0) {
        bases_ = {{base, offset + row.bytes.size()}};
        return offset - end;
      }
      if (repeated == 0 && (is_first || offset == end))
        fitting.push_back({base, offset + row.bytes.size()});
    }
    bases_ = std::move(fitting);
    return bases_.empty() ? std::nullopt : std::optional(0);
  }

 private:
  struct Base {
    int base;
    std::uint64_t end = 0;  ///< The offset at which the last row ended.
  };
  using Bases = std::vector<Base>;

  Bases bases_;
};

class Decoding final : public CodeStream {
 public:
  /// `limit` applies to the bytes that the `*` lines stand for.
  explicit Decoding(std::uint64_t limit) : limit_(limit) {}

  bool write(std::string_view piece, Buffer& out) override {
    constexpr std::size_t kLongestLine = 4096;
    for (std::string_view rest = piece; !rest.empty();) {
      const std::size_t size = std::min(rest.find('\n'), rest.size());
      if (line_.size() + size > kLongestLine) return fail_in_line(kRowRule);
      line_ += rest.substr(0, size);
      if (size == rest.size()) break;
      if (!read_line(out)) return false;
      rest.remove_prefix(size + 1);
    }
    return accept(piece);
  }

  bool finish(Buffer& out) override {
    if (!read_line(out)) return false;
    if (is_repeating_)
      return fail(
          "the dump ends with a * line (repeated rows) and no final offset, so its length is "
          "unknown");
    return !needs_proof_ || has_proof_ || fail(kOrderRule);
  }

 private:
  static constexpr std::string_view kRowRule =
      "expected an offset, then bytes in hexadecimal, and optionally their text; for digits alone, "
      "use 'untwist decode hex'";
  static constexpr std::string_view kOrderRule =
      "the byte order of its groups is unknown; "
      "make the dump with 'xxd', 'hexdump -C' or 'od -tx1'";

  bool read_line(Buffer& out) {
    const std::string_view line =
        trim(std::string_view(line_).substr(0, line_.find_last_not_of('\r') + 1));
    if (line == "*" && !last_row_.empty()) {
      is_repeating_ = true;
    } else if (!line.empty() && !read_row(line, out)) {
      return false;
    }
    line_start_ += line_.size() + 1;
    ++line_number_;
    line_.clear();
    return true;
  }

  bool read_row(std::string_view line, Buffer& out) {
    std::optional<Row> row = parse_row(line);
    if (!row) return fail_in_line(kRowRule);
    if (row->order == ByteOrder::unknown) return fail_in_line(kOrderRule);
    needs_proof_ |= row->order == ByteOrder::unproven;
    has_proof_ |= row->order == ByteOrder::proven;
    const auto gap =
        offsets_.take(*row, std::exchange(is_repeating_, false) ? last_row_.size() : 0);
    if (!gap && line_start_ == 0) return fail_in_line(kRowRule);
    if (!gap)
      return fail_in_line(
          "its offset does not follow from the rows before it; a row may be missing or out of "
          "order");
    if (*gap > limit_ - repeated_) return fail_in_line(too_large("the * lines expand", limit_));
    repeated_ += *gap;
    for (std::uint64_t done = 0; done < *gap; done += last_row_.size()) out.append(last_row_);
    last_row_ = std::move(row->bytes);
    out.append(last_row_);
    return true;
  }

  bool fail_in_line(std::string_view cause) {
    return fail_with(fmt::format("line {} of the dump: {}", line_number_, cause), line_start_);
  }

  std::uint64_t limit_;
  std::uint64_t repeated_ = 0;
  std::string line_;
  std::uint64_t line_number_ = 1;
  std::uint64_t line_start_ = 0;  ///< The offset of `line_` in the message.
  Offsets offsets_;
  std::string last_row_;
  bool is_repeating_ = false;
  bool needs_proof_ = false;
  bool has_proof_ = false;
};

}  // namespace

constinit const Cipher cipher{
    .name = "hexdump",
    .kind = CipherKind::byte_code,
    .summary = "writes a hex dump as xxd does: offset, 16 bytes and their text",
    .parameters = {&parameter::unit},
    .parse_key = expanding_code_key<Encoding, Decoding>,
    .layer_kind = LayerKind::code,
    .writes_several_lines = true,
    .expands = true,
    .appearance = {"a hex dump"},
};

}  // namespace untwist::hexdump
