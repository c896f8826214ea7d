// Tests messages that span several lines (`--unit`).

#include "tests/stages/expect.hpp"

namespace untwist::test {
namespace {

CipherOptions rails_by(const char* unit, Direction direction = Direction::encode) {
  return {"railfence", {{parameter::key, "2"}, {parameter::unit, unit}}, direction};
}

CipherOptions hex_by(const char* unit, Direction direction = Direction::decode) {
  return {"hex", {{parameter::unit, unit}}, direction};
}

[[maybe_unused]] const bool kUnitsAdded = scenarios(
    "Units",
    {
        {"AFileKeepsItsLineEndingsInPlace", rails_by("file"), "abc\r\n\r\nde\r\nf",
         "ace\n\nbd\nf\n"},
        {"AParagraphKeepsALoneCrInPlace", rails_by("paragraph"), "abc\nd\ref\n", "ace\nb\rdf\n"},
        {"AnEmptyFileIsNoMessage", hex_by("file", Direction::encode), "", ""},
        {"AMessageExcludesItsLastLineEnding", hex_by("paragraph", Direction::encode), "a\nb\n",
         "610a62\n"},
        {"BlankLinesSeparateParagraphs", rails_by("paragraph"), "\nab\ncd\n \t\n\nefg\n",
         "\nac\nbd\n \t\n\negf\n"},
        {"AndAreNotEncoded", hex_by("paragraph", Direction::encode), "a\nb\n \nc",
         "610a62\n \n63\n"},
        {"MoreThanABatchHolds", hex_by("paragraph"), times(200, "6\n1\n\n"), times(200, "a\n\n")},
        {"ABadMessageIsNamedByItsFirstLine", hex_by("paragraph"), "61\n\n62\n6x\n\n63\n",
         "a\n\n\n\nc\n", 1, "3: character 5 "},
        {"ACiphertextMustStayOneParagraph", rails_by("paragraph"), "a \nb\n", "\n", 1,
         "1: the ciphertext has a blank line"},
        {"AHeaderIsNoPartOfIt", with(hex_by("file"), {.header = 1}), "top\n6\n1\n", "top\na"},
        {"AMessageMayFillTheLimit", with(hex_by("paragraph"), {.max_record = 5}),
         "61\n62\n\n63\n64\n65\n\n66\n", "ab\n\n", 2,
         "4: the message that starts here is longer than 5"},
        {"EachLineGetsItsName",
         rails_by("file"),
         "ab\ncd\n",
         "in:ac\nin:bd\n",
         0,
         "",
         {.results = {Layout::with_filename}}},
        {"JsonHasOneRecord",
         rails_by("file"),
         "ab\ncd\n",
         R"({"file":"in","line":1,"key":"2","text":"ac\u000abd"})"
         "\n",
         0,
         "",
         {.results = {Layout::json}}},
    });

TEST(Units, AreRefusedWhereALineIsTheMessage) {
  expect_refusal(with(hex_by("file"), {.field = "2"}), "each selected field");
  expect_refusal({.cipher = "hex", .key = {{parameter::unit, "paragraph"}}, .fragment = true},
                 "--fragment");
  expect_refusal({.cipher = "railfence",
                  .key = {{parameter::unit, "file"}},
                  .direction = Direction::encode,
                  .random_keys = {true}},
                 "a key on each line");
}

}  // namespace
}  // namespace untwist::test
