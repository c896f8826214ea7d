// The public library.

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <sstream>
#include <untwist/untwist.hpp>

#include "core/registry.hpp"

namespace untwist {
namespace {

TEST(Api, Strings) {
  EXPECT_EQ(decode("ldusf lrmcp", {"jayviru", "tiger"}), "hello world");
  EXPECT_EQ(encode("cat\r\n\n", {"twist", "5"}), "cs.\n\n");
  EXPECT_EQ(decode("5 cs.\n0\n", {"twist"}), "cat\n");
  EXPECT_EQ(decode("", {"rot13"}), "");
  EXPECT_THAT([] { decode("5 cs.\n2 ab", {"twist"}); },
              testing::ThrowsMessage<Error>(testing::HasSubstr("line 2")));
  EXPECT_THROW(decode("a", {"enigma"}), Error);
}

TEST(Api, AStringOfManyBlocks) {
  std::string text = "\xEF\xBB\xBF" + std::string(200'000, 'b');
  std::string plain;
  for (int i = 0; i < 100'000; ++i) plain += "ba";
  for (int i = 0; i < 50'000; ++i) {
    text += "\r\nbbb";
    plain += i % 2 == 0 ? "\nbab" : "\naba";
  }
  EXPECT_TRUE(decode(text, {"vigenere", "ab"}) == plain);
}

TEST(Api, AStringIsReadAsAFileIs) {
  using namespace std::string_view_literals;
  EXPECT_EQ(decode("\xFF\xFEn\0o\0"sv, {"rot13"}), "ab");
  EXPECT_EQ(decode("n\0o"sv, {"rot13"}), "a\0b"sv);
  EXPECT_THROW(decode("\x1F\x8B\x08", {"rot13"}), Error);
  EXPECT_THROW(decode("PK\x03\x04", {"rot13"}), Error);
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

TEST(Api, ALanguageGivesTheAlphabet) {
  EXPECT_EQ(decode("Ёмэ", {.cipher = "caesar", .key = "1", .lang = "ru"}), "Ель");
  EXPECT_EQ(encode("eñ", {.cipher = "caesar", .key = "1", .model = "tests/models/version-1.model"}),
            "ña");
  EXPECT_THROW(decode("a", {.cipher = "rot13", .model = "README.md"}), Error);
}

TEST(Api, PartsOfALine) {
  EXPECT_EQ(decode("n:n\r\nn:n", {.cipher = "rot13", .field = "2", .delimiter = ":", .header = 1}),
            "n:n\r\nn:a");
  EXPECT_EQ(decode("k,m\n1,=b\n", {.cipher = "caesar", .csv_field = "m", .key_field = "k"}),
            "k,m\n1,'=a\n");
  EXPECT_EQ(decode("=n", {.cipher = "rot13", .csv_field = "1", .raw_cells = true}), "=a");
  EXPECT_EQ(encode(R"({"m":"m"})", {.cipher = "rot13", .json_field = "m"}), R"({"m":"z"})");
  EXPECT_EQ(encode("abc", {.cipher = "rot13", .match = "b"}), "aoc");
  EXPECT_THAT([] { decode("abc", {.cipher = "rot13", .match = "x"}); },
              testing::ThrowsMessage<Error>(testing::StartsWith("no record has a part")));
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
using testing::ElementsAre;

TEST(Api, ALongStringIsSharedOut) {
  std::string text;
  std::string plain;
  for (int i = 0; i < 700'000; ++i) {
    text += "\rbbb";
    plain += i % 2 == 0 ? "\nbab" : "\naba";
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

TEST(Api, ACodeKeepsItsOwnLineEnd) {
  for (const std::size_t size : {0, 50'000, 1'100'000})
    EXPECT_TRUE(decode(std::string(2 * size, '6') + "0a", {"hex"}) ==
                std::string(size, 'f') + '\n');
  EXPECT_EQ(decode("0a\n66", {"hex"}), "\nf");
  EXPECT_EQ(decode("66\n0a", {.cipher = "hex", .unit = "file"}), "f\n");
  EXPECT_EQ(decode("0a\n ", {.cipher = "hex", .unit = "paragraph"}), "\n ");
  EXPECT_EQ(decode("66\n0a", {.cipher = "hex", .exact = true}), "f\n\n");
  // "Wkh wudlq lv odwh djdlq" and an LF.
  EXPECT_EQ(crack("V2toIHd1ZGxxIGx2IG9kd2ggZGpkbHEK", {"auto"}).text, "The train is late again\n");
}

TEST(Api, EachTextStandsAlone) {
  EXPECT_THAT(decode_each(List{"bbb", "", "b\r\nbb\n", "\uFEFFbb", "b"}, {"vigenere", "ab"}).texts,
              ElementsAre("bab", "", "b\nab\n", "ba", "b"));
  EXPECT_THAT(decode_each(List{"5 cs.", "1 a\n0\n"}, {"twist"}).texts, ElementsAre("cat", "a\n"));
  EXPECT_THAT(encode_each(List{" cat ", " "}, {"twist", "5"}).texts, ElementsAre("cs.", ""));
  EXPECT_THAT(decode_each({}, {"rot13"}).texts, ElementsAre());
  EXPECT_THROW(decode_each({}, {"caesar"}), Error);
}

TEST(Api, EachTextWithItsOwnKey) {
  EXPECT_THAT(decode_each(List{"ccc", "c\ncc", "cc"}, {"vigenere"}, List{"ab", "bc", "2,1"}).texts,
              ElementsAre("cbc", "b\nab", "ab"));
  EXPECT_THAT(
      encode_each(List{"a a", "a a"}, {.cipher = "caesar", .field = "2"}, List{"1", "2"}).texts,
      ElementsAre("a b", "a c"));
}

TEST(Api, MoreKeysThanAreRemembered) {
  std::vector<std::string> keys;
  std::vector<std::string> expected;
  for (int key = 0; key < 10'000; ++key) {
    keys.push_back(std::to_string(key));
    expected.emplace_back(1, 'a' + key % 26);
  }
  const TextList results = encode_each(List(keys.size(), "a"), {.cipher = "caesar", .threads = 1},
                                       List(keys.begin(), keys.end()));
  EXPECT_TRUE(std::ranges::equal(results.texts, expected));
}

TEST(Api, EachTextDrawsItsOwnRandomKey) {
  const Options options{.cipher = "vigenere", .random_key = true, .key_length = "20"};
  const TextList results = encode_each(List{"a", "a"}, options);
  EXPECT_EQ(results.texts[0], encode("a", options));
  EXPECT_NE(results.texts[0], results.texts[1]);
}

TEST(Api, RowsAreNotTakenForHeaders) {
  const Options options{.cipher = "rot13", .header = 1};
  EXPECT_THROW(decode_each(List{"title", "nop\n"}, options), Error);
  EXPECT_THAT(decode_each(List{"title", "title\nn"}, options).texts,
              ElementsAre("title", "title\na"));
}

TEST(Api, TextsBringWarnings) {
  const auto warnings = [](const List& texts, Options options) {
    std::vector<std::string> said;
    options.on_warning = [&](const std::string& warning) { said.push_back(warning); };
    decode_each(texts, options);
    return said;
  };
  using testing::HasSubstr;
  using testing::StartsWith;
  EXPECT_THAT(warnings({"abc", "Привет", "Привет"}, {"caesar", "1"}),
              ElementsAre(StartsWith("item 1: most")));
  EXPECT_THAT(warnings({"a"}, {.cipher = "atbash", .alphabet = "a-z"}),
              ElementsAre(StartsWith("--alphabet")));
  List rows(5'000, "1,n");
  EXPECT_THAT(warnings(rows, {.cipher = "rot13", .csv_field = "2"}), ElementsAre());
  rows[4'000] = rows[3'000] = "1,=n";
  EXPECT_THAT(warnings(rows, {.cipher = "rot13", .csv_field = "2"}),
              ElementsAre(StartsWith("item 3000: a spreadsheet")));
  rows[2'000] = "\xFF\xFEno";
  EXPECT_THAT(warnings(rows, {"rot13"}),
              ElementsAre(HasSubstr("2000: the text was unpacked or converted")));
}

TEST(Api, OnlySomeTextNeedsThePart) {
  const Options options{.cipher = "rot13", .field = "2"};
  EXPECT_THAT(decode_each(List{"n", "n n"}, options).texts, ElementsAre("n", "n a"));
  EXPECT_THROW(decode_each(List{"n", "n"}, options), Error);
}

// With a line end, a text goes through all the stages.
TEST(Api, TheShortCutAgreesWithTheStages) {
  for (const Cipher* cipher : all_ciphers()) {
    Options options{std::string(cipher->name)};
    const List keys(cipher->takes_key() ? 1 : 0, cipher->example_key);
    for (const std::string text : {"abc.def", " Abc de ", "é\tb",
                                   "\xFF"
                                   "b"}) {
      const auto attempt = [&](const std::string& input) -> std::string {
        try {
          return std::string(encode_each(List{input}, options, keys).texts[0]);
        } catch (const BadItem& bad) {
          return bad.what() + std::string(input.ends_with('\n') ? "\n" : "");
        }
      };
      EXPECT_EQ(attempt(text) + '\n', attempt(text + '\n')) << cipher->name;
    }
  }
}

TEST(Api, TheFirstBadItemIsNamed) {
  List texts(20'000, "abc");
  List keys(texts.size(), "5");
  texts[19'000] = texts[7'001] = "a!";
  const auto is_item = [](std::size_t item, const char* cause) {
    return testing::Throws<BadItem>(
        testing::AllOf(testing::Property(&BadItem::item, item),
                       testing::Property(&BadItem::what, testing::HasSubstr(cause))));
  };
  EXPECT_THAT([&] { decode_each(texts, {"twist", "5"}); },
              is_item(7'001, "item 7001: line 1: character 2"));
  keys[7'000] = "five";
  EXPECT_THAT([&] { decode_each(texts, {"twist"}, keys); }, is_item(7'000, "'five'"));
}

TEST(Api, NoItemIsBlamedForTheOptions) {
  const List one{"a"};
  const auto is_general = testing::ThrowsMessage<Error>(testing::Not(testing::HasSubstr("item")));
  EXPECT_THAT([&] { decode_each(one, {"vigenere"}, List{"a", "b"}); }, is_general);
  EXPECT_THAT([&] { decode_each(one, {"vigenere", "a"}, one); }, is_general);
  EXPECT_THAT([&] { decode_each(one, {"rot13"}, one); }, is_general);
  EXPECT_THAT([&] { decode_each(one, {.cipher = "vigenere", .advance = "x"}, one); }, is_general);
}

constexpr std::string_view kOrders =
    "We leave at dawn, so bring the maps and enough water for three days.";

TEST(Api, Crack) {
  const Cracked found = crack("Wkh wudlq lv odwh djdlq", {"auto"});
  EXPECT_THAT(found, testing::FieldsAre("The train is late again", "caesar", "3", testing::Gt(0.9),
                                        false, "en", testing::SizeIs(1), testing::IsEmpty()));
  EXPECT_THROW(crack("a", {"enigma"}), Error);
  EXPECT_THROW(crack("a", {.cipher = "auto", .effort = 0}), Error);
}

TEST(Api, TheStepsOfACrackDecodeAgain) {
  std::string text = "10:00," + encode(encode(kOrders, {"vigenere", "lemon"}), {"base64"}) + "\r\n";
  const Cracked found = crack(text, {.cipher = "auto", .csv_field = "2"});
  EXPECT_EQ(found.text, "10:00,\"" + std::string(kOrders) + "\"\r\n");
  EXPECT_EQ(found.key, "lemon");
  EXPECT_EQ(found.steps.size(), 2);
  for (const Options& step : found.steps) text = decode(text, step);
  EXPECT_EQ(text, found.text);
}

TEST(Api, CrackFindsAKeyForEachText) {
  const std::string twisted = encode("we_leave_at_dawn_with_the_maps.", {"twist", "3"});
  const auto found = crack_each(List{"Gur genva vf yngr ntnva", "xq zj", "", twisted}, {"auto"});
  ASSERT_EQ(found.size(), 4);
  EXPECT_EQ(found[0].cipher, "rot13");
  EXPECT_EQ(found[0].key, std::nullopt);
  EXPECT_TRUE(found[1].doubtful);
  EXPECT_LT(found[1].confidence, 0.5);
  EXPECT_THAT(found[1].diagnostics.at(0).message, testing::StartsWith("doubtful"));
  EXPECT_TRUE(found[2].doubtful);
  EXPECT_EQ(found[3].text, "we_leave_at_dawn_with_the_maps.");
  EXPECT_EQ(found[3].key, "3");
}

TEST(Api, CrackPerLine) {
  const Options options{.cipher = "auto", .per_line = true};
  const auto found =
      crack_each(List{"Wkh wudlq lv odwh\r\n", "The bus is early", "xq zj", "\n"}, options);
  EXPECT_THAT(found.at(0),
              testing::FieldsAre("The train is late\n", "caesar", "3", testing::Gt(0.5), false,
                                 "en", testing::SizeIs(1), testing::IsEmpty()));
  EXPECT_EQ(found.at(1).text, "The bus is early");
  EXPECT_FALSE(found.at(1).doubtful);
  EXPECT_TRUE(found.at(2).doubtful);
  EXPECT_EQ(found.at(3).cipher, "");
  EXPECT_THROW(crack("a\nb", options), Error);
}

TEST(Api, ACribThatNoKeyGivesLeavesTheText) {
  const Cracked found = crack("Wkh wudlq", {.cipher = "caesar", .crib = "zebra"});
  EXPECT_EQ(found.text, "Wkh wudlq");
  EXPECT_EQ(found.cipher, "");
  EXPECT_TRUE(found.doubtful);
}

TEST(Api, Ciphers) {
  const std::vector<CipherInfo> list = ciphers();
  EXPECT_EQ(list.size(), 23);
  const auto caesar = std::ranges::find(list, "caesar", &CipherInfo::name);
  EXPECT_THAT(caesar->options, ElementsAre("key", "alphabet"));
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
  EXPECT_THAT([&] { crack(kOrders, options); }, is_stopped);
  EXPECT_THAT([&] { (void)decode_files({"data/examples"}, out, options); }, is_stopped);
}

TEST(Api, AWalkHeedsItsPatterns) {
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
