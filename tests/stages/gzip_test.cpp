// Tests gzip in isolation, so that tests/run-arm can run it against ISA-L's Arm
// code.

#include <gtest/gtest.h>

#include <array>
#include <cstdint>
#include <string>
#include <vector>

#include "core/compression/deflater.hpp"
#include "stages/read/source.hpp"

namespace untwist::test {
namespace {

class CompressedSource final : public PieceSource {
 public:
  CompressedSource(std::string_view bytes, std::size_t piece_size)
      : bytes_(bytes), piece_size_(piece_size) {}

 private:
  std::string_view next_piece() override {
    const std::string_view piece = bytes_.substr(0, piece_size_);
    bytes_.remove_prefix(piece.size());
    return piece;
  }

  std::string_view bytes_;
  std::size_t piece_size_;
};

std::string gunzipped(std::string_view bytes, std::size_t piece_size) {
  const auto source = from_gzip(std::make_unique<CompressedSource>(bytes, piece_size));
  std::string text;
  std::array<char, 4096> piece{};
  while (const std::size_t count = source->read(piece)) text.append(piece.data(), count);
  return text;
}

std::string little_endian(std::uint32_t number, int size) {
  std::string bytes;
  for (; size > 0; --size, number >>= 8) bytes += static_cast<char>(number & 0xFF);
  return bytes;
}

std::uint32_t crc_of(std::string_view text) {
  std::uint32_t crc = ~0U;
  for (const char c : text) {
    crc ^= static_cast<std::uint8_t>(c);
    for (int bit = 0; bit < 8; ++bit) crc = crc >> 1 ^ (crc & 1) * 0xEDB88320;
  }
  return ~crc;
}

struct Member {
  std::string compressed;
  std::string text;
};

/// Builds a gzip member that has a stored block of `lead` bytes, followed by `lines` blocks of one
/// line each. Their Huffman codes are so short that a block's last character and its end-of-block
/// symbol are decoded in one step.
Member many_blocks(std::uint32_t lead, int lines) {
  using namespace std::string_literals;
  const std::string block =
      "\x04\xC1\x21\x01\0\0\0\x80\xA0\xEE\x4B\xFE\x9F\x10\0\0\0\0\0\x0D\0\0\xFF\xFF"s;
  Member member{"\x1F\x8B\x08\0\0\0\0\0\0\3\0"s, std::string(lead, 'x')};
  member.compressed += little_endian(lead, 2) + little_endian(~lead, 2) + member.text;
  for (int i = 0; i < lines; ++i) {
    member.compressed += block;
    member.text += std::string(39, 'a') + '\n';
  }
  member.compressed += "\3\0"s + little_endian(crc_of(member.text), 4);
  member.compressed += little_endian(member.text.size(), 4);
  return member;
}

TEST(Gzip, ABlockMayEndWhereTheOutputIsFull) {
  for (std::uint32_t lead = 0; lead < 40; ++lead) {
    const Member member = many_blocks(lead, 2000);
    ASSERT_TRUE(gunzipped(member.compressed, member.compressed.size()) == member.text) << lead;
  }
}

TEST(Gzip, ATrailerMayBeCutAnywhereBetweenReads) {
  const Member member = many_blocks(3, 2);
  for (std::size_t size = 1; size <= member.compressed.size(); ++size)
    ASSERT_EQ(gunzipped(member.compressed + member.compressed, size), member.text + member.text)
        << size;
}

// The block has the fixed Huffman code: an `a`, and then 258 bytes from 32,768 bytes back.
TEST(Gzip, AnInvalidMatchOutputsNoStaleMemory) {
  using namespace compression;
  std::vector<std::uint8_t> block{0x4B, 0x1C, 0xBD, 0xFF, 0x1F};
  block.resize(100);
  std::vector<std::uint8_t> output(100'000);
  const auto inflater = std::make_unique<Inflater>();
  inflater->start(Container::none);
  Bytes in = block;
  Bytes room = output;
  EXPECT_EQ(inflater->decompress(in, room), Progress::damaged);
  EXPECT_LE(output.size() - room.size(), 1);
}

TEST(Gzip, TheCompressorWritesAValidMember) {
  const std::string text = many_blocks(60'000, 5000).text;
  const auto deflater = std::make_unique<compression::Deflater>(compression::Container::gzip);
  Buffer member;
  deflater->write(text, member);
  deflater->finish(member);
  EXPECT_LT(member.size(), text.size() / 10);
  EXPECT_TRUE(gunzipped(member.view(), 1000) == text);
}

}  // namespace
}  // namespace untwist::test
