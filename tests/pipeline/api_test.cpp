// Tests the public API on strings, files and streams.

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <sstream>
#include <untwist/untwist.hpp>

namespace untwist {
namespace {

TEST(Api, Strings) {
  EXPECT_EQ(decode("ldusf lrmcp", {"jayviru", "tiger"}), "hello world");
  EXPECT_EQ(encode("cat\r\n\n", {"twist", "5"}), "cs.\r\n\n");
  EXPECT_EQ(decode("5 cs.\n0\n", {"twist"}), "cat\n");
  EXPECT_EQ(decode("", {"rot13"}), "");
  EXPECT_THAT([] { decode("5 cs.\n2 ab", {"twist"}); },
              testing::ThrowsMessage<Error>(testing::HasSubstr("line 2")));
  EXPECT_THROW(decode("a", {"enigma"}), Error);
}

TEST(Api, AStringOfManyBlocks) {
  std::string text = "\xEF\xBB\xBF" + std::string(200'000, 'b');
  std::string plain = "\xEF\xBB\xBF";
  for (int i = 0; i < 100'000; ++i) plain += "ba";
  for (int i = 0; i < 50'000; ++i) {
    text += "\r\nbbb";
    plain += i % 2 == 0 ? "\r\nbab" : "\r\naba";
  }
  EXPECT_TRUE(decode(text, {"vigenere", "ab"}) == plain);
}

TEST(Api, AStringIsNeverConverted) {
  using namespace std::string_view_literals;
  EXPECT_EQ(decode("\xFF\xFEn\0o\0"sv, {"rot13"}),
            "\xFF\xFE"
            "a\0b\0"sv);
  EXPECT_EQ(decode("\x1F\x8B\x08", {"rot13"}), "\x1F\x8B\x08");
  EXPECT_EQ(decode("PK\x03\x04", {"rot13"}), "CX\x03\x04");
  EXPECT_EQ(encode("\x1F\x8B\x08", {"hex"}), "1f8b08");
}

TEST(Api, AStringKeepsItsLineEndingsAndByteOrderMarks) {
  for (const char* text : {"\uFEFFab\r\n\r\n\uFEFFc\nd\re\r", "a\rb\r\nc", "\uFEFF", "a\n\uFEFF",
                           "\uFEFF\r\na", "\r"}) {
    EXPECT_EQ(decode(text, {"caesar", "0"}), text);
    EXPECT_EQ(decode(encode(text, {"base64"}), {"base64"}), text);
    const Options whole{.cipher = "reverse", .unit = "file"};
    EXPECT_EQ(decode(encode(text, whole), whole), text);
  }
  EXPECT_EQ(decode("\uFEFFab\r\ncde", {"reverse"}), "\uFEFFba\r\nedc");
  EXPECT_EQ(decode("\uFEFFtop\r\nn\n", {.cipher = "rot13", .header = 1}), "\uFEFFtop\r\na\n");
  EXPECT_EQ(decode("5 cs.\r\n5 cs.\r\n0", {"twist"}), "cat\r\ncat");
  EXPECT_EQ(crack("\uFEFFWkh wudlq lv odwh djdlq\r\n", {"caesar"}).text,
            "\uFEFFThe train is late again\r\n");
}

TEST(Api, DecodedBytesTakeNoLineEndingsFromTheirCode) {
  EXPECT_EQ(decode("610a62\r\n630a\r\n64\r\n", {"hex"}), "a\nb\r\nc\nd\r\n");
  EXPECT_EQ(decode("ff\r\n\r\n61\r\n", {"hex"}), "\xFF\r\n\r\na\r\n");
  const std::string wrapped = "\uFEFF" + std::string(60, '6') + "\r\n0a66\r\n";
  EXPECT_EQ(decode(wrapped, {"hex"}), std::string(30, 'f') + "\nf");
  EXPECT_EQ(decode(wrapped, {.cipher = "hex", .then = {{"rot13"}}}),
            std::string(30, 's') + "\ns\r\n");
}

TEST(Api, EveryKeyOptionReachesItsCipher) {
  EXPECT_EQ(decode("nz", {.cipher = "affine53", .pairs = "h n A z"}), "hA");
  EXPECT_EQ(decode("ldrpf", {.cipher = "jayviru", .key = "tiger", .inverted = "half"}), "hello");
  EXPECT_EQ(encode("0 0\n0", {.cipher = "vigenere",
                              .key = "123",
                              .alphabet = "0123",
                              .advance = "all",
                              .restart = "line"}),
            "1 3\n1");
}

TEST(Api, ARecipe) {
  const Options options{.cipher = "hex",
                        .then = {{"caesar", "1", {{"alphabet", "abc"}}}, {"reverse"}}};
  EXPECT_EQ(decode("6163", options), "bc");
  EXPECT_EQ(encode("bc\n", options), "6163\n");
  EXPECT_EQ(decode("a", {.cipher = "caesar", .key_options = {{"key", "1"}}}), "z");
  EXPECT_THROW(decode("a", {.cipher = "rot13", .key_options = {{"colour", "red"}}}), Error);
}

TEST(Api, ALanguageGivesTheAlphabet) {
  EXPECT_EQ(decode("Ёмэ", {.cipher = "caesar", .key = "1", .lang = "ru"}), "Ель");
  EXPECT_EQ(encode("eñ", {.cipher = "caesar", .key = "1", .model = "tests/models/version-1.model"}),
            "ña");
  EXPECT_THROW(decode("a", {.cipher = "rot13", .model = "README.md"}), Error);
}

TEST(Api, FieldsOfALine) {
  EXPECT_EQ(decode("n:n\r\nn:n", {.cipher = "rot13", .field = "2", .delimiter = ":", .header = 1}),
            "n:n\r\nn:a");
  EXPECT_EQ(decode("k,m\n1,=b\n", {.cipher = "caesar", .csv_field = "m", .key_field = "k"}),
            "k,m\n1,'=a\n");
  EXPECT_EQ(decode("=n", {.cipher = "rot13", .csv_field = "1", .raw_cells = true}), "=a");
  EXPECT_EQ(encode(R"({"m":"m"})", {.cipher = "rot13", .json_field = "m"}), R"({"m":"z"})");
  EXPECT_EQ(encode("abc", {.cipher = "rot13", .match = "[bo]"}), "aoc");
  EXPECT_THAT([] { decode("abc", {.cipher = "rot13", .match = "x"}); },
              testing::ThrowsMessage<Error>(testing::StartsWith("no record has a field")));
}

TEST(Api, RandomKeys) {
  Options options{.cipher = "vigenere", .random_key = true, .seed = 7, .key_length = "20"};
  const std::string line = encode(std::string(20, 'a'), options);
  EXPECT_EQ(line, line.substr(0, 20) + '\t' + line.substr(0, 20));
  EXPECT_THROW(decode("a", options), Error);
  options.seed = 8;
  EXPECT_NE(encode(std::string(20, 'a'), options), line);
}

using List = std::vector<std::string_view>;

TEST(Api, ALongStringIsDividedAmongThreads) {
  std::string text;
  std::string plain;
  for (int i = 0; i < 700'000; ++i) {
    text += "\rbbb";
    plain += i % 2 == 0 ? "\rbab" : "\raba";
  }
  EXPECT_TRUE(decode(text, {"vigenere", "ab"}) == plain);
  EXPECT_THAT([&] { decode(text + "\nb!", {"twist", "1"}); },
              testing::ThrowsMessage<Error>(testing::StartsWith("line 700002: ")));
  EXPECT_THROW(decode(text, {.cipher = "rot13", .match = "x"}), Error);
}

TEST(Api, ExactKeepsEveryByte) {
  EXPECT_EQ(decode("\xFF\xFEn\r\no\r", {.cipher = "rot13", .exact = true}),
            "\xFF\xFE"
            "a\r\nb\r");
  EXPECT_THROW(decode("5 cs.", {.cipher = "twist", .exact = true}), Error);
}

TEST(Api, AByteEncodingKeepsADecodedLineEnding) {
  for (const std::size_t size : {0, 50'000, 1'100'000})
    EXPECT_TRUE(decode(std::string(2 * size, '6') + "0a", {"hex"}) ==
                std::string(size, 'f') + '\n');
  EXPECT_EQ(decode("0a\n66", {"hex"}), "\nf");
  EXPECT_EQ(decode("66\n0a", {.cipher = "hex", .unit = "file"}), "f\n");
  EXPECT_EQ(decode("0a\n ", {.cipher = "hex", .unit = "paragraph"}), "\n ");
  EXPECT_EQ(decode("66\n0a", {.cipher = "hex", .unit = "line", .exact = true}), "f\n\n");
  EXPECT_EQ(decode("66\n0a\n", {.cipher = "hex", .exact = true}), "f\n");
  EXPECT_EQ(encode("\xFF\xFE\r\n", {.cipher = "hex", .unit = "file"}), "fffe0d0a");
  EXPECT_EQ(encode("\xFF\xFE", {.cipher = "hex", .unit = "file"}), "fffe");
  // The input is the base64 of "Wkh wudlq lv odwh djdlq" followed by an LF.
  EXPECT_EQ(crack("V2toIHd1ZGxxIGx2IG9kd2ggZGpkbHEK", {"auto"}).text, "The train is late again\n");
}

TEST(Api, Ciphers) {
  const std::vector<CipherInfo> list = ciphers();
  EXPECT_EQ(list.size(), 37);
  const auto caesar = std::ranges::find(list, "caesar", &CipherInfo::name);
  EXPECT_THAT(caesar->options, testing::ElementsAre("key", "alphabet"));
}

TEST(Api, AStopEndsEveryKindOfCall) {
  std::stop_source source;
  source.request_stop();
  const Options options{.cipher = "rot13", .stop = source.get_token()};
  const auto is_stopped = testing::ThrowsMessage<Error>(testing::HasSubstr("stopped"));
  std::ostringstream out;
  EXPECT_THAT([&] { decode("a\nb", options); }, is_stopped);
  EXPECT_THAT([&] { decode(std::string(3 << 20, '\n'), options); }, is_stopped);
  EXPECT_THAT([&] { decode_each(List{"a"}, options); }, is_stopped);
  EXPECT_THAT([&] { crack("Wkh wudlq", options); }, is_stopped);
  EXPECT_THAT([&] { (void)decode_files({"data/examples"}, out, options); }, is_stopped);
}

TEST(Api, ADirectoryWalkAppliesItsPatterns) {
  std::ostringstream out;
  const Options options{.cipher = "twist", .glob = {"twist.*"}, .exclude = {"*.out"}};
  EXPECT_THAT(decode_files({"data/examples"}, out, options), testing::FieldsAre(4, 0, 0));
}

TEST(Api, StreamsAndFiles) {
  std::istringstream in("5 cs.\n2 ab\n");
  std::ostringstream out;
  std::vector<std::uint64_t> lines;
  const Summary summary =
      decode_stream(in, out, {"twist"}, [&](const Diagnostic& d) { lines.push_back(d.line); });
  EXPECT_EQ(out.str(), "cat\n\n");
  EXPECT_THAT(lines, testing::ElementsAre(2));
  EXPECT_THAT(summary, testing::FieldsAre(2, 1, 1));

  EXPECT_EQ(decode_files({"no such file", "data/examples/twist.in"}, out, {"twist"}).status, 2);
  EXPECT_THAT(out.str(), testing::EndsWith("burn_this_note\n"));
  out.setstate(std::ios::badbit);
  EXPECT_THROW((void)decode_files({"data/examples/twist.in"}, out, {"twist"}), Error);
}

}  // namespace
}  // namespace untwist
