// Tests `--csv-field`.

#include "tests/stages/expect.hpp"

namespace untwist::test {
namespace {

CipherOptions rot13_in(const char* cells) { return with({"rot13"}, {.csv_field = cells}); }
CipherOptions hex_in(const char* cells) { return with({"hex"}, {.csv_field = cells}); }

const bool kCsvRowsAdded = scenarios(
    "CsvRows",
    {
        {"QuotesHoldAnything", rot13_in("2"),
         times(30, "\"n\r\n,n\",\"n, \"\"o\"\"\r\n\rp\"\r\nn,n\r"),
         times(30, "\"n\r\n,n\",\"a, \"\"b\"\"\r\n\rc\"\r\nn,a\r")},
        {"LinesThatOnlySeemRows", rot13_in("1"), times(9, "\"n\n\"\",n\nn,\"\"\n\",n\nn,\"\"\n"),
         times(9, "\"a\n\"\",a\na,\"\"\n\",n\na,\"\"\n")},
        {"AQuoteInsideACellIsText", rot13_in("2"), "5\" n,n\nn,n\"\n", "5\" n,a\nn,\"a\"\"\"\n"},
        {"BlanksMayStandAroundQuotes", rot13_in("2"), "n, \"n,\nn\" ,n\n", "n, \"a,\na\" ,n\n"},
        {"ARangeGoesCellByCell", with({"vigenere", {{parameter::key, "ab"}}}, {.csv_field = "2-"}),
         "b,b,\"b\nb\",,b\n", "b,b,\"b\na\",,b\n"},
        {"AKeyRunsThroughThem",
         with({"vigenere", {{parameter::key, "abc"}, {parameter::restart, "file"}}},
              {.csv_field = "2"}),
         times(400, "c,\"c\nc\"\nc,cccc\n"), times(400, "c,\"c\nb\"\nc,acba\n")},
        {"ShortAndEmptyOnesAreCopied", with({"caesar"}, {.csv_field = "2"}, "1"), "1;b\n\n;\nx\n",
         "1;a\n\n;\nx\n"},
        {"ACellGainsQuotesIfItNeedsThem", hex_in("b"), "a;b\n;2c\n;3b\n;22\n;610d62\n;\"61\"\n",
         "a;b\n;,\n;\";\"\n;\"\"\"\"\n;\"a\rb\"\n;\"a\"\n"},
        {"ACellGainsQuotesIfItWouldSuggestAnotherSeparator", hex_in("2"), "1,3b3b\n1,3b3b\n",
         "1,\";;\"\n1,;;\n"},
        {"SoDoesOneThatPostgresqlWouldMisread", hex_in("b"), "a,b\n1,5c2e\n2, \n3,5c2e2e\n4,\n",
         "a,b\n1,\"\\.\"\n2,\"\"\n3,\\..\n4,\n"},
        {"AnUnclosedQuoteIsNamedWhereItOpens", rot13_in("2"), "1,n\n\"2\r\n\",\"n\n3,n",
         "1,a\n\"2\r\n\",\"n\n3,n", 1, "3: .*never closes"},
        {"SoIsOneThatClosesTooLate", rot13_in("1"), "n,\"n\nn,\"n\"\nn,n\n",
         "n,\"n\nn,\"n\"\na,n\n", 1, "1: .*after its closing quote"},
        {"TheirLengthIsBounded", with({"rot13"}, {.csv_field = "1", .max_record = 6}),
         "n\n\"n\r\nn\"\r\n\"n\r\nnn\"\nn\n", "a\n\"a\r\na\"\r\n", 2, "4: .*--max-line"},
        {"EachLineHasTheName",
         rot13_in("1"),
         "\"n\r\nn\"\r\n",
         "in:\"a\r\nin:a\"\r\n",
         0,
         "",
         {.results = {.layout = Layout::with_filename}}},
    });

const bool kCsvHeadersAdded = scenarios(
    "CsvHeaders",
    {
        {"NamesInAnyCase", rot13_in("text, ТЕКСТ"), "\xEF\xBB\xBFтекст,n,\" Text \"\nn,n,n\n",
         "\xEF\xBB\xBFтекст,n,\" Text \"\na,n,a\n"},
        {"QuotedNamesAndNumbers", rot13_in("\"a,b\",\"1\",4"), "n\t1\t\"a,b\"\tn\nn\tn\tn\tn\n",
         "n\t1\t\"a,b\"\tn\nn\ta\ta\ta\n"},
        {"TheCommonestSeparatorOutsideQuotes", rot13_in("c"), "\"a,,\n,\";b,b;c\nn;n;n,n\n",
         "\"a,,\n,\";b,b;c\nn;n;a,a\n"},
        {"OrTheOneThatIsGiven", with({"rot13"}, {.csv_field = "b", .delimiter = "|"}),
         "a,,|b\nn|n\n", "a,,|b\nn|a\n"},
        {"TwentyRowsMayStandAbove", rot13_in("b"), times(10, "n, n\r\n\r\n") + "a;b\r\nn;n",
         times(10, "n, n\r\n\r\n") + "a;b\r\nn;a"},
        {"EvenOneThatIsTheName", rot13_in("b"), "B;\n;\na;b\nn;n\n", "B;\n;\na;b\nn;a\n"},
        {"WhichMayAlsoBeAllTheHeader", rot13_in("b"), "b\n\nb\nn,b\n", "b\n\no\na,o\n"},
        {"ButNoMore", rot13_in("b"), times(21, "n\n") + "a,b\n", "", 2,
         "1: no column is called 'b'"},
        {"AMissingName", rot13_in("a,text"), "Title, long, with commas\na,b\n1,2\n", "", 2,
         "2: no column is called 'text'; the header has 'a', 'b'"},
        {"ARepeatedName", rot13_in("b"), "b,a,B\n1,2,3", "", 2,
         "1: .*more than one .*'b', 'a', 'B'"},
        {"AnUnclosedOne", rot13_in("b"), "\n\"a,b\n1,2\n", "", 2, "2: .*never closes"},
        {"HeaderLinesMayHoldIt", with({"rot13"}, {.csv_field = "b", .header = 2}),
         "a,b\nn,n\nn,n\n", "a,b\nn,n\nn,a\n"},
        {"HeaderLinesMayDetermineTheSeparator", with({"rot13"}, {.csv_field = "2", .header = 2}),
         "x, y\na;b\n1,5,7;n\n", "x, y\na;b\n1,5,7;a\n"},
        {"ATitleDoesNot", rot13_in("2"), "Title\n\nn;n\n", "Title\n\nn;a\n"},
        {"OneColumn", rot13_in("1"), "\nn\nn;n\n", "\na\na;a\n"},
        {"TheKeyByName", with({"vigenere"}, {.csv_field = "1-"}, "K"), "a,k,c\nb,b,c\n",
         "a,k,c\na,b,b\n"},
        {"AHeaderAloneIsNoRecord", rot13_in("b"), "a,b", "a,b"},
        {"NorIsAnEmptySheet", rot13_in("b"), "\xEF\xBB\xBF\r\n", "\xEF\xBB\xBF\r\n"},
        {"NoCellAtAll", rot13_in("3"), "a\nb\n", "a\nb\n", 1, "0: no record has a field"},
        {"Utf16", rot13_in("b"),
         std::string("\xFF\xFE"
                     "b\0\n\0n\0",
                     8),
         "\xEF\xBB\xBF"
         "b\na"},
    });

const bool kCsvSeparatorsAdded = scenarios(
    "CsvSeparators",
    {
        {"MayBeDeclared", rot13_in("b"), "\xEF\xBB\xBFsep=;\r\nb\r\nn, n;n\r\n",
         "\xEF\xBB\xBFsep=;\r\nb\r\na, a;n\r\n"},
        {"AsAnyCharacter", rot13_in("1"), "sep=|\nn,n|n\n", "sep=|\na,a|n\n"},
        {"EvenOneOfSeveralBytes", hex_in("2"), "sep=§\n¶§\"61\"§\"\n\"\n¶§c2a7\n",
         "sep=§\n¶§\"a\"§\"\n\"\n¶§\"§\"\n"},
        {"InQuotes", rot13_in("2"), "\"SEP=;\"\nn,n;n\n", "\"SEP=;\"\nn,n;a\n"},
        {"ButTheOptionWins", with({"rot13"}, {.csv_field = "1", .delimiter = ","}),
         "sep=;\nn;n,n\n", "sep=;\na;a,n\n"},
        {"AndOtherTextIsNoDeclaration", rot13_in("1"), "sep=no,n\n", "frc=ab,n\n"},
        {"FitTheFollowingRows", rot13_in("2"), "1,n;n;n\n2,n\n", "1,a;a;a\n2,a\n"},
        {"AndNotATitle", rot13_in("2"), "Export,May\n1;n\n2;n,n\n3;n\n",
         "Export,May\n1;a\n2;a,a\n3;a\n"},
        {"AreNotPunctuation", rot13_in("2"), "1,n; n; n\n", "1,a; a; a\n"},
        {"NorDecimalCommas", rot13_in("2"), "1,5;n;2,5;3,5\n", "1,5;a;2,5;3,5\n"},
        {"ButMayLieBetweenOtherDigits", hex_in("2"), "1,6869,a;b\n2,6a6b,c;d\n",
         "1,hi,a;b\n2,jk,c;d\n"},
        {"MayStandInTheHeaderAlone", with({"rot13"}, {.csv_field = "1", .header = 1}),
         "a;b\nn\nn;n\nn\nn\n", "a;b\na\na;n\na\na\n"},
        {"AreTabsRatherThanCommas", rot13_in("2"), "n,n,n\tn\n", "n,n,n\ta\n"},
        {"MayBeMissingAltogether", rot13_in("1"), "n; n\nn\nn, n\n" + times(40, "n\n") + "n,n\n",
         "a; a\na\na, a\n" + times(40, "a\n") + "a,a\n"},
        {"WhichAResultMustNotChange", hex_in("1"), "3b\n612c\n", "\";\"\n\"a,\"\n"},
        {"UnderOneNameACommaIsText", rot13_in("b"), "b\nn,n\n", "b\na,a\n"},
        {"FitTheRowsUnderAHeader", rot13_in("b"), "x,y,z;b\nn;n\n", "x,y,z;b\nn;a\n"},
        {"EvenIfAnotherWouldGiveTheName", rot13_in("b"), "b, if any, here;c\nn;n\n",
         "b, if any, here;c\n", 2, "1: no column is called 'b'"},
        {"AreReportedIfTwoFit", rot13_in("2"), "n,n;n\nn,n;n\n", "n,n;a\nn,n;a\n", 1,
         "1: both ';' and ',' could be the separator"},
    });

const std::string kNoFormulas = "-4.5\n+1e-3\n\"-1,5\"\n =n\n";

const bool kCsvFormulasAdded = scenarios(
    "CsvFormulas",
    {
        {"StayTextWithOneWarning", with({"rot13"}, {.csv_field = "2"}),
         "=n,n\n" + times(30, ",=n\n,\"-n\"\n,@\n,+\n,\tn\n,\"\rn\"\n"),
         "=n,a\n" + times(30, ",'=a\n,\"'-a\"\n,'@\n,'+\n,'\ta\n,\"'\ra\"\n"), 0,
         "2: [^\n]*--raw-cells"},
        {"NumbersAreNone", with({"caesar", {{parameter::key, "0"}}}, {.csv_field = "1"}),
         kNoFormulas, kNoFormulas},
        {"RawCellsAreLeft", with({"rot13"}, {.csv_field = "1", .raw_cells = true}), "=n\n", "=a\n"},
        {"EncodeOnlyWarns", with({"rot13", {}, Direction::encode}, {.csv_field = "1"}), "=n\n=n\n",
         "=a\n=a\n", 0, "1: [^\n]*encoded cell"},
    });

TEST(Csv, TheNumberOfFieldsInARowIsBounded) {
  const std::string row = times(4'000'001, "n,") + '\n';
  const Outcome outcome = run(rot13_in("1-"), row + "n\n");
  EXPECT_TRUE(outcome.output == row + "a\n");
  EXPECT_EQ(outcome.diagnostics, "1: the record has over 4 million fields\n");
}

TEST(Csv, RefusesInvalidOptions) {
  for (const char* list : {"", "a,,b", "\"a"}) expect_refusal(rot13_in(list), "names or numbers");
  expect_refusal(rot13_in("0"), "from 1");
  expect_refusal(with({"rot13"}, {.csv_field = "1", .delimiter = "\""}), "a quote");
  expect_refusal(with({"caesar"}, {.csv_field = "1"}, "1"), "there is no message");
  expect_refusal(with({"caesar"}, {.csv_field = "1"}, "a,b"), "one field");
  expect_refusal(with({"rot13"}, {.field = "1", .raw_cells = true}), "needs --csv-field");
  expect_refusal(with({.cipher = "rot13", .fragment = true}, {.csv_field = "1"}), "--fragment");
}

}  // namespace
}  // namespace untwist::test
