// Tests `--match`.

#include "stages/select/pattern.hpp"
#include "stages/select/pattern_syntax.hpp"
#include "tests/stages/expect.hpp"

namespace untwist::test {
namespace {

CipherOptions rot13_of(const char* pattern) { return with({"rot13"}, {.match = pattern}); }

CipherOptions keyed_by(const char* group, const char* pattern) {
  return with({"caesar"}, {.match = pattern}, group);
}

const bool kMatchesAdded = scenarios(
    "Matches",
    {
        {"EachIsAMessage", with({"vigenere", {{parameter::key, "ab"}}}, {.match = "b+"}),
         "bbb x bb\r\nx\n", "bab x ba\r\nx\n"},
        {"GroupsNarrowIt", rot13_of("n(o)p(q)?"), "nop nopq\n", "nbp nbpd\n"},
        {"OnlyTheOutermostCount",
         with({"vigenere", {{parameter::key, "ab"}}}, {.match = "((b)(b))b(b)"}), "bbbb\n",
         "babb\n"},
        {"NotAnInnerOneFromAnEarlierRound", rot13_of("((a)|b)+"), "ab\n", "ao\n"},
        {"NorOneThatLooksAhead", rot13_of("(a(?=(b)))"), "ab\n", "nb\n"},
        {"ANumberMayBeInnerInOneBranch", rot13_of("(?|(a(b))|(c)(d))"), "ab cd\n", "no pq\n"},
        {"AnAlternativeWithoutOneIsSkipped", rot13_of(R"(\[.*?\]|([^[]+))"), "[n] n [n]\n",
         "[n] a [n]\n"},
        {"GroupsMayBeOutOfOrder", rot13_of("(?:(n)|(o))+"), "on\n", "ba\n"},
        {"AnchorsIgnoreByteOrderMarkAndCr", rot13_of("^n|o$"), "\xEF\xBB\xBFnnoo\r\n",
         "\xEF\xBB\xBF"
         "anob\r\n"},
        {"EmptyMatchesAreNotFields", rot13_of("n*"), "xéx\n", "xéx\n", 1,
         "0: no record has a field"},
        {"NorDoTheyHideOthers", rot13_of("|n"), "énxn\n", "éaxa\n"},
        {"AnEmptyGroupIsOne", rot13_of("m=(.*)"), "m=\n", "m=\n"},
        {"WordsOfAnyScript", with({"hex", {}, Direction::encode}, {.match = R"(\w+)"}), "aé я\n",
         "61c3a9 d18f\n"},
        {"AnInvalidByteIsACharacter", rot13_of("m=\"(.{4})\""), "m=\"pns\xE9\" n\n",
         "m=\"caf\xE9\" n\n"},
        {"ButNoLetter", with({"hex", {}, Direction::encode}, {.match = R"(\w+)"}), "aé\xFFz\xC3\n",
         "61c3a9\xFF"
         "7a\xC3\n"},
        {"ACodeUnitIsAWholeCharacter", rot13_of(R"(^\C(.))"), "nn\nénn\n", "na\néan\n"},
        {"ALongLineHasThemAll", rot13_of(R"((\D\W)\d)"), times(400, "n€1n"), times(400, "a€1n")},
        {"OverlapsAreBad", rot13_of("(?=(nn))"), "nnn\nnn\n", "nnn\naa\n", 1, "1: .*twice"},
        {"LineEndingsInAResultAreEscaped", with({"hex"}, {.match = "6.*"}), "610a62\n", "a\\nb\n"},
        {"EncodeReportsAResultThatEndsItsMatchEarly",
         with({"rot47", {}, Direction::encode}, {.match = "m=\"(.*?)\""}),
         "m=\"a\"\r\nm=\"a Q\" x\r\nm=\"b\"", "m=\"2\"\r\nm=\"2 \"\" x\r\nm=\"3\"", 1,
         "2: the pattern would not match"},
        {"OrThatIsNoMatch", with({"rot13", {}, Direction::encode}, {.match = "[a-m]+"}), "z\nab\n",
         "z\nno\n", 1, "2: the pattern would not match"},
        {"OrThatMakesAnotherMatch",
         with({"rot13", {}, Direction::encode}, {.match = "^.|(?<=^n)z"}), "bz\naz\n", "oz\nnz\n",
         1, "2: the pattern would not match"},
        {"OrThatGetsAnotherKey",
         with({"caesar", {}, Direction::encode}, {.match = R"((?<!b)(\d)|([a-z]))"}, "1"),
         "1z2a\n1a2a\n", "1a2c\n1b2c\n", 1, "2: the pattern would not match"},
        {"EachHasItsKey", keyed_by("k", R"(k=(?<k>\d+) m=(\w+))"), "k=1 m=c k=2 m=c\n",
         "k=1 m=b k=2 m=a\n"},
        {"OrTheLinesKey", keyed_by("1", R"(k=((\d)+)|m=(\w+))"), "m=c k=1 m=c k=2 m=c\nm=c\n",
         "m=b k=1 m=b k=2 m=a\nm=c\n", 1, "2: .*key is missing"},
        {"AKeyWithinAMessageIsBad", keyed_by("2", R"(((\d)\w))"), "1c\n", "1c\n", 1,
         "1: .*key overlaps"},
    });

TEST(Matches, NestingIsReadThroughAllTheSyntax) {
  struct Case {
    const char* pattern;
    std::size_t groups;
    std::vector<std::size_t> outermost;
  };
  for (const auto& [pattern, groups, outermost] : std::vector<Case>{
           {"((a)(b))(?:(c)|(?>(d(e))))", 6, {1, 4, 5}},
           {"(?<a>(?'b'x))(?P<c>(y))(?<=(z))(?<!(z))", 6, {1, 3, 5, 6}},
           {R"re((\)\c)\Q)\E(a))\\(b)\Q(c)re", 3, {1, 3}},
           {R"re(([)][])][^])][[:alpha:])][\])][\Q]\E)](a))(b))re", 3, {1, 3}},
           {R"re((?#()(*MARK:()(?C"(")(?C{(})(a)(*pla:(b)))re", 2, {1, 2}},
           {"(a(?i)(?1)(?R)?(?&n)(?P=n)(b))(?<n>c)", 3, {1, 3}},
           {"((?(1)a|b)(?(?=(c))d)(e))(?(<n>)(?<n>f))", 4, {1, 4}},
           {"(?x)(a # )\n(b))(?-x:#(c))(?^)#(d)", 4, {1, 3, 4}},
           {"(?:(?x))#(a)(b)", 2, {1, 2}},
           {"(?n)((?<a>x))(?-n)((y))", 3, {1, 2}},
           {"(?|(a(b)(c))|(d)(e))(f)", 4, {1, 2, 4}},
       }) {
    const PatternSyntax syntax = read_pattern_syntax(pattern);
    EXPECT_EQ(Pattern(pattern, syntax.for_unicode).groups(), groups) << pattern;
    EXPECT_EQ(syntax.outermost_groups, outermost) << pattern;
  }
}

TEST(Matches, ACombiningMarkIsAWordCharacter) {
  // The second mark is a spacing one, as in Hindi.
  for (const char* pattern : {R"(\w+)", R"([\w-]+)", R"([^\W\d]+)", "[[:word:]]+", R"(\b\S+?\b)",
                              R"(a(?:\B.)*)", R"((?:(?!\W).)+)", "(?x) # [ \\Q\n\\w+"}) {
    expect(with({"vigenere", {{parameter::key, "bcd"}}}, {.match = pattern}),
           "aa\u0301a aa\u093Ea\n", "zy\u0301x zy\u093Ex\n");
  }
  expect(rot13_of(R"(\Q\w\E|[\Q\w\E]|\\w)"), "é\\w n\n", "é\\j n\n");
}

TEST(Matches, APatternMayListThousandsOfWords) {
  for (const int count : {500, 2500}) {
    std::string words = "none";
    for (int i = 0; i < count; ++i) words += fmt::format("|word{:04}", i);
    const std::string filler = times(30'000, "w");
    EXPECT_TRUE(run(rot13_of(words.c_str()), "é word0007\n" + filler + " word0499\n") ==
                Outcome{"é jbeq0007\n" + filler + " jbeq0499\n"});
  }
  expect(rot13_of((times(1500, R"(\bn\b|)") + "o").c_str()), "é n\ne\u0301 n\n", "é a\ne\u0301 n\n",
         1, "2: the pattern is too large");
  expect(rot13_of((times(4000, R"(wordzz\w|)") + "n").c_str()), "n\né n\n", "a\né n\n", 1,
         "2: the pattern is too large");
  expect_refusal(rot13_of(times(9000, "word|").c_str()), "too large for PCRE2");
}

TEST(Matches, ALineThatTakesTooMuchMemorySaysSo) {
  EXPECT_THAT(run(rot13_of("^(?:(a)|b)*$"), times(9'000'000, "a") + "\n").diagnostics,
              testing::StartsWith("1: the pattern needs over 64 MiB"));
}

TEST(Matches, ALineThatTakesTooManyStepsIsBad) {
  // The second pattern takes few steps at any one starting position, and the third takes no steps
  // that PCRE2 counts.
  for (const auto& [pattern, line] :
       {std::pair{"^(a+)+$", times(80, "a") + "!"}, std::pair{"(?:a|b)*[0-9]", times(100'000, "a")},
        std::pair{"a[a-z]*+[0-9]", times(1'000'000, "a")}}) {
    const Outcome outcome = run(rot13_of(pattern), line + "\n");
    EXPECT_TRUE(outcome.output == line + "\n");
    EXPECT_THAT(outcome.diagnostics, testing::StartsWith("1: the pattern takes too many steps"));
  }
}

TEST(Matches, LinearWorkOnALongLineIsAllowed) {
  EXPECT_TRUE(run(rot13_of(R"re("((?:\\.|[^"])*)")re"), '"' + times(200'000, "n") + "\"\n") ==
              Outcome{'"' + times(200'000, "a") + "\"\n"});
}

TEST(Matches, RefusesInvalidOptions) {
  expect_refusal(rot13_of("a(b"), "at its end: missing closing parenthesis");
  expect_refusal(rot13_of("a**b"), "before");
  expect_refusal(keyed_by("3", "(a)(b)"), "no group '3'");
  expect_refusal(keyed_by("k", "(a)(b)"), "no group 'k'");
  expect_refusal(keyed_by("1", "(a)b"), "there is no message");
  expect_refusal(keyed_by("1", "((a)b)"), "there is no message");
  expect_refusal(with({"rot13"}, {.field = "1", .match = "a"}), "only one of");
}

}  // namespace
}  // namespace untwist::test
