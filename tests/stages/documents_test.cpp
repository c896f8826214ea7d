// The three documents and line form. The values come from the statements' examples.

#include "tests/stages/expect.hpp"

namespace untwist::test {
namespace {

TEST(TwistDocument, Layouts) {
  for (const char* input :
       {"5 cs.\n0\n", "5 cs.", "\n 5\tCS. \n\n 0 \n \n", "5,cs.\n0,\n", "5 ; cs.", "005 cs.",
        "30000005 cs.", "3000005 cs.", "9223372036854775805 cs."}) {
    expect({"twist"}, input, "cat\n");
  }
  expect({"twist"}, times(200, "5 cs.\n"), times(200, "cat\n"));
  expect({"twist"}, "", "");
}

TEST(TwistDocument, ABadRecordKeepsItsPlace) {
  const auto bad = [](const std::string& line, const std::string& says) {
    expect({"twist"}, "5 cs.\n5 cs.\n" + line + "\n5 cs.\n", "cat\ncat\n\ncat\n", 1,
           "3: .*" + says);
  };
  bad("2 abcd", "share the factor 2");
  bad("5 c!.", "character 2 .* '!'");
  bad("5 c é", "' '.*stands for a space");
  bad("5,,cs.", "','");
  bad("5", "no message");
  bad("0 cs.", "not with a key");
  bad("9223372036854775808 cs.", "not with a key");
  bad("cs.", "--key");
}

TEST(TwistDocument, Endings) {
  expect({"twist"}, "5 cs.\n0\n\n5 cs.\n5 cs.\n", "cat\n", 1, "4: .*--concatenated");
  expect({.cipher = "twist", .concatenated = true}, "5 cs.\n0\n0\n5 cs.\n", "cat\ncat\n");
  const CipherOptions strict{.cipher = "twist", .strict = true};
  expect(strict, "5 cs.\n\n", "cat\n", 1, "2: .*line 0");
  expect(strict, "302 cs.\n5 CS.\n1 " + times(71, "a") + "\n0\n", "\n\n\n", 1,
         "1: .*300.*2: .*capital.*3: .*70");
}

TEST(JayviruDocument, Layouts) {
  expect({"jayviru"}, "1\ntiger\nldusf lrmcp\n", "hello world\n");
  expect({"jayviru"}, "\n 2 \n\nTIGER\n\n  Ldusf lrmcp\t\nldusf\n \n", "Hello world\nhello\n");
  expect({"jayviru", {.inverted = "half"}}, "1\ntiger\nldrpf luvcp", "hello world\n");
  expect({"jayviru"}, "0\ntiger\n", "");
  expect({"jayviru"}, "99\ntiger\n" + times(99, "ldusf\n\n"), times(99, "hello\n"));
}

TEST(JayviruDocument, Endings) {
  expect({"jayviru"}, "3\ntiger\nldusf\n", "hello\n", 1, "3: .*1 of the 3");
  expect({"jayviru"}, "50\ntiger\n" + times(99, "ldusf\n"), times(50, "hello\n"), 1,
         "53: .*--concatenated");
  expect({.cipher = "jayviru", .concatenated = true}, times(9, "1\ntiger\nldusf\n1\nb\nifmmp\n"),
         times(18, "hello\n"));
  expect({"jayviru"}, "ldusf\n", "", 2, "1: .*--key");
  expect({"jayviru"}, "1\nti ger\nldusf\n", "", 2, "2: .*letters");
  expect({"jayviru"}, "1\n", "", 2, "1: .*before the document's key");
}

TEST(JayviruDocument, Strict) {
  const CipherOptions strict{.cipher = "jayviru", .strict = true};
  expect(strict, "2\ntiger\nLdusf\nldusf\n", "\nhello\n", 1, "3: .*'L'");
  expect(strict, "151\na\n" + times(151, "a\n"), times(151, "a\n"), 1, "1: .*150");
  EXPECT_EQ(run(strict, "1\na\n" + times(3500, "a ")).status, 0);
  EXPECT_THAT(run(strict, "1\na\n" + times(3501, "a ")).notes, testing::HasSubstr("3501 words"));
}

TEST(JayviruDocument, WarnsOfTheOtherReading) {
  const std::string plain =
      "we left the village before dawn and walked along the river until noon\n";
  const std::string half =
      run({"jayviru", {.key = "tiger", .inverted = "half"}, Direction::encode}, plain).output;
  const std::string misread = run({"jayviru", {.key = "tiger", .inverted = "4"}}, half).output;
  expect({"jayviru"}, "9\ntiger\n" + times(9, half), times(9, misread), 0, "0: .*--inverted half");
  expect({"jayviru", {.key = "tiger"}}, half, misread, 0, "0: .*--inverted half");
  expect({"jayviru", {.key = "tiger"}}, times(99, "ldusf\n"), times(99, "hello\n"));
}

TEST(Affine53Document, Pairing) {
  expect({"affine53"}, times(99, "nz\nh n A z\n"), times(99, "hA\n"));
  expect({"affine53"}, "\n\nnz\n \nh n A z \t\n\n", "hA\n");
  expect({"affine53"}, " a b \n    a a\n", " a b \n");
  expect({"affine53"}, "a b c d\na a b b\n", "a b c d\n");
  expect({"affine53"}, "\n  \na a b b\n", "  \n", 0, "2: .*blank line");
  expect({"affine53"}, "b\na b Z\n", "a\n", 0, "2: .*short");
  expect({"affine53"}, "lost\nnz\nh n A z\nlast", "\nhA\n\n", 1, "1: no key line.*4: no key line");
  expect({"affine53"}, "abc\na e a h\nnz\nh n A z\n", "\nhA\n", 1, "2: .*contradict");
  expect({.cipher = "affine53", .strict = true}, "nz!\nh n A z\n", "\n", 1, "1: .*'!'");
}

TEST(LineForm, EveryLineGivesALine) {
  expect({"rot13"}, "nop\n\n  nop \nnop", "abc\n\n  abc \nabc\n");
  expect({"twist", {.key = "5"}}, " cs. \n\nhello\n", "cat\n\n\n", 1, "3: .*factor 5");
}

TEST(LineForm, AKeyRunsAcrossLines) {
  const std::string input = times(30, "a a\r\né\na\n");
  expect({"vigenere", {.key = "abc"}, Direction::encode}, input, times(30, "a b\né\nc\n"));
  expect({"vigenere", {.key = "abc", .restart = "line"}, Direction::encode}, input,
         times(30, "a b\né\na\n"));
  expect({"vigenere", {.key = "abcd", .advance = "all"}, Direction::encode}, input,
         times(30, "a c\né\nc\n"));
}

TEST(Results, Layouts) {
  const std::string input = "5 cs.\n\n2 ab\n";
  expect({"twist"}, input, "in:cat\nin:\n", 1,
         "3: ", {.results = {.layout = Layout::with_filename}});
  expect({"caesar", {.key = "0"}}, "\"\\\t\xFFé\n",
         R"({"file":"in","line":1,"key":"0","text":"\"\\\u0009�é"})"
         "\n",
         0, "", {.results = {.layout = Layout::json}});
  expect({"twist"}, input + input, "cat\n", 1, "3: ", {.results = {.fail_fast = true}});
}

TEST(Results, AFloodOfNotesIsCounted) {
  expect({"twist"}, times(75, "x\n"), times(75, "\n"), 1,
         "([0-9]+: the line[^\n]*\n){20}0: 55 more");
}

}  // namespace
}  // namespace untwist::test
