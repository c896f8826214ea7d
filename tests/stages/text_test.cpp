// Tests line endings, byte-order marks, decompression and rejected inputs, with various read sizes.

#include <cstdio>

#include "tests/stages/expect.hpp"

namespace untwist::test {
namespace {

using namespace std::string_literals;

const CipherOptions kUnchanged{"caesar", {{parameter::key, "0"}}};
const std::string kBom = "\xEF\xBB\xBF";

std::string output_of(const std::string& command) {
  std::string bytes;
  FILE* pipe = popen(command.c_str(), "r");
  for (int c = 0; (c = std::fgetc(pipe)) != EOF;) bytes += static_cast<char>(c);
  EXPECT_EQ(pclose(pipe), 0) << command;
  return bytes;
}

TEST(Text, LineEndings) {
  expect(kUnchanged, "a\rb\r\nc\n\r\r\n\nd\r", "a\nb\nc\n\n\n\nd\n");
  expect(kUnchanged, times(50, "ab\r\n"), times(50, "ab\n"));
}

TEST(Text, ALoneCrIsTextUnlessItEndsTheFirstLine) {
  expect(kUnchanged, "a\r\nb\rc\n\r\r\n\nd\r", "a\nb\rc\n\r\n\nd\n");
  expect(with({"rot13"}, {.field = "2"}), "n n\nn n\rn n\r\n", "n a\nn a\ra n\r\n");
  expect({"hex"}, "61\n62\r63\nz\n", "a\nbc\n\n", 1, "3: ");
  expect(kUnchanged, "a\nbc\r\r\n", "a\n", 2, "2: the line is longer", {.text = {.max_line = 2}});
}

TEST(Text, ALoneCrStaysInPlaceInATransposition) {
  expect({"reverse"}, "ab\n\rcd\nefg\rh\n", "ba\n\rdc\nhgf\re\n");
  expect({"reverse", {{parameter::unit, "file"}}}, "ab\ncd\re\n", "ed\ncb\ra\n");
  expect({.cipher = "reverse", .exact = true}, "ab\r\n", "\rba\n", 0, "",
         {.text = {.exact = true}});
}

TEST(Text, AFragmentCannotTellWhatItsFirstLoneCrIs) {
  const JobOptions fragment{.text = {.fragment = true}};
  expect(kUnchanged, "a\rb\r\n", "a\nb\n", 0, "", fragment);
  expect(kUnchanged, "a\rb\nc\n", "a\nb\nc\n", 1, "1: this line ends in a lone CR", fragment);
}

TEST(Text, ByteOrderMarks) {
  expect(kUnchanged, kBom + "a\n" + kBom + kBom + "b" + kBom + "\r\n" + kBom + "\n" + kBom,
         "a\nb" + kBom + "\n\n");
  expect(kUnchanged, "é\nb\n" + kBom + "c\nd\n", "é\nb\nc\nd\n");
  expect(kUnchanged, "\xEF\xBB\n", "\xEF\xBB\n");
}

TEST(Text, Utf16) {
  expect(kUnchanged,
         "\xFF\xFE"
         "a\0\r\0\n\0\xE9\0\xAC\x20\x3D\xD8\x00\xDE"s,
         "a\né€😀\n");
  expect(kUnchanged, "\xFE\xFF\0a\0\n\xD8\x3D\xDE\x00"s, "a\n😀\n");
  expect(kUnchanged, "\xFE\xFF\0a\0\n\0b\xD8\x3D\0c"s, "a\n", 2, "2: .*surrogate");
  expect(kUnchanged, "\xFE\xFF\0a\0\n\0b\0"s, "a\n", 2, "2: .*in the middle of a character");
}

TEST(Text, Utf32) {
  expect(kUnchanged,
         "\xFF\xFE\0\0"
         "a\0\0\0\n\0\0\0\xAC\x20\0\0\0\xF6\1\0"s,
         "a\n€😀\n");
  const std::string start = "\0\0\xFE\xFF\0\0\0a\0\0\0\n"s;
  expect(kUnchanged, start + "\0\1\xF6\0"s, "a\n😀\n");
  expect(kUnchanged, start + "\0\x11\0\0"s, "a\n", 2, "2: the UTF-32 .*invalid code point");
  expect(kUnchanged, start + "\0\0\xD8\x3D\0\0\xDE\0"s, "a\n", 2,
         "2: the UTF-32 .*invalid code point");
  expect(kUnchanged, start + "\0\0"s, "a\n", 2, "2: the UTF-32 .*in the middle of a character");
}

TEST(Text, Compressed) {
  for (const std::string tool : {"gzip", "zstd", "xz", "bzip2"}) {
    const std::string first = output_of("printf 'one\\ntw' | " + tool);
    const std::string second = output_of("printf 'o\\nthree' | " + tool);
    const std::string both = first + second;
    expect(kUnchanged, both, "one\ntwo\nthree\n");
    expect(kUnchanged, both.substr(0, both.size() - 2), "one\ntwo\n", 2,
           "3: the " + tool + " data is truncated");
    expect(kUnchanged, both + "junk and more junk", "one\ntwo\n", 2, "3: .*" + tool);
    std::string wrong_sum = both;
    wrong_sum[both.size() - (tool == "gzip" ? 6 : 2)] ^= 1;
    expect(kUnchanged, wrong_sum, "one\ntwo\n", 2, "3: the " + tool + " .*(checksum|damaged)");
    expect(kUnchanged, output_of("printf '' | " + tool), "");
    expect(kUnchanged, output_of("printf '\\377\\376a\\0' | " + tool), "a\n");
    EXPECT_EQ(run(kUnchanged, output_of("seq 200000 | " + tool)).output, output_of("seq 200000"));
  }
  expect(kUnchanged, "\x5A\x2A\x4D\x18\1\0\0\0x"s + output_of("echo a | zstd"), "a\n");
}

TEST(Text, XzBlocksGiveTheSameOnAnyNumberOfThreads) {
  const std::string blocks = output_of("seq 300000 | xz -0 -T2 --block-size=100000");
  std::string damaged = blocks;
  damaged[blocks.size() / 2] ^= 1;
  EXPECT_EQ(run(kUnchanged, blocks, {.threads = 4}), Outcome{output_of("seq 300000")});
  const std::string truncated = blocks.substr(0, blocks.size() / 2);
  EXPECT_TRUE(run(kUnchanged, truncated, {.threads = 4}) == run(kUnchanged, truncated));
  for (const std::string& bad : {truncated, damaged}) {
    const Outcome outcome = run(kUnchanged, bad, {.threads = 4});
    EXPECT_EQ(outcome.status, 2);
    EXPECT_TRUE(outcome.output.starts_with(output_of("seq 100000")));
  }
}

TEST(Text, NulsAfterAMemberArePadding) {
  for (const std::string tool : {"gzip", "xz", "bzip2"}) {
    const std::string padded = output_of("echo a | " + tool) + std::string(511, '\0');
    expect(kUnchanged, padded + padded, "a\na\n");
    expect(kUnchanged, padded + "junk", "a\n", 2, "2: garbage follows the " + tool);
  }
}

TEST(Text, AWindowIsBounded) {
  expect(kUnchanged, output_of("echo a | xz --lzma2=dict=192MiB,mf=hc3"), "", 2, "1: .*xz -dc");
}

TEST(Text, TheChecksumIsVerifiedPastTheEndOfAContestInput) {
  std::string compressed = output_of("printf '5 cs.\\n0\\nx\\n' | gzip");
  compressed[compressed.size() - 6] ^= 1;
  expect({"twist"}, compressed, "cat\n", 2, "3: .*--concatenated.*checksum");
}

TEST(Text, GzipHeaderWithEveryField) {
  std::string compressed = output_of("echo a | gzip -n");
  compressed[3] = 4 | 8 | 16;
  expect(kUnchanged, compressed.insert(10, "\2\0xyname\0comment\0"s), "a\n");
}

TEST(Text, AlmostASignatureIsText) {
  expect(kUnchanged, "BZh91AY&S\nPK", "BZh91AY&S\nPK\n");
  expect(kUnchanged, "PK\3\5\n", "PK\3\5\n");
}

TEST(Text, Nul) {
  expect(kUnchanged, "a\nb\0c\nd\n"s, "a\n", 2, "2: .*--exact.*--binary");
  expect(kUnchanged, "a\0\n"s, "a\0\n"s, 0, "", {.text = {.binary = true}});
  const std::string before = times(4095, "a");
  expect(kUnchanged, before + "\0\n"s, "", 2, "1: .*NUL");
  expect(kUnchanged, before + "\n\0\n"s, before + "\n\0\n"s);
}

TEST(Text, ATarArchiveIsOpened) {
  for (const std::string kind : {"--format=gnu", "--format=pax", "--format=v7", "--gzip"}) {
    const std::string archive =
        output_of("tar -cf - data/examples/twist.in data/examples/twist.out " + kind);
    expect(kUnchanged, archive, output_of("cat data/examples/twist.in data/examples/twist.out"));
    EXPECT_THAT(run(kUnchanged, archive, {}, {.text = {.binary = true}}).output,
                testing::HasSubstr("data/examples/"));
  }
  expect(kUnchanged, "a" + std::string(600, '\0'), "", 2, "1: the input has a NUL");
}

TEST(Text, TheHoleOfATruncatedLogIsSkipped) {
  expect(kUnchanged, std::string(5000, '\0') + "a\nb\n", "a\nb\n", 0, "0: skipped 5000 NUL");
  expect(kUnchanged, "\0\0a\n"s, "a\n", 0, "0: skipped 2 NUL");
  expect(kUnchanged, "\0\0a\n"s, "\0\0a\n"s, 0, "", {.text = {.binary = true}});
}

TEST(Text, OtherNulsAtTheStartAreNoHole) {
  expect(kUnchanged, "\0a\0b\0\n"s, "", 2, "1: the input has a NUL");
  expect(kUnchanged, std::string(5000, '\0'), "", 2, "1: the input has a NUL");
  expect(kUnchanged, std::string(9, '\0') + "a\nb\0"s, "a\n", 2,
         "0: skipped.*\n2: the input has a NUL");
}

TEST(Text, ExactKeepsEveryByte) {
  const JobOptions exact{.text = {.exact = true}};
  const std::string marked = kBom + "a\r\n" + kBom + "\rb\r";
  for (const std::string& text : {marked, "\0\0a\n\0"s, "\xFF\xFE\n"s, "PK\3\4"s, kBom, "\n\n"s,
                                  ""s, times(50, "ab\r\n"), output_of("echo a | gzip")}) {
    expect(kUnchanged, text, text, 0, "", exact);
  }
}

TEST(Text, ExactLinesEndAtLfAlone) {
  const CipherOptions restarting{
      "vigenere",
      {{parameter::key, "abc"}, {parameter::advance, "all"}, {parameter::restart, "line"}},
      Direction::encode};
  expect(restarting, "a\ra\r\naa", "a\rc\r\nab", 0, "", {.text = {.exact = true}});
  expect(kUnchanged, "a\rb\nc", "in:a\rb\nin:c\n", 0, "",
         {.results = {.layout = Layout::with_filename}, .text = {.exact = true}});
  expect(kUnchanged, "a\nb\rcd\n", "a\n", 2, "2: .*--max-line",
         {.text = {.max_line = 3, .exact = true}});
  expect({"hex"}, "61\nx", "a\n", 1,
         "2: ", {.results = {.fail_fast = true}, .text = {.exact = true}});
}

/// Outputs each line unchanged, with its original line ending.
class Keeper final : public Decoder {
  void decode(const LineRange& range, Results& results) override {
    const auto& lines = std::get<Lines>(range);
    for (std::size_t i = 0; i < lines.size(); ++i)
      results.add_verbatim(with_end(lines[i]), lines.number(i));
  }
  std::unique_ptr<Decoder> split(const LineRange& /*range*/, const Tally& /*tally*/) override {
    return std::make_unique<Keeper>();
  }
};

TEST(Text, EncodeReportsACiphertextThatWouldNotBeReadAsText) {
  const CipherOptions reversing{"reverse", {{parameter::unit, "file"}}, Direction::encode};
  const std::string letters = times(5000, "a");
  expect(reversing, letters + "\0b\n"s, "b\0"s + letters + "\n", 1, "0: .*NUL.*--binary");
  expect(reversing, letters + "\0b\n"s, "b\0"s + letters + "\n", 0, "", {.text = {.binary = true}});
  expect(reversing, letters + "\0"s + letters + "\n", letters + "\0"s + letters + "\n");
  expect(reversing, "YS&YA19hZB\n", "BZh91AY&SY\n", 1, "0: .*compressed.*--exact");
}

TEST(Text, ALayoutCanBeKept) {
  const DecoderFactory keeping{.make = [](const Executor&) { return std::make_unique<Keeper>(); },
                               .line_form = LineForm::verbatim};
  const std::string text = kBom + "a\r\n\r\rb\n" + kBom + "\r\nc";
  for (const Strategy& strategy : strategies()) {
    EXPECT_EQ(run(keeping, text, strategy, {.text = {.max_line = 4}}), Outcome{text});
    EXPECT_EQ(run(keeping, "a\rb\r\nc", strategy, {.results = {Layout::with_filename}}),
              Outcome{"in:a\rin:b\r\nin:c\n"});
  }
}

TEST(Text, MaxLine) {
  const JobOptions three{.text = {.max_line = 3}};
  expect(kUnchanged, "abc\r\n" + kBom + "abc\nabc", "abc\nabc\nabc\n", 0, "", three);
  expect(kUnchanged, "a\nb\nabcd\nc\n", "a\nb\n", 2, "3: .*--max-line", three);
  expect(kUnchanged, times(40, "a\n") + "abcd", times(40, "a\n"), 2, "41: .*--max-line", three);
}

TEST(Text, LinesThatAreOnlyCountedKeepTheirNumbers) {
  expect(kUnchanged, times(100, "a\n") + "\0"s, times(100, "a\n"), 2, "101: .*NUL");
}

}  // namespace
}  // namespace untwist::test
