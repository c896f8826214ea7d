// Tests recipes of several steps. The expected values were worked out by hand.

#include "core/ciphers/transforms/periodic.hpp"
#include "tests/stages/expect.hpp"

namespace untwist::test {
namespace {

CipherOptions recipe(const std::vector<StepOptions>& steps,
                     Direction direction = Direction::decode) {
  return {.cipher = steps[0].cipher,
          .key = steps[0].key,
          .direction = direction,
          .then = {steps.begin() + 1, steps.end()}};
}

StepOptions keyed(const char* cipher, const char* key) { return {cipher, {{parameter::key, key}}}; }
StepOptions by(const char* cipher, const char* unit) { return {cipher, {{parameter::unit, unit}}}; }
StepOptions key_in(const char* cipher, const char* field) {
  return {cipher, {{parameter::key_field, field}}};
}

CipherOptions on(FieldOptions fields, CipherOptions options) {
  options.fields = std::move(fields);
  return options;
}

const StepOptions kHex{"hex"};
const StepOptions kRot13{"rot13"};
const StepOptions kReverse{"reverse"};

[[maybe_unused]] const bool kRecipesAdded = scenarios(
    "Recipe",
    {
        {"DecodesFromTheOutsideIn", recipe({kHex, kReverse, keyed("caesar", "1")}),
         "646362\n7a79\n", "abc\nxy\n"},
        {"EncodesFromTheInsideOut",
         recipe({kHex, kReverse, keyed("caesar", "1")}, Direction::encode), "abc\nxy\n",
         "646362\n7a79\n"},
        // The bytes are a byte-order mark, ab, CRLF, cd, CR and ef.
        {"ALaterStepKeepsLineEndings", recipe({kHex, kReverse}), "efbbbf61620d63640d0a6566\n",
         "\xEF\xBB\xBF"
         "ba\rdc\r\nfe\n"},
        {"WhichItReadsAsInAFile", recipe({kHex, kReverse}), "61620d0a63640d6566\n",
         "ba\r\nfe\rdc\n"},
        {"AndKeepsThemInALongerMessage", recipe({kHex, by("reverse", "file")}),
         "61620d0a630a640d0a\n", "dc\r\nb\na\r\n"},
        {"ALaterStepHasParagraphs", recipe({kHex, by("reverse", "paragraph")}),
         "610a620a0a630a64\n", "b\na\n\nd\nc\n"},
        {"TheFirstStepDecidesTheRecord", recipe({kHex, by("reverse", "file")}), "6162\n6364\n",
         "ba\ndc\n"},
        {"AnyFirstStepMayMakeTheInputOneRecord",
         recipe({by("rot13", "file"), by("reverse", "file")}), "no\np\n", "cb\na\n"},
        {"BlankLinesStayBetweenParagraphs",
         recipe({by("reverse", "paragraph"), kHex}, Direction::encode), "a\nb\n \nc\n",
         "26a016\n \n36\n"},
        // The bytes are 61, LF and 62.
        {"ALaterByteEncodingTakesAllTheBytes", recipe({kHex, kHex}), "36310a3632\n", "ab\n"},
        {"UnlessItIsToldToTakeLines", recipe({kHex, by("hex", "line")}), "36310a3632\n", "a\nb\n"},
        {"AKeyContinuesInALaterStep", recipe({kHex, keyed("vigenere", "ab")}), "626262\n626262\n",
         "bab\naba\n"},
        {"AndInAnEarlierOne", recipe({keyed("vigenere", "ab"), kReverse}), "bbc\nbbc\n",
         "cab\nbba\n"},
        {"AndInTwoSteps", recipe({keyed("vigenere", "ab"), keyed("vigenere", "aab")}), "ccc\nccc\n",
         "cbb\nbca\n"},
        {"AContestInputMayBeTheFirstStep", recipe({{"twist"}, keyed("vigenere", "ab")}),
         "5 cs.\n5 cs.\n0\n", "czt\nbas\n"},
        {"ABadRecordNamesItsStep", recipe({kHex, {"morse"}, kRot13}), "2e2g\n2e2d\n2e78\n",
         "\nN\n\n", 1,
         "1: step 1 \\(hex\\): character 4[^\n]*\n3: step 2 \\(morse\\): character 2"},
        {"EncodingCountsTheStepsAsTheyAreListed", recipe({kHex, {"morse"}}, Direction::encode),
         "#\n", "\n", 1, "1: step 2 \\(morse\\)"},
        // The first step outputs `=n`, which a spreadsheet would run as a formula.
        {"NoFormulaGuardComesBetweenSteps", on({.csv_field = "1"}, recipe({kHex, kReverse})),
         "3d6e\n", "n=\n"},
        {"AKeyRestartsWithEachFieldButNotWithinIt",
         on({.json_field = "m"}, recipe({kHex, keyed("vigenere", "ab")})),
         R"({"m":"620a62"})"
         "\n"
         R"({"m":"62"})"
         "\n",
         R"({"m":"b\na"})"
         "\n"
         R"({"m":"b"})"
         "\n"},
        {"ALaterStepMayHaveAKeyField", on({.field = "2"}, recipe({kHex, key_in("caesar", "1")})),
         "1 62\nx 62\n", "1 a\nx 62\n", 1, "2: step 2 \\(caesar\\): the key 'x'"},
        {"EachStepMayHaveItsOwn",
         on({.field = "1-"}, recipe({key_in("caesar", "3"), key_in("beaufort", "1")})), "z c 2\n",
         "z z 2\n"},
        {"InCsvToo",
         on({.csv_field = "1-"}, recipe({key_in("caesar", "j"), key_in("beaufort", "1")})),
         "k,m,j\nz,c,2\n", "k,m,j\nz,z,2\n"},
        {"InJsonToo",
         on({.json_field = "m"}, recipe({key_in("caesar", "j"), key_in("caesar", "j")})),
         R"({"m":"e","j":2})"
         "\n",
         R"({"m":"a","j":2})"
         "\n"},
        {"InMatchesToo",
         on({.match = "(.)(.)(.)"},
            recipe({key_in("caesar", "3"), key_in("beaufort", "1")}, Direction::encode)),
         "zz2\n", "zc2\n"},
        {"JsonHasTheInnermostKey",
         recipe({keyed("caesar", "1"), keyed("vigenere", "b"), kReverse}),
         "cd\n",
         R"({"file":"in","line":1,"key":"b","text":"ba"})"
         "\n",
         0,
         "",
         {.results = {Layout::json}}},
        {"ALaterStepWarnsOfItsAlphabet", recipe({kHex, kRot13}), "d0b4d0b0\n", "да\n", 0,
         "0: most letters"},
    });

TEST(Recipe, UnderExactOnlyLineFeedsDivideTheBytes) {
  CipherOptions options = recipe({by("hex", "line"), kReverse});
  options.exact = true;
  expect(options, "610d0a62\n", "\ra\nb\n", 0, "", {.text = {.exact = true}});
}

TEST(Recipe, RefusesOptionsWithTheStepThatHasThem) {
  expect_refusal(recipe({kRot13, {"caesar"}}), "step 2 (caesar): caesar needs --key");
  expect_refusal(recipe({kHex, keyed("rot13", "1")}), "step 2 (rot13): rot13 takes no --key");
  expect_refusal(recipe({kHex, by("rot13", "file")}), "takes no --unit");
  expect_refusal(recipe({kHex, key_in("caesar", "1")}), "needs --field");
  expect_refusal(recipe({kHex, {"enigma"}}), "no cipher is called 'enigma'");
  CipherOptions fragment = recipe({kHex, keyed("vigenere", "ab")});
  fragment.fragment = true;
  expect_refusal(fragment, "the key continues");
}

}  // namespace
}  // namespace untwist::test
