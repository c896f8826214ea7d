// Tests `--json-field`.

#include "tests/stages/expect.hpp"

namespace untwist::test {
namespace {

CipherOptions rot13_at(const char* paths) { return with({"rot13"}, {.json_field = paths}); }
const CipherOptions kHexMember = with({"hex"}, {.json_field = "m"});

const bool kJsonStringsAdded = scenarios(
    "JsonStrings",
    {
        {"AllElseStays", rot13_at(".e.m"),
         "\xEF\xBB\xBF"
         R"({"m": "\u006e", "e" : {"n":1.50, "m" : "n" , "mm":"n"}, "big":1e999})"
         "\r\n\n \n7\n",
         "\xEF\xBB\xBF"
         R"({"m": "\u006e", "e" : {"n":1.50, "m" : "a" , "mm":"n"}, "big":1e999})"
         "\r\n\n \n7\n"},
        {"ElementsAndSeveralPaths", rot13_at("t.1.0, u"), R"({"u":"n","t":["n",["n","n"]]})",
         R"({"u":"a","t":["n",["a","n"]]})"},
        {"AWildcardTakesEveryElementOrMember", rot13_at("e[].m,d.*,.[*].x,t.*[]"),
         R"({"e":[{"m":"n"},{"m":7},3,{"m":"o"}],"d":{"a":"n","b":["n"],"x":"n"},"t":[["n"],"n"]})",
         R"({"e":[{"m":"a"},{"m":7},3,{"m":"b"}],"d":{"a":"a","b":["n"],"x":"a"},"t":[["a"],"n"]})"},
        {"AnEmptyArrayIsNotAMistypedPath", rot13_at("m,e[].m,e[0]"), R"({"m":"n","e":[]})",
         R"({"m":"a","e":[]})", 1, "0: no record has a field that --json-field 'e.0.' selects;"},
        {"AnIndexMayBeInBrackets", rot13_at("[1][0],.[2]"), R"(["n",["n","n"],"n"])",
         R"(["n",["a","n"],"a"])"},
        {"AWildcardDoesNotHideAnotherPath", rot13_at("*.a,x.b"), R"({"x":{"a":"n","b":"n"}})",
         R"({"x":{"a":"a","b":"a"}})"},
        {"AnExactPathMustStillBeAString", rot13_at("*,m"), R"({"a":"n","m":1})",
         R"({"a":"n","m":1})", 1, "1: the member '.m' is not a string"},
        {"ANameMayHaveBracketsOrStars", rot13_at("t[],u[0],*x"),
         R"({"t[]":"n","u[0]":"n","*x":"n","ax":"n"})",
         R"({"t[]":"a","u[0]":"a","*x":"a","ax":"n"})"},
        {"AWildcardLeavesTheKeyAlone", with({"vigenere"}, {.json_field = "*"}, "k"),
         R"({"a":"c","k":"b"})", R"({"a":"b","k":"b"})"},
        {"ANameMayHaveDotsOrEscapes", rot13_at("a.b,c.d"),
         R"({"a.b":"n","a":{"\u0062":"n","d":"n"},"c":{"b":"n"}})",
         R"({"a.b":"a","a":{"\u0062":"a","d":"n"},"c":{"b":"n"}})", 1, "0: .*--json-field c.d"},
        {"EachPathThatNeverOccursIsNamed", rot13_at("u,evnt.0.m,n,.x"),
         times(50, "{\"u\":\"n\",\"event\":[{\"m\":\"n\"}]}\n") + "{\"n\":null}\n",
         times(50, "{\"u\":\"a\",\"event\":[{\"m\":\"n\"}]}\n") + "{\"n\":null}\n", 1,
         "0: no record has a field that --json-field evnt.0.m selects;[^\n]*\n0: [^\n]* .x "
         "selects;"},
        {"ARepeatedNameIsSelectedEachTime", rot13_at("m"), R"({"m":"n","m":"o"})",
         R"({"m":"a","m":"b"})"},
        {"HalfASurrogatePairMattersOnlyIfItIsSelected", rot13_at("m"),
         R"({"x":["\ud83d","\\\udc00n"],"\ud83d":1,"m":"n"})"
         "\n"
         R"({"m":"n\ud83d"})",
         R"({"x":["\ud83d","\\\udc00n"],"\ud83d":1,"m":"a"})"
         "\n"
         R"({"m":"n\ud83d"})",
         1, "2: .*half of a surrogate pair"},
        {"AMalformedLineHasNoField", rot13_at("m"), "{}\n{\"m\":\"n\"}*\n", "{}\n{\"m\":\"n\"}*\n",
         1, "2: this line is not a JSON record[^\n]*\n0: .*nothing was changed"},
        {"ABlankLineAlone", rot13_at("m"), " \n", " \n"},
        {"TheWholeRecord", rot13_at("."), "\"n\" \n", "\"a\" \n"},
        {"EscapesAreReadAndWrittenShort", rot13_at("m"),
         R"({"m":"\u006e\u000a\/\u00e9\ud83d\ude00\u0001\u007f\\\"n"})",
         R"({"m":"a\n/é😀\u0001)"
         "\x7F"
         R"(\\\"a"})"},
        {"AnEscapedCharacterTakesOnePosition",
         with({"vigenere", {{parameter::key, "abc"}, {parameter::advance, "all"}}},
              {.json_field = "m"}),
         R"({"m":"\u00e9c\nc"})", R"({"m":"éb\nc"})"},
        {"NullIsMissing", rot13_at("m,e.m"), R"({"m":null,"e":5})", R"({"m":null,"e":5})", 1,
         "0: no record has a field"},
        {"AnotherKindIsBad", rot13_at("l,m"),
         "{\"l\":\"n\",\"m\":7}\n{\"m\":[\"n\"]}\n{\"m\":\"n\"}\n",
         "{\"l\":\"n\",\"m\":7}\n{\"m\":[\"n\"]}\n{\"m\":\"a\"}\n", 1,
         "1: the member '.m' is not a string\n2: the member"},
        {"SoIsWhatIsNoValue", rot13_at("m"), R"({"x":NaN })", R"({"x":NaN })", 1,
         "1: .*'NaN' is not a JSON value"},
        {"AResultMustBeUtf8", kHexMember, "{\"m\":\"61ff\"}\n{\"m\":\"220a00\"}\n",
         "{\"m\":\"61ff\"}\n{\"m\":\"\\\"\\n\\u0000\"}\n", 1, "1: .*not UTF-8"},
        {"ATrailingLineEndingIsKept", kHexMember, R"({"m":"610a"})", R"({"m":"a\n"})"},
        {"AKeyIsAStringOrANumber", with({"caesar"}, {.json_field = "m"}, "k"),
         "{\"m\":\"c\",\"k\":-1 "
         "}\n{\"k\":\"\\u0032\",\"m\":\"c\"}\n{\"k\":true,\"m\":\"c\"}\n{\"k\":null,\"m\":\"c\"}\n",
         "{\"m\":\"d\",\"k\":-1 "
         "}\n{\"k\":\"\\u0032\",\"m\":\"a\"}\n{\"k\":true,\"m\":\"c\"}\n{\"k\":null,\"m\":\"c\"}\n",
         1, "3: .*or a number\n4: .*key is missing"},
    });

