// Tests the three contest input formats. The values come from the problem statements' examples.

#include "core/ciphers/jayviru.hpp"
#include "tests/stages/expect.hpp"

namespace untwist::test {
namespace {

const CipherOptions kTwist{"twist"};
const CipherOptions kStrictTwist{.cipher = "twist", .strict = true};

Scenario bad_twist(const char* name, const std::string& line, const std::string& says) {
  return {name, kTwist,        "5 cs.\n5 cs.\n" + line + "\n5 cs.\n", "cat\ncat\n\ncat\n",
          1,    "3: .*" + says};
}

const bool kTwistAdded = scenarios(
    "TwistDocument",
    {
        {"Example", kTwist, "5 cs.\n0\n", "cat\n"},
        {"Empty", kTwist, "", ""},
        {"NoEnd", kTwist, "5 cs.", "cat\n"},
        {"BlanksAndUpperCase", kTwist, "\n 5\tCS. \n\n 0 \n \n", "cat\n"},
        {"FromASpreadsheet", kTwist, "5,cs.\n0,\n", "cat\n"},
        {"SpacedSemicolon", kTwist, "5 ; cs.", "cat\n"},
        {"LeadingZeros", kTwist, "005 cs.", "cat\n"},
        {"SevenDigits", kTwist, "3000005 cs.", "cat\n"},
        {"EightDigits", kTwist, "30000005 cs.", "cat\n"},
        {"HugeKey", kTwist, "9223372036854775805 cs.", "cat\n"},
        {"SeveralBatches", kTwist, times(200, "5 cs.\n"), times(200, "cat\n")},
        bad_twist("SharedFactor", "2 abcd", "share the factor 2"),
        bad_twist("ForeignCharacter", "5 c!.", "character 2 .* '!'"),
        bad_twist("SpaceInMessage", "5 c é", "' '.*stands for a space"),
        bad_twist("TwoCommas", "5,,cs.", "','"),
        bad_twist("NoMessage", "5", "no message"),
        bad_twist("KeyZero", "0 cs.", "not with a key"),
        bad_twist("KeyTooHigh", "9223372036854775808 cs.", "not with a key"),
        bad_twist("NoKey", "cs.", "--key"),
        {"TextAfterTheEnd", kTwist, "5 cs.\n0\n\n5 cs.\n5 cs.\n", "cat\n", 1,
         "4: .*--concatenated"},
        {"Concatenated",
         {.cipher = "twist", .concatenated = true},
         "5 cs.\n0\n0\n5 cs.\n",
         "cat\ncat\n"},
        {"StrictEnd", kStrictTwist, "5 cs.\n\n", "cat\n", 1, "2: .*line that holds only 0"},
        {"StrictKey", kStrictTwist, "302 cs.\n0\n", "\n", 1, "1: .*300"},
        {"StrictUpperCase", kStrictTwist, "5 CS.\n0\n", "\n", 1, "1: .*capital"},
        {"StrictLength", kStrictTwist, "1 " + times(71, "a") + "\n0\n", "\n", 1, "1: .*70"},
        {"StrictNamesTheGraverFault", kStrictTwist, "303 CS.\n0\n", "\n", 1, "1: .*factor 3"},
    });

const CipherOptions kJayviru{"jayviru"};
const CipherOptions kStrictJayviru{.cipher = "jayviru", .strict = true};

const bool kJayviruAdded = scenarios(
    "JayviruDocument",
    {
        {"Example", kJayviru, "1\ntiger\nldusf lrmcp\n", "hello world\n"},
        {"BlanksAndUpperCase", kJayviru, "\n 2 \n\nTIGER\n\n  Ldusf lrmcp\t\nldusf\n \n",
         "Hello world\nhello\n"},
        {"InvertedHalf",
         {"jayviru", {{jayviru::kInverted, "half"}}},
         "1\ntiger\nldrpf luvcp",
         "hello world\n"},
        {"NoMessages", kJayviru, "0\ntiger\n", ""},
        {"BlankLinesDoNotCount", kJayviru, "99\ntiger\n" + times(99, "ldusf\n\n"),
         times(99, "hello\n")},
        {"TooFewMessages", kJayviru, "3\ntiger\nldusf\n", "hello\n", 1, "3: .*1 of the 3"},
        {"TooManyMessages", kJayviru, "50\ntiger\n" + times(99, "ldusf\n"), times(50, "hello\n"), 1,
         "53: .*--concatenated"},
        {"Concatenated",
         {.cipher = "jayviru", .concatenated = true},
         times(9, "1\ntiger\nldusf\n1\nb\nifmmp\n"),
         times(18, "hello\n")},
        {"NoCount", kJayviru, "ldusf\n", "", 2, "1: .*--key"},
        {"BadKey", kJayviru, "1\nti ger\nldusf\n", "", 2, "2: .*letters"},
        {"NoKey", kJayviru, "1\n", "", 2, "1: .*before its key"},
        {"StrictUpperCase", kStrictJayviru, "2\ntiger\nLdusf\nldusf\n", "\nhello\n", 1, "3: .*'L'"},
        {"StrictCount", kStrictJayviru, "151\na\n" + times(151, "a\n"), times(151, "a\n"), 1,
         "1: .*150"},
        {"StrictMostWords", kStrictJayviru, "1\na\na" + times(3499, " a"),
         "a" + times(3499, " a") + "\n"},
        {"StrictTooManyWords", kStrictJayviru, "1\na\n" + times(3501, "a "), "\n", 1,
         "3: .*3501 words"},
    });

TEST(JayviruInversion, TheOtherInterpretationIsSuggested) {
  const std::string plain =
      "we left the village before dawn and walked along the river until noon\n";
  const std::string half =
      run({"jayviru", {{parameter::key, "tiger"}, {jayviru::kInverted, "half"}}, Direction::encode},
          plain)
          .output;
  const std::string misread =
      run({"jayviru", {{parameter::key, "tiger"}, {jayviru::kInverted, "4"}}}, half).output;
  expect({"jayviru"}, "9\ntiger\n" + times(9, half), times(9, misread), 0, "0: .*--inverted half");
  expect({"jayviru"}, "1\ntiger\n" + half + "x\n", misread, 1,
         "0: .*--inverted half.*4: text after");
  expect({"jayviru", {{parameter::key, "tiger"}}}, half, misread, 0, "0: .*--inverted half");
  expect({"jayviru", {{parameter::key, "tiger"}}}, times(99, "ldusf\n"), times(99, "hello\n"));
}

const CipherOptions kAffine53{"affine53"};

const bool kAffine53Added =
    scenarios("Affine53Document",
              {
                  {"SeveralBatches", kAffine53, times(99, "nz\nh n A z\n"), times(99, "hA\n")},
                  {"BlankLinesAreSkipped", kAffine53, "\n\nnz\n \nh n A z \t\n\n", "hA\n"},
                  {"SpacesAreSymbols", kAffine53, " a b \n    a a\n", " a b \n"},
                  {"AMessageLikeAKeyLine", kAffine53, "a b c d\na a b b\n", "a b c d\n"},
                  {"ABlankMessage", kAffine53, "\n  \na a b b\n", "  \n", 0, "2: .*blank line"},
                  {"ATrimmedKeyLine", kAffine53, "b\na b Z\n", "a\n", 0, "2: .*short"},
                  {"LostKeyLines", kAffine53, "lost\nnz\nh n A z\nlast", "\nhA\n\n", 1,
                   "1: no key line.*4: no key line"},
                  {"ContradictoryPairs", kAffine53, "abc\na e a h\nnz\nh n A z\n", "\nhA\n", 1,
                   "2: .*contradict"},
                  {"StrictAlphabet",
                   {.cipher = "affine53", .strict = true},
                   "nz!\nh n A z\n",
                   "\n",
                   1,
                   "1: .*'!'"},
              });

}  // namespace
}  // namespace untwist::test
