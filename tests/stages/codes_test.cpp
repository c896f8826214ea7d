// Tests the syntax of the codes that write bytes or letters as text. The base32 cases start with
// the test vectors of RFC 4648, and the base58 cases with those of the IETF draft on that encoding.

#include "tests/stages/expect.hpp"

namespace untwist::test {
namespace {

using namespace std::string_literals;

void expect_both_ways(CipherOptions options, const std::string& plain, const std::string& coded) {
  expect(options, coded, plain);
  options.direction = Direction::encode;
  expect(options, plain, coded);
}

void expect_bad(const CipherOptions& options, const std::string& line, const std::string& cause) {
  expect(options, line + '\n', "\n", 1, "1: " + cause);
}

CipherOptions whole_file(const char* cipher) { return {cipher, {{parameter::unit, "file"}}}; }

TEST(Base32, AgreesWithTheRfc) {
  expect_both_ways({"base32"}, "\nf\nfo\nfoo\nfoob\nfooba\nfoobar\n",
                   "\nMY======\nMZXQ====\nMZXW6===\nMZXW6YQ=\nMZXW6YTB\nMZXW6YTBOI======\n");
  expect({"base32"}, "my\nmzxw 6ytb oi\nMY======MZXQ====\n", "f\nfoobar\nffo\n");
}

TEST(Base32, RefusesIncompleteGroups) {
  for (const char* line : {"M", "MZX", "MZXW6Y"})
    expect_bad({"base32"}, line, ".*a byte incomplete");
  expect_bad({"base32"}, "MZX=", "character 4 .*padding");
  expect_bad({"base32"}, "MY=======", "character 9 .*padding");
  expect_bad({"base32"}, "MZ1Q", "character 3 .*'1'");
}

// 76 is not a multiple of eight, so coreutils breaks a line in the middle of a group.
TEST(Base32, AWrappedLineMayEndWithinAGroup) {
  const std::string xs = times(9, "PB4HQ6DY");
  const std::string text = times(45, "x");
  expect({"base32"}, xs + "PAFA\n====\n", text + "x\n");
  expect({"base32"}, xs + "BI==\n====\n", text + "\n");
  expect({"base32"}, xs + "PAFH\nQCQ=\n", text + "x\nx\n");
  expect({"base32"}, "PAFA====\n" + xs + "PB4H\nQCQ=\nPAFA====\n", "x\n" + text + "xxx\nx\n");
}

TEST(Base58, AgreesWithTheDraft) {
  expect_both_ways({"base58"}, "Hello World!\nThe quick brown fox jumps over the lazy dog.\n",
                   "2NEpo7TZRRrLZSi2U\n"
                   "USm3fpXnKG5EUBx2ndxBDMPVciP5hGey2Jh4NDv6gmeo1LkMeiKrLJUUBk6Z\n");
  expect_both_ways(whole_file("base58"), "\0\0\x28\x7F\xB4\xCD"s, "11233QC4\n");
  expect_both_ways(whole_file("base58"), "\0\0"s, "11\n");
}

TEST(Base58, RefusesOtherCharactersAndLongMessages) {
  expect_bad({"base58"}, "2N0", "character 3 .*'0'");
  expect_bad({"base58"}, " 2N 2N", "character 5 .*one word");
  for (const std::string& line : {times(65537, "1"), times(100'000, "z")})
    EXPECT_THAT(run({"base58"}, line).diagnostics, testing::HasSubstr("at most 65536 bytes"));
  const CipherOptions encoding{"base58", {{parameter::unit, "file"}}, Direction::encode};
  EXPECT_EQ(run(encoding, std::string(65536, '\0')).output, times(65536, "1") + '\n');
  EXPECT_EQ(run(encoding, std::string(65537, '\0')).status, 1);
}

// "Man " is 0x4D616E20, whose digits in base 85 are 24, 73, 80, 78 and 61.
TEST(Base85, WritesGroupsAndZeros) {
  expect_both_ways({"base85"}, "Man \nMan\n", "9jqo^\n9jqo\n");
  expect_both_ways(whole_file("base85"), "\0\0\0\0\xFF\xFF\xFF\xFF\0\0"s, "zs8W-!!!!\n");
}

TEST(Base85, TakesDelimiters) {
  expect({"base85"}, "<~9jqo^~>\n9jqo~>\n<~~>\n<~9jqo~> <~9jqo~>\n", "Man \nMan\n\nManMan\n");
  expect({"base85"}, "<~9jq\no^9j\nqo~>\n", "Man Man");
  expect({"base85"}, "<+ohc\n", "The \n");
}

TEST(Base85, RefusesDamage) {
  expect_bad({"base85"}, "s8W-\"", "character 5 .*too large");
  expect_bad({"base85"}, "9jqo^9", ".*one character");
  expect_bad({"base85"}, "9jz", "character 3 .*whole group");
  expect_bad({"base85"}, "9jv", "character 3 .*'v'");
  expect_bad({"base85"}, "9j~o", "character 4 .*~ is allowed only");
  expect_bad({"base85"}, "9jqo~>9j", "character 7 .*may follow");
  expect_bad({"base85", {{parameter::unit, "line"}}}, "<~9jqo", ".*closing");
}

TEST(Url, KeepsWhatIsNotAnEscape) {
  expect_both_ways({"url"}, "aZ9-._~ /+%é\n", "aZ9-._~%20%2F%2B%25%C3%A9\n");
  expect({"url"}, "a+b%2f%%41%4%4g%é%\n%4\n", "a+b/%A%4%4g%é%\n%4\n");
}

TEST(Url, OnlyTheLastLineFeedOfAFileIsNotData) {
  expect_both_ways(whole_file("url"), "a\n\n", "a%0A%0A\n");
  expect(whole_file("url"), "a%20b\r\n\r\nc\r\n", "a b\n\nc");
  expect({.cipher = "hex", .key = {{parameter::unit, "file"}}, .then = {{"url"}}}, "610a\n", "a\n");
}

TEST(Escapes, ReadsThreeLanguages) {
  expect_both_ways(whole_file("escapes"), "a\\'\"\n\r\t\x7F\0é"s,
                   R"(a\\'"\n\r\t\x7f\x00\xc3\xa9)"
                   "\n");
  expect({"escapes"},
         R"(\a\b\e\f\v\'\"\`\?\/ \1010\18\x414\xAg é)"
         "\n",
         "\a\b\x1B\f\v'\"`?/ A0\1"
         "8A4\ng é");
  expect({"escapes"},
         R"(\u00e9\uD83D\ude00\U0001F600\u{1f600}\u{41})"
         "\n",
         "é😀😀😀A\n");
  expect(whole_file("escapes"), "a\\\nb\n", "ab");
}

TEST(Escapes, RemovesOnlyQuotesAroundEverything) {
  expect({"escapes"}, "b'a\\'b'\nb\"a'\" \nb''\n", "a'b\na'\n\n");
  expect({"escapes"}, "b'day\nb'a' b'c'\n'a'\n", "b'day\nb'a' b'c'\n'a'\n");
  expect_both_ways({"escapes"}, "b'a'\nb\"'\"\nab'c'\n", "b'a\\'\nb\"'\\\"\nab'c'\n");
}

TEST(Escapes, NamesTheBadEscape) {
  expect_bad({"escapes"}, R"(é\n\q)", "character 4 .*no known escape");
  expect_bad({"escapes"}, R"(b'\xg')", "character 3 .*hexadecimal");
  expect_bad({"escapes"}, R"(\400)", ".*octal");
  expect_bad({"escapes"}, R"(a\)", "character 2 .*cannot end");
  expect_bad({"escapes"}, R"(\U00110000)", ".*beyond");
  for (const char* line : {R"(\u12)", R"(\u{41)", R"(\u-123)", R"(\U0041)"})
    expect_bad({"escapes"}, line, ".*four hexadecimal");
  for (const char* line : {R"(\ud83d)", R"(\ude00\ud83d)", R"(\ud83d\u0041)"})
    expect_bad({"escapes"}, line, ".*surrogate");
}

TEST(Escapes, AnUnfinishedLastLineIsCounted) {
  expect(whole_file("escapes"), "a\n\\q\x80\x80\x80", "", 1, "2: character 3");
}

TEST(Decimal, TakesBytes) {
  expect_both_ways(whole_file("decimal"), "\0\t\xFF"s, "0 9 255\n");
  expect({"decimal"}, " 072,105, 33\n", "Hi!\n");
  expect({"decimal"}, "72, 105,\n33\n", "Hi!");
  expect_bad({"decimal"}, "72 256", "character 6 .*over 255");
  expect_bad({"decimal"}, "72 -1", "character 4 .*'-'");
}

TEST(Binary, TakesWholeOrShortenedBytes) {
  expect_both_ways({"binary"}, "Hi\n", "01001000 01101001\n");
  expect({"binary"}, "0100100001101001,00100001\n1001000 0100000 100001\n", "Hi!\nH !\n");
  expect_bad({"binary"}, "0100 1000", "character 5 .*part of a byte");
  expect_bad({"binary"}, "010010000", ".*eight bits for each byte");
  expect_bad({"binary"}, "012", "character 3 .*'2'");
}

TEST(A1z26, TheWeakestSeparatorIsBetweenLetters) {
  expect({"a1z26", {}, Direction::encode}, " Go\u00A0on, Zed’s!\n", "7 15 / 15 14 / 26 5 4 19\n");
  for (const char* line :
       {"7 15 / 15 14", "7-15 15-14", "7,15 15,14", " 07 15  15 14 /", "7-15, 15-14",
        "7 15 - 15 14", "7 15, 15 14", "7 - 15, 15 - 14", "7, 15/15, 14"})
    expect({"a1z26"}, line, "GO ON\n");
  expect({"a1z26"}, "9 / 1\n9 1-13\n", "I A\nI AM\n");
}

TEST(A1z26, RefusesWhatIsNotALetter) {
  expect_bad({"a1z26"}, "7 27", "character 3 .*1 to 26");
  expect_bad({"a1z26"}, "0", "character 1 .*1 to 26");
  expect_bad({"a1z26"}, "7 x", "character 3 .*'x'");
  expect_bad({"a1z26", {}, Direction::encode}, "at 9", "character 4 .*'9'");
  expect_bad({"a1z26", {}, Direction::encode}, "café", "character 4 .*'é'");
}

}  // namespace
}  // namespace untwist::test
