// Tests input with one message per line, and the output layouts.

#include "stages/format/json.hpp"
#include "tests/stages/expect.hpp"

namespace untwist::test {
namespace {

Scenario running_key(const char* name, const KeyOptions& key, std::string_view output) {
  return {
      name, {"vigenere", key, Direction::encode}, times(30, "a a\r\né\na\n"), times(30, output)};
}

const bool kLineFormAdded = scenarios(
    "LineForm",
    {
        {"EveryLineGivesALine", {"rot13"}, "nop\n\n  nop \nnop", "abc\n\n  abc \nabc\n"},
        {"TwistTrimsBlanks",
         {"twist", {{parameter::key, "5"}}},
         " cs. \n\nhello\n",
         "cat\n\n\n",
         1,
         "3: .*factor 5"},
        {"HexSkipsWhiteSpace", {"hex"}, " 4A6\t f \n \n", "Jo\n\n"},
        {"HexNamesWhatIsBad",
         {"hex"},
         "486\n4z8\n69\n",
         "\n\ni\n",
         1,
         "1: .*odd.*\n2: character 2 .*'z'"},
        {"HexDoesNotDoubleALineEnding",
         {"hex"},
         "610a\n0a\n610a620a0a\n610d0a00\n",
         std::string("a\n\na\nb\n\na\r\n\0\n", 13)},
        {"HexLinesAreAllNamed",
         {"hex"},
         "610a62\n",
         "in:a\nin:b\n",
         0,
         "",
         {.results = {.layout = Layout::with_filename}}},
        running_key("AKeyRunsAcrossLines", {{parameter::key, "abc"}}, "a b\né\nc\n"),
        running_key("AKeyRestarts", {{parameter::key, "abc"}, {parameter::restart, "line"}},
                    "a b\né\na\n"),
        running_key("ALineEndingAdvancesAKey",
                    {{parameter::key, "abcd"}, {parameter::advance, "all"}}, "a c\né\nc\n"),
    });

const std::string kOneBad = "5 cs.\n\n2 ab\n";

const bool kResultsAdded =
    scenarios("Results", {
                             {"WithFilename",
                              {"twist"},
                              kOneBad,
                              "in:cat\nin:\n",
                              1,
                              "3: ",
                              {.results = {.layout = Layout::with_filename}}},
                             {"Json",
                              {"caesar", {{parameter::key, "0"}}},
                              "\"\\\t\xFFéx\n",
                              R"({"file":"in","line":1,"key":"0","text":"\"\\\u0009�éx"})"
                              "\n",
                              0,
                              "",
                              {.results = {.layout = Layout::json}}},
                             {"FailFast",
                              {"twist"},
                              kOneBad + kOneBad,
                              "cat\n",
                              1,
                              "3: ",
                              {.results = {.fail_fast = true}}},
                             {"ExcessDiagnosticsAreOnlyCounted",
                              {"twist"},
                              times(75, "x\n"),
                              times(75, "\n"),
                              1,
                              "([0-9]+: the line[^\n]*\n){20}0: 55 more"},
                         });

TEST(Results, EveryBadRecordHasItsCauseInJson) {
  const JobOptions json{.results = {.layout = Layout::json}};
  for (const CipherOptions& cipher : {CipherOptions{"twist"}, {"twist", {{parameter::key, "1"}}}}) {
    const std::string output = run(cipher, times(300, "!\n"), {}, json).output;
    EXPECT_THAT(output, testing::MatchesRegex("([^\n]*\"error\":\"[^\n]*'!'[^\n]*\n){300}"));
  }
}

TEST(Results, LayoutsTakeLinesOfEveryLength) {
  std::string input;
  std::string named;
  std::string json;
  for (std::size_t size = 0; size < 300; ++size) {
    input += std::string(size, 'n') + '\n';
    named += "in:" + std::string(size, 'a') + '\n';
    json += fmt::format(R"({{"file":"in","line":{},"key":"13","text":"{}"}})"
                        "\n",
                        size + 1, std::string(size, 'a'));
  }
  const CipherOptions cipher{"caesar", {{parameter::key, "13"}}};
  expect(cipher, input, named, 0, "", {.results = {.layout = Layout::with_filename}});
  expect(cipher, input, json, 0, "", {.results = {.layout = Layout::json}});
}

TEST(Json, AnEscapeMayStandAnywhere) {
  using Escape = std::pair<std::string, std::string>;
  for (const Kernels* kernels : available_kernels()) {
    for (const auto& [raw, escaped] : {Escape{"\"", "\\\""},
                                       {"\\", "\\\\"},
                                       {"\x1F", "\\u001f"},
                                       {"é", "é"},
                                       {"\xFF", "\uFFFD"}}) {
      for (std::size_t at = 0; at <= 600; ++at) {
        const std::string before(at, 'x');
        const std::string after(600 - at, 'y');
        Buffer out;
        append_json_string(out, fmt::format("{}{}{}", before, raw, after), *kernels);
        ASSERT_EQ(out.view(), fmt::format(R"("{}{}{}")", before, escaped, after));
      }
    }
  }
}

TEST(PostponedOutput, KeepsAKeyOnceThoughBadRecordsComeBetween) {
  const Formatter formatter(Layout::json, "in");
  const std::string key(1000, 'k');
  Results results;
  results.start({}, formatter, 1);
  results.set_label({key});
  std::string expected;
  for (int line = 1; line < 1000; line += 2) {
    results.add("a", line);
    results.reject("A", line + 1, "bad");
    expected += fmt::format(R"({{"file":"in","line":{},"key":"{}","text":"a"}})"
                            "\n",
                            line, key);
    expected += fmt::format(R"({{"file":"in","line":{},"error":"bad"}})"
                            "\n",
                            line + 1);
  }
  EXPECT_LT(results.size_in_bytes(), 10'000);
  std::string delivered;
  results.deliver([&](std::string_view lines) { delivered += lines; });
  EXPECT_TRUE(delivered == expected);
}

}  // namespace
}  // namespace untwist::test
