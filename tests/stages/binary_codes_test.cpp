// Tests the codes that take a whole input as one message: xor, utf16, gzip, deflate and hexdump.
// The compressed samples come from Python's zlib module.

#include "tests/stages/expect.hpp"

namespace untwist::test {
namespace {

using namespace std::string_literals;

CipherOptions as_encoder(CipherOptions options) {
  options.direction = Direction::encode;
  return options;
}

CipherOptions xor_with(const char* key) { return {"xor", {{parameter::key, key}}}; }

CipherOptions below_hex(StepOptions step, FieldOptions fields = {}) {
  return {.cipher = "hex", .fields = std::move(fields), .then = {std::move(step)}};
}

TEST(Xor, TakesTheStoredBytes) {
  for (const CipherOptions& way : {xor_with("0x0001"), as_encoder(xor_with("0X0001"))})
    expect(way, "\x1F\x8B\x08\r\n\0\xC3"s, "\x1F\x8A\x08\f\n\1\xC3"s);
  expect(xor_with("ab"), times(700, "\3\3\3"), times(350, "bababa"));
  expect(xor_with("0x7"), "a", "f");
  expect({.cipher = "xor", .key = {{parameter::key, " "}}, .then = {{"rot13"}}}, "N*O", "a\nb");
}

TEST(Xor, TheKeyRestartsWithEachMessage) {
  expect(below_hex({"xor", {{parameter::key, "0x0102"}}}), "606060\n6060\n", "aba\nab\n");
  expect(with(xor_with("0x0102"), {.field = "1,2"}), "` ``\n", "a ab\n");
  expect({"xor", {{parameter::key, "0x0102"}, {parameter::unit, "line"}}}, "`\n``\n", "a\nab\n");
}

TEST(Xor, ALineMayStartWithNuls) {
  expect({"xor", {{parameter::key, "ke"}, {parameter::unit, "line"}}}, "\0\0\x12\n"s, "key\n");
}

TEST(Xor, AWholeFileHasNoHeader) {
  expect_refusal(with(xor_with("k"), {.header = 1}), "counts lines");
}

TEST(Xor, AnUnclearKeyIsRefused) {
  expect_refusal(xor_with("7"), "give 0x07 for the number, or 0x37 for the text");
  expect_refusal(xor_with("300"), "give 0x012c for the number, or 0x333030 for the text");
  for (const char* key : {"0x", "0x123", "0xgg"})
    expect_refusal(xor_with(key), "two hexadecimal digits for each byte");
}

TEST(Xor, AResultThatWouldBreakItsLineIsReported) {
  const KeyOptions key{{parameter::key, " "}};
  CipherOptions by_line{"xor", key, Direction::encode};
  by_line.key[parameter::unit] = "line";
  expect(by_line, "a\nb*c\n", "A\nB\nC\n", 1, "2: .*cannot be decoded as one line");
  expect({.cipher = "rot13", .direction = Direction::encode, .then = {{"xor", key}}}, "a-\n",
         "N\r\n", 1, "1: .*cannot be decoded as one line");
  expect_refusal(below_hex({"xor", by_line.key}), "xor needs");
}

TEST(Utf16, ReadsEitherOrder) {
  for (const std::string& bytes : {"a\0\x3D\xD8\0\xDE\n\0"s,
                                   "\xFF\xFE"
                                   "a\0\x3D\xD8\0\xDE\n\0"s,
                                   "\xFE\xFF\0a\xD8\x3D\xDE\0\0\n"s})
    expect({"utf16"}, bytes, "a😀\n");
  expect({"utf16"},
         "a\0\0\xDC"
         "b\0"s,
         "a", 1, "0: character 2 .*unpaired surrogate");
  expect({"utf16"}, "a\0b"s, "a", 1, "0: .*ends in the middle of a character");
}

TEST(Utf16, WritesAMarkOnlyToProtectTheFirstCharacter) {
  expect(as_encoder({"utf16"}), "\uFEFFa😀\r\n", "a\0\x3D\xD8\0\xDE\r\0\n\0"s);
  expect(as_encoder({"utf16"}), "\xEF\xBF\xBE", "\xFF\xFE\xFE\xFF");
  expect(as_encoder({.cipher = "utf16", .exact = true}), "\uFEFF", "\xFF\xFE\xFF\xFE");
  expect(as_encoder({"utf16"}), "é\xFF", "\xE9\0"s, 1, "0: byte 3 .*not UTF-8");
}

const std::string kRawHi = "cbc80400";
const std::string kZlibHi = "789c" + kRawHi + "013b00d2";
const std::string kGzipHi = "1f8b0800000000000003" + kRawHi + "ac2a93d802000000";

TEST(Compression, ReadsEachContainer) {
  expect(below_hex({"gzip"}), kGzipHi + "\n\n" + kGzipHi + "0000" + kGzipHi + "00\n",
         "hi\n\nhihi\n");
  expect(below_hex({"deflate"}), kZlibHi + '\n' + kRawHi + '\n', "hi\nhi\n");
  CipherOptions stream = below_hex({"deflate"});
  stream.key[parameter::unit] = "file";
  expect(stream, kZlibHi, "hi");
}

TEST(Compression, NamesTheFault) {
  const auto expect_fault = [](const char* cipher, const std::string& line, const char* cause) {
    expect(below_hex({cipher}), line + '\n', "\n", 1, "1: step 2 .*"s + cause);
  };
  for (std::size_t size = 2; size < kGzipHi.size(); size += 2)
    expect_fault("gzip", kGzipHi.substr(0, size), "truncated");
  for (std::size_t size = 2; size < kZlibHi.size(); size += 2)
    expect_fault("deflate", kZlibHi.substr(0, size), "truncated");
  expect_fault("gzip", replaced(kGzipHi, "ac2a", "ac2b"), "checksum");
  expect_fault("gzip", replaced(kGzipHi, "d802", "d803"), "checksum");
  expect_fault("deflate", replaced(kZlibHi, "d2", "d3"), "checksum");
  expect_fault("gzip", "6869", "not gzip data");
  expect_fault("deflate", "ffff", "damaged");
  expect_fault("gzip", kGzipHi + "0a", "garbage follows");
  expect_fault("deflate", kZlibHi + "0a", "garbage follows");
  expect_fault("deflate", kRawHi + "0a", "garbage follows");
}

TEST(Compression, TheFieldsOfARecordShareTheLimit) {
  const std::string records = kRawHi + '\n' + kRawHi + ' ' + kRawHi + '\n' + kRawHi + '\n';
  const auto limited = [](std::uint64_t limit) {
    return below_hex({"deflate"}, {.field = "1,2", .max_record = limit});
  };
  expect(limited(4), records, "hi\nhi hi\nhi\n");
  expect(limited(3), records, "hi\n" + kRawHi + ' ' + kRawHi + "\nhi\n", 1,
         "2: .*together.* more than 3 bytes; --max-line");
  expect(limited(1), kRawHi, kRawHi, 1, "1: .*decompresses to more than 1 bytes; --max-line");
  expect({.cipher = "deflate", .fields = {.max_record = 1}}, "\xCB\xC8\4\0"s, "h", 1,
         "0: .*--max-line");
}

// Each result is large enough to be written before its chunk is finished.
TEST(Compression, LargeResultsStayInOrder) {
  std::string plain;
  for (const char c : std::string("abcdef")) plain += std::string(3 << 20, c) + "\nshort\n";
  plain.pop_back();
  const CipherOptions options = below_hex({"gzip"}, {.field = "1"});
  const std::string coded = run(as_encoder(options), plain).output;
  for (const Strategy& strategy :
       {Strategy{}, Strategy{4, 5000}, Strategy{3, 999, &plain_kernels, 500}})
    EXPECT_TRUE(run(options, coded, strategy) == Outcome{plain}) << strategy.chunk_size;
}

TEST(MissingStep, IsSuggestedForAResultThatIsNotText) {
  const CipherOptions member = with({"hex"}, {.json_field = "m"});
  for (const auto& [bytes, words] : {std::pair{kGzipHi, "gzip data, so try --then gzip"},
                                     {kZlibHi, "zlib data, so try --then deflate"},
                                     {"6800e900", "UTF-16, so try --then utf16"},
                                     {"c8c9", "binary data.*--then xor"}}) {
    const std::string record = R"({"m":")" + bytes + "\"}\n";
    expect(member, record, record, 1, "1: the result is not UTF-8.*; it looks like "s + words);
  }
  expect(below_hex({"deflate"}), kGzipHi, "\n", 1, "1: step 2 .*try --then gzip instead");
  expect(below_hex({"base64"}), kGzipHi, "\n", 1, "1: step 2 .*try --then gzip before it");
  const Outcome json = run({"hex"}, times(2, kGzipHi + '\n'), {}, {.results = {Layout::json}});
  EXPECT_THAT(json.diagnostics,
              testing::MatchesRegex("1: [^\n]*U\\+FFFD[^\n]*--then gzip[^\n]*\n"));
}

const std::string kEight = "41 41 41 41 41 41 41 41";
const std::string kXxd =
    "00000000: 6361 6665 2062 6162 650d 0a00 ff7e 7f20  cafe babe....~. \n"
    "00000010: 3132 33                                  123\n";
const std::string kDumped = "cafe babe\r\n\0\xFF~\x7F 123"s;

TEST(Hexdump, WritesAndReadsXxd) {
  expect(as_encoder({"hexdump"}), kDumped, kXxd);
  expect({"hexdump"}, kXxd + '\n' + replaced(kXxd, "\n", "\r\n"), kDumped + kDumped);
  expect({"hexdump"}, "00000100: 61626364 65  abcde", "abcde");
  expect({"hexdump"}, "\t0x0000:  4869  Hi\n", "Hi");
  expect({"hexdump"}, "00000000: 6869  xy\n", "hi");
  expect({"hexdump"}, "00000000: 61 62 20 63 64 20 65 66  ab cd ef\n", "ab cd ef");
}

TEST(Hexdump, AStarRepeatsARow) {
  const std::string row = kEight + ' ' + kEight;
  expect({"hexdump"}, "00000000  " + kEight + "  " + kEight + "  |AAAAAAAAAAAAAAAA|\n*\n00000100\n",
         times(256, "A"));
  expect({"hexdump"}, "0000000 " + row + "\n*\n0000100 42\n0000101\n", times(64, "A") + "B");
  expect({"hexdump"}, "0000000 " + row + "\n0000016 " + row + "\n*\n0000160\n", times(160, "A"));
  expect({"hexdump"}, "0000000 " + row + "\n*\n", times(16, "A"), 1, "2: .*length is unknown");
  expect({"hexdump"}, "0000 41\n*\nffffffffffffffff\n", "A", 1, "3: .*--max-line");
}

TEST(Hexdump, AnUnknownByteOrderIsRefused) {
  for (const char* dump : {"0000000 6568 6c6c\n0000004\n", "00000000: 6c6c6568  hell\n",
                           "00000000: 6568  he\n", "00000000:     0201  ..\n"})
    expect({"hexdump"}, dump, "", 1, "1: .*byte order");
  expect({"hexdump"}, "00000000: 04030201  ....\n", "\4\3\2\1", 1, "1: .*byte order");
  expect({"hexdump"}, "00000000: 01101001  i\n", "\1\x10\x10\1", 1, "1: .*byte order");
}

TEST(Hexdump, DamageIsRefused) {
  expect({"hexdump"}, "00000000: 6869  hi\n00000020: 6869  hi\n", "hi", 1, "2: .*does not follow");
  expect({"hexdump"}, "0000000 68\n0000002\n", "h", 1, "2: .*does not follow");
  for (const char* dump :
       {"68656c6c6f0a\n", " 68 65\n", "00000000: 686\n", "0000000  65  66  67\n", "*\n", "hello\n"})
    expect({"hexdump"}, dump, "", 1, "1: .*expected an offset");
}

}  // namespace
}  // namespace untwist::test
