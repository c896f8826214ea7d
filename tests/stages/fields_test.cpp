// Tests `--field`, `--header`, and the behavior that all field selectors share.

#include "tests/stages/expect.hpp"

namespace untwist::test {
namespace {

const std::string kMark = "\xEF\xBB\xBF";
const CipherOptions kSecondField = with({"rot13"}, {.field = "2"});
const std::string kShifts = "1: the result would not be read back as the same field";

const bool kFieldsAdded = scenarios(
    "Fields",
    {
        {"RunsOfBlanksSeparateFields", kSecondField, " n \t n  n \nn\n\n", " n \t a  n \nn\n\n"},
        {"EachDelimiterCounts", with({"rot13"}, {.field = "4,2", .delimiter = ":"}),
         "n:n:n:n:n\n:::n n\n", "n:a:n:a:n\n:::a a\n"},
        {"ATabCanBeSpelt", with({"rot13"}, {.field = "-1", .delimiter = "\\t"}), "n n\tn\n",
         "a a\tn\n"},
        {"ARangeIsOneMessage",
         with({"vigenere", {{parameter::key, "abc"}}}, {.field = "1,2-3,3-4,6-"}),
         "cc c c c c c c \ncc c c\n", "cb c b a c c b \ncb c b\n"},
        {"TheKeyCanContinueAcrossFields",
         with({"vigenere", {{parameter::key, "abc"}, {parameter::restart, "file"}}},
              {.field = "2,3"}),
         times(40, "x c c x\nx\nx cccc\n"), times(40, "x c b x\nx\nx acba\n")},
        {"LineEndingsAndByteOrderMarksAreKept",
         with({"hex", {}, Direction::encode}, {.field = "1"}),
         kMark + "a b\rc\r\n\rd\r" + kMark + "e", kMark + "61 b\r63\r\n\r64\r" + kMark + "65"},
        {"FarIntoALine", with({"rot13"}, {.field = "100"}), times(200, "n "),
         times(99, "n ") + "a " + times(100, "n ")},
        {"TwistLeavesItsBlanks",
         with({"twist", {{parameter::key, "5"}}}, {.field = "2", .delimiter = ","}),
         "x, cs. ,y\nx,cs.\nx, \n", "x, cat ,y\nx,cat\nx, \n"},
        {"NoRecordHasTheField", kSecondField, times(50, "n\n"), times(50, "n\n"), 1,
         "0: no record has a field that --field 2 selects"},
        {"OneRecordWithTheFieldIsEnough", kSecondField,
         times(50, "n\n") + "n n\n" + times(50, "n\n"),
         times(50, "n\n") + "n a\n" + times(50, "n\n")},
        {"BlankLinesAreNoRecords", kSecondField, "\n \n", "\n \n"},
        {"ABadRecordIsCopiedWhole", with({"hex"}, {.field = "1,2,3"}), "61 6x 62\r\n63 64\n",
         "61 6x 62\r\nc d\n", 1, "1: character 2 .*'x'"},
        {"APlaintextMayHaveBlanks", with({"hex"}, {.field = "2"}), "x 20612062 y\n", "x  a b y\n"},
        {"EvenIfASpaceIsTheDelimiter", with({"hex"}, {.field = "1", .delimiter = " "}),
         "612062 y\n", "a b y\n"},
        {"ButNoOtherDelimiter", with({"rot47"}, {.field = "2", .delimiter = ","}), "a,[,c\n",
         "a,[,c\n", 1, kShifts},
        {"ACiphertextMayNot", with({"morse", {}, Direction::encode}, {.field = "1"}), "et\n",
         "et\n", 1, kShifts},
        {"NorAtARangesEnd",
         with({"affine53", {{parameter::key, "1,52"}}, Direction::encode}, {.field = "1-"}),
         "ba\nbab\n", "ba\na a\n", 1, kShifts},
        {"ARangeMayShrinkOnlyAtTheEnd", with({"hex", {}, Direction::encode}, {.field = "1-2"}),
         "a b x\na b \n", "a b x\n612062 \n", 1, kShifts},
        {"ACiphertextCannotEndItsLineInACr",
         with({"reverse", {}, Direction::encode}, {.field = "2"}), "x\nx \ra\nx \ra y\n",
         "x\nx \ra\nx a\r y\n", 1, "2: the result would not be read back"},
        {"LineEndingsInAPlaintextAreEscaped", with({"hex"}, {.field = "1-"}), "610d62\n610d0a\n",
         "a\\rb\na\\r\\n\n"},
        {"EvenACrThatWasText", with({"reverse"}, {.field = "2"}), "x\nx \ra\n", "x\nx a\\r\n"},
        {"ButAnEscapeAddsNoDelimiter", with({"hex"}, {.field = "1", .delimiter = "\\"}), "610a\n",
         "610a\n", 1, kShifts},
        {"UnderExactACrIsText",
         kSecondField,
         "n n\rn\r\n",
         "n a\ra\r\n",
         0,
         "",
         {.text = {.exact = true}}},
        {"FailFastWritesNothingOfIt",
         with({"hex"}, {.field = "1"}),
         "61\r\nx\r\n62\n",
         "a\r\n",
         1,
         "2: ",
         {.results = {.fail_fast = true}}},
        {"JsonHasTheWholeRecord",
         with({"hex"}, {.field = "2"}),
         kMark + "x 61\r\nx x\r\ny",
         R"({"file":"in","line":1,"key":"","text":"x a"}
{"file":"in","line":2,"error":"character 1 of the message is 'x'; a prefix must be 0x or \\x, and must be followed by digits"}
{"file":"in","line":3,"key":"","text":"y"}
)",
         1,
         "2: ",
         {.results = {.layout = Layout::json}}},
        {"OnlySelectedFieldsAreCheckedForWarnings",
         with({"caesar", {{parameter::key, "1"}, {parameter::alphabet, "[:digit:]"}}},
              {.field = "2"}),
         times(30, "information 12\n"), times(30, "information 01\n")},
    });

const bool kHeaderAdded = scenarios(
    "Header",
    {
        {"AboveOneMessagePerLine", with({"vigenere", {{parameter::key, "ab"}}}, {.header = 2}),
         "b\r\nb\nb\n" + times(50, "b\nb\n"), "b\nb\nb\n" + times(50, "a\nb\n")},
        {"AboveFields", with({"rot13"}, {.field = "1", .header = 1}), "n\r\nn\r\n", "n\r\na\r\n"},
        {"AboveAContestInput", with({"twist"}, {.header = 1}), "Cases\n5 cs.\n2 ab\n",
         "Cases\ncat\n\n", 1, "3: "},
        {"LongerThanTheInput", with({"rot13"}, {.field = "1", .header = 5}), "n\nn", "n\nn"},
    });

TEST(Fields, RefusesInvalidOptions) {
  expect_refusal(with({"rot13"}, {.field = "0"}), "from 1");
  expect_refusal(with({"rot13"}, {.field = "3-2"}), "backwards");
  for (const char* list : {"", "-", "1,,2", "name", "1-2-3"})
    expect_refusal(with({"rot13"}, {.field = list}), "such as 3");
  for (const char* delimiter : {"", "ab", "\n", "§"})
    expect_refusal(with({"rot13"}, {.field = "1", .delimiter = delimiter}), "one ASCII character");
  expect_refusal(with({"rot13"}, {.delimiter = ","}), "needs --field");
  expect_refusal(with({"twist"}, {.field = "1"}), "needs --key");
  expect_refusal(with({.cipher = "rot13", .fragment = true}, {.header = 1}), "--fragment");
}

}  // namespace
}  // namespace untwist::test