TEST(JsonStrings, AnySyntaxErrorMakesTheRecordBad) {
  std::vector<std::string> records{"text",
                                   "\"n\" 1",
                                   "1,",
                                   "{",
                                   "[1]]",
                                   R"({"m":"n"} {})",
                                   R"({"m":"n",})",
                                   R"({"m":"n"}})",
                                   R"({"m":"n":1})",
                                   R"({"m" "n"})",
                                   R"({m:"n"})",
                                   R"({"x":{"m":"n"})"};
  for (const char* value :
       {"01",      "1.",         ".5",     "-",        "1e",    "+1",  "NaN",        "tru",
        "nulll",   "",           "[1,]",   "[,]",      "[1 2]", "[}",  "{]",         "{\"a\"}",
        "\"\\x\"", "\"\\ud80\"", "\"\t\"", "\"\xFF\"", "\"",    "'a'", "{\"\\q\":1}"})
    records.push_back(fmt::format(R"({{"m":"n","x":{}}})", value));
  records.push_back(times(100'000, "[") + times(100'000, "]"));
  for (const std::string& record : records) {
    const Outcome outcome = run(rot13_at("m"), record + "\n{\"m\":\"n\"}\n");
    EXPECT_EQ(outcome.output, record + "\n{\"m\":\"a\"}\n");
    EXPECT_THAT(outcome.diagnostics, testing::StartsWith("1: this line is not a JSON record"))
        << record;
  }
}

// Each pair of lines would be valid JSON if the lines were joined with commas.
TEST(JsonStrings, NoLineMakesUpForAnother) {
  for (const std::string pair : {"{\"m\":\"n\"\n\"x\":1}\n", "{\"x\":\"\n\",\"m\":\"n\"}\n",
                                 "{\"m\":\"n\"},{\"x\":[1\n2]}\n", "{\"m\":\"n\"}]\n[{},\n"}) {
    expect(rot13_at("m"), times(9, "{\"m\":\"n\"}\r\n") + pair + "{\"m\":\"n\"}\n",
           times(9, "{\"m\":\"a\"}\r\n") + pair + "{\"m\":\"a\"}\n", 1, "10: .*\n11: ");
  }
}

TEST(JsonStrings, RefusesInvalidOptions) {
  expect_refusal(rot13_at(""), "such as msg");
  expect_refusal(rot13_at("a,,b"), "such as msg");
  expect_refusal(with({"caesar"}, {.json_field = "k"}, ".k"), "there is no message");
}

TEST(JsonStrings, AKeyHasNoWildcard) {
  expect_refusal(with({"caesar"}, {.json_field = "e[].m"}, "e[].k"), "takes no wildcard");
}

}  // namespace
}  // namespace untwist::test
