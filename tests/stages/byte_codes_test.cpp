// Tests whole files and wrapped lines in base64 and hex. `xxx` is `eHh4` in base64, and `x` is `78`
// in hex.

#include "tests/stages/expect.hpp"

namespace untwist::test {
namespace {

using namespace std::string_literals;

const CipherOptions kBase64{"base64"};
const CipherOptions kHexCode{"hex"};

CipherOptions code_by(const char* cipher, const char* unit,
                      Direction direction = Direction::decode) {
  return {cipher, {{parameter::unit, unit}}, direction};
}

CipherOptions then(CipherOptions options, StepOptions step) {
  options.then.push_back(std::move(step));
  return options;
}

std::string xs(int count) { return times(count, "x"); }

const std::string kFull = times(19, "eHh4") + "\n";          // 57 bytes.
const std::string kFull64 = times(16, "eHh4") + "\n";        // 48 bytes.
const std::string kFullLine = times(18, "eHh4") + "eHgK\n";  // 56 bytes and an LF.
const std::string kBinary = times(19, "////") + "\n";
const std::string kPem = "-----BEGIN A B-----\n" + kFull64 + "YQ==\n-----END A B-----\n";
const std::string kDoubt = "the first lines look wrapped.*--unit line";
const std::string kNotJoined =
    "0: some lines look wrapped, but each was decoded separately.*--unit file";
const JobOptions kJson{.results = {Layout::json}};
const JobOptions kNamed{.results = {Layout::with_filename}};

[[maybe_unused]] const bool kWholeFilesAdded = scenarios(
    "WholeFile",
    {
        {"EncodesTheStoredBytes", code_by("hex", "file", Direction::encode), "\xFF\xFE\0\r\n\n"s,
         "fffe000d0a0a\n"},
        {"EvenAByteOrderMark", code_by("base64", "file", Direction::encode),
         "\xEF\xBB\xBF"
         "a",
         "77u/YQ==\n"},
        {"DecodesToTheBytesAlone", code_by("base64", "file"), "\xEF\xBB\xBFY\r\nWJ\r\njZA", "abcd"},
        {"ANamedLineHasALimit", with(code_by("hex", "file"), {.max_record = 2}),
         "78780a7878780a780a", "in:xx\n", 1, "1: .*longer than 2 bytes", kNamed},
        {"HasNoLineLimit",
         code_by("hex", "file"),
         times(500, "78"),
         xs(500),
         0,
         "",
         {.text = {.max_line = 5}}},
        {"NorWhenEncoding",
         code_by("hex", "file", Direction::encode),
         xs(500),
         times(500, "78") + "\n",
         0,
         "",
         {.text = {.max_line = 5}}},
        {"EndsAtAFault", code_by("hex", "file"), "61\n62é63\n64\n", "ab", 1,
         "2: character 6 of the message is 'é'"},
        {"EvenIfANulFollowsInItsLine", code_by("hex", "file"), times(9, "78") + "zz\0"s, xs(9), 1,
         "1: .*'z'"},
        {"OrAtANul", code_by("hex", "file"), times(9, "78") + "6\0"s, xs(9), 2,
         "1: the input has a NUL byte"},
        {"OrAtAnIncompleteByte", code_by("hex", "file"), "6162\n6\n", "ab", 1,
         "2: the message has an odd number"},
        {"GoesThroughLaterStepsByLine", then(code_by("hex", "file"), {"reverse"}), "61620d\n0a6364",
         "ba\r\ndc"},
        {"UpToTheirFirstFault", then(code_by("hex", "file"), {"morse"}), "2e0a780a2e\n", "E\n", 1,
         "1: step 2 \\(morse\\)"},
        {"WhoseLinesHaveALimit", with(then(code_by("hex", "file"), {"rot13"}), {.max_record = 5}),
         times(9, "78"), "", 1, "1: step 2 \\(rot13\\).*--max-line"},
        {"MayLieUnderATextCipher", then(code_by("rot13", "file"), {"hex"}), "6r\n6s\n", "no"},
        {"HasTheNameOnEachLine", code_by("hex", "file"), "610a\n62\n63\n", "in:a\nin:bc\n", 0, "",
         kNamed},
        {"IsOneRecordOfJson", code_by("hex", "file"), "610a\n62\n",
         R"({"file":"in","line":1,"key":"","text":"a\u000ab"})"
         "\n",
         0, "", kJson},
    });

[[maybe_unused]] const bool kWrappedAdded = scenarios(
    "Wrapped",
    {
        {"TwoFullLines", kBase64, kFull + kFull + "YQ==\n", xs(114) + "a"},
        {"OneFullLineAndAShorterOne", kBase64, kFull64 + "YQ==", xs(48) + "a"},
        {"WhichMayHaveTheOtherWidth", kBase64, kFull + kFull64, xs(105)},
        {"HexAtSixty", kHexCode, times(2, times(30, "78") + "\n") + "61\n", xs(60) + "a"},
        {"HexListsThatEndInASeparator", kHexCode, "  0x48, 0x69,\n  0x21\n", "Hi!"},
        {"AsPeopleSaveIt", kBase64,
         "\xEF\xBB\xBF\r\n  " + times(19, "eHh4") + " \r\n  YQ==\r\n\r\n", xs(57) + "a"},
        {"BinaryInFullLines", kBase64, kBinary + kBinary, times(114, "\xFF")},
        {"LinesOfTextOneAfterAnother", kBase64, "YQo=\n" + kFull + "Ygo=\nYwo=\n",
         "a\n" + xs(57) + "b\nc\n"},
        {"WithTheLongOneFarDown", kBase64, times(1100, "YQo=\n") + kFull + "Cg==\n",
         times(1100, "a\n") + xs(57) + "\n"},
        {"WithOneThatJustFillsANarrowLine", kBase64,
         times(15, "eHh4") + "eHgK\nYQo=\n" + kFull + "Cg==\n", xs(47) + "\na\n" + xs(57) + "\n"},
        {"WithACharacterAcrossLines", kBase64, "YQo=\n" + times(18, "eHh4") + "eHjD\nqQo=\n",
         "a\n" + xs(56) + "é\n"},
        {"AKeyContinuesIntoTheWrappedLines", then(kBase64, {"vigenere", {{parameter::key, "ab"}}}),
         "Ygo=\n" + kFull + "Cg==\n", "b\n" + times(28, "wx") + "w\n"},
        {"ATextCipherEndsItsLastLine", then(kBase64, {"rot13"}), kFull + "YQ==\n",
         times(57, "k") + "n\n"},
        {"JsonHasARecordForEachMessage", kBase64, kFullLine + kFull + "Cg==\nYQo=\n",
         R"({"file":"in","line":1,"key":"","text":")" + xs(56) + "\\u000a" + xs(57) +
             "\\u000a\"}\n"
             R"({"file":"in","line":4,"key":"","text":"a\u000a"})"
             "\n",
         0, "", kJson},
        {"ALongerLineIsDoubtful", kBase64, kFull64 + kFull64 + kFull, xs(153), 1, "3: " + kDoubt},
        {"SoIsTextInFullLinesAlone", kBase64, kFull64 + kFull64, xs(96), 1, "0: " + kDoubt},
        {"ButNotWithALineFeed", kBase64, kFull + kFullLine, xs(113) + "\n"},
        {"AFaultNamesItsLine", kBase64, kFull + kFull + "YW!j\n", xs(114) + "a", 1,
         "3: character 157 "},

        {"OneFullLineIsARecord", kBase64, kFull, xs(57) + "\n"},
        {"SoIsOneBeforeTwoOthers", kBase64, kFull + "YQ==\nYg==\n", xs(57) + "\na\nb\n"},
        {"AndThoseAfterAShortRecord", kBase64, "YQ==\n" + kFull + kFull,
         "a\n" + times(2, xs(57) + "\n")},
        {"AndThoseOfTwoWidths", kBase64, kFull + kFull64 + kFull64,
         xs(57) + "\n" + times(2, xs(48) + "\n")},
        {"AWrappedTextBeforeARecordIsDoubtful", kBase64, kFull + "Cg==\n" + kFull + "YQ==\n",
         xs(57) + "\n\n" + xs(57) + "\na\n", 1, kNotJoined},
        {"SoIsWrappedBinaryAfterAText", kBase64, "YQo=\n" + kBinary + "/w==\n",
         "a\n" + times(57, "\xFF") + "\n\xFF\n", 1, kNotJoined},
        {"AUnitLeavesNoDoubt", code_by("base64", "line"), kFull + kFull, times(2, xs(57) + "\n")},
        {"AFieldIsNeverWrapped", with(kBase64, {.field = "1"}), kFull + kFull,
         times(2, xs(57) + "\n")},
        {"BelowAnotherStepTheLinesStayRecords",
         then({"caesar", {{parameter::key, "0"}}}, {"base64"}), kFull + kFull,
         times(2, xs(57) + "\n")},
        {"WhichIsReportedIfTheyLookWrapped", then({"caesar", {{parameter::key, "0"}}}, {"base64"}),
         kFull + kFull + "YQ==\n", times(2, xs(57) + "\n") + "a\n", 1, kNotJoined},
        {"EvenIfThatStepTakesAFile",
         then({"caesar", {{parameter::key, "0"}}}, {"base64", {{parameter::unit, "file"}}}),
         kFull + kFull + "YQ==\n", times(2, xs(57) + "\n") + "a\n", 1, kNotJoined},
        {"AsItIsInAFragment",
         {.cipher = "base64", .fragment = true},
         kBinary + kBinary,
         times(2, times(57, "\xFF") + "\n"),
         1,
         kNotJoined},
    });

[[maybe_unused]] const bool kHexGroupsAdded = scenarios(
    "HexGroups",
    {
        {"MayLackALeadingZeroOnAnyLine", code_by("hex", "file"), "\n48 69\na 79 6f\na\n",
         "Hi\nyo\n"},
        {"MaySplitAByteIfTheyAreLong", code_by("hex", "file"), "486\n9 2\n1\n", "Hi!"},
        {"HaveNoOffset", code_by("hex", "file"), "0000000 6948 000a\n0000003\n", "", 1,
         "1: this looks like a hex dump"},
        {"NorOnALaterLine", code_by("hex", "file"), "48\n6969: 21\n", "Hii", 1, "2: .*hex dump"},
        {"NameTheLineOfAFault", code_by("hex", "file"), "\n\n48 é9\n21\n", "H", 1,
         "3: character 6 of the message is 'é'"},
        {"AreNotGuessedAtAFold", code_by("hex", "file"), "78 4\n8 78\n", "x\4", 1,
         "2: .*a line ends between two single digits"},
        {"NorAfterSingleDigits", code_by("hex", "file"), "4 8\n69 a\n", "Hi", 1,
         "2: .*unclear whether a single digit is a byte"},
    });

[[maybe_unused]] const bool kSoleResultsAdded = scenarios(
    "SoleResult",
    {
        {"GetsNoLineFeedIfItIsNotText", kHexCode, "1f8b\n", "\x1F\x8B"},
        {"NorForEmptyLinesAfterIt", kHexCode, "1f8b\n\n\n", "\x1F\x8B"},
        {"NorBelowOtherSteps", then({"rot13"}, {"hex"}), "ss\n", "\xFF"},
        {"GetsItWhenAnotherFollows", kHexCode, "ff\n\n00\nzz\n", "\xFF\n\n\0\n\n"s, 1, "4: "},
        {"OrABadRecord", kHexCode, "ff\nzz\n", "\xFF\n\n", 1, "2: "},
        {"GetsOneIfItIsText", kHexCode, "c3a909\n", "é\t\n"},
    });

[[maybe_unused]] const bool kPemAdded = scenarios(
    "Pem",
    {
        {"GivesTheBytesOfItsBlocks", kBase64, kPem + "\n# A comment!\n" + kPem,
         times(2, xs(48) + "a")},
        {"BelowSomeProse", kBase64, "Bag Attributes\n    name: a\nIssuer\n=====\n" + kPem,
         xs(48) + "a"},
        {"AsAWholeFile", code_by("base64", "file"), kPem, xs(48) + "a"},
        {"InAField", with(kBase64, {.json_field = "m"}),
         R"({"m":"-----BEGIN A----- YQ -----END A-----\n"})"
         "\n",
         R"({"m":"a"})"
         "\n"},
        {"WithoutItsEndIsBad", kBase64, "-----BEGIN A-----\nYWJj\n", "abc", 1,
         "2: a PEM block needs both"},
        {"AmongRecordsIsBad", kBase64, "YQ==\n-----BEGIN A-----\nYg==\n", "a\n\nb\n", 1,
         "2: a PEM block needs both.*--unit file"},
        {"IsNotMistakenForDashes", kBase64, "----\n-----A\n", "\xFB\xEF\xBE\n\xFB\xEF\xBE\xF8\n"},
    });

}  // namespace
}  // namespace untwist::test
