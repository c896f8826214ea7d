// Tests `crack` on whole inputs and on selected fields.

#include "tests/stages/cracking.hpp"

namespace untwist::test {
namespace {

/// Returns a log whose lines end in the encrypted sentences. Each of these lines is preceded by one
/// that has no message.
std::string log_under(const std::vector<std::string>& keys, bool restarts = true) {
  std::string log;
  for (std::size_t i = 0, position = 0; i < kSentences.size(); ++i) {
    if (restarts) position = 0;
    log +=
        "trace\r\n10:00 INFO " + add_key(kSentences[i], keys[i % keys.size()], position) + "\r\n";
  }
  return log;
}

void expect_cracked(const CipherOptions& cipher, const CrackOptions& options,
                    const std::string& input, const Outcome& expected) {
  for (const Strategy& strategy : {Strategy{}, Strategy{3, 1}, Strategy{2, 90, &best_kernels(), 7}})
    ASSERT_EQ(run(cracking(cipher, options, *strategy.kernels), input, strategy), expected);
}

TEST(Cracking, LongLinesTellWhereTheKeyStartsAgain) {
  // The letter counts of the first two lines are multiples of the key length, so only the fourth
  // line shows whether the key restarts on each line.
  std::string plain;
  for (const std::size_t rest : {0, 0, 1, 0}) {
    std::string line = prose(1, 1500);
    while (std::ranges::count_if(line, is_letter) % 3 != static_cast<int>(rest))
      line.insert(0, "a ");
    plain += line;
  }
  std::string by_line;
  for (const std::string_view line : split_lines(plain))
    by_line += add_key(std::string(line), "key") + '\n';
  EXPECT_TRUE(outcome_of({"vigenere"}, by_line) ==
              (Outcome{plain, "0: untwist decode vigenere --key key --restart line in\n"}));
  EXPECT_TRUE(outcome_of({"vigenere"}, add_key(plain, "key")) ==
              (Outcome{plain, "0: untwist decode vigenere --key key in\n"}));
}

TEST(Cracking, ATitleIsKeptBelowAnyHeader) {
  const std::string top = "xq7\nOrders for the morning\n\n";
  EXPECT_EQ(outcome_of(with({"vigenere"}, {.header = 1}), top + add_key(prose(5000), "list")),
            (Outcome{top + prose(5000), "0: untwist decode vigenere --key list --header 3 in\n"}));
}

const FieldOptions kMessage{.field = "3-"};

TEST(CrackingFields, TheCommandHasTheirOptions) {
  expect_cracked(with({"vigenere"}, {.field = "3-", .header = 1}), {},
                 "a b c\n" + log_under({"key"}),
                 {"a b c\n" + log_under({"a"}),
                  "0: untwist decode vigenere --key key --field 3- --header 1 in\n"});
}

TEST(CrackingFields, AKeyThatContinuesAcrossRecordsIsReported) {
  expect_cracked(
      with({"vigenere"}, kMessage), {}, log_under({"lemon"}, false),
      {log_under({"a"}), "0: untwist decode vigenere --key lemon --restart file --field 3- in\n"});
}

TEST(CrackingFields, EachRecordMayHaveItsKey) {
  expect_cracked(with({"caesar"}, kMessage), {.per_line = true}, log_under({"b", "x", "k"}),
                 {log_under({"a"})});
}

TEST(CrackingFields, ALineEndingInACellDoesNotRestartTheKey) {
  std::string plain = "text\r\n";
  std::string cipher = plain;
  for (const std::string& sentence : kSentences) {
    std::size_t position = 0;
    const std::string encrypted = add_key(sentence, "lemon", position);
    plain += '"' + replaced(sentence, " ", "\r\n") + "\"\r\n";
    cipher += '"' + replaced(encrypted, " ", "\r\n") + "\"\r\n";
  }
  const CipherOptions cells = with({"vigenere"}, {.csv_field = "text"});
  expect_cracked(cells, {}, cipher,
                 {plain, "0: untwist decode vigenere --key lemon --csv-field text in\n"});
  expect_cracked(cells, {.per_line = true, .max_key_length = 5}, cipher, {plain});
}

TEST(CrackingFields, AListHasNothingElseInIt) {
  expect_cracked(with({"caesar"}, {.field = "3-", .header = 1}), {.per_line = true, .top = 1},
                 "title\r\nx\r\n1 2 uif usbjo jt mbuf bhbjo upebz\r\nx",
                 {"3\t1.000\tcaesar --key 1\tthe train is late again today\n"});
  expect_cracked(with({"caesar"}, kMessage), {.top = 1},
                 "x\r\ny\r\n1 2 uif usbjo jt mbuf bhbjo upebz\r\nx",
                 {"1.000\tcaesar --key 1\tthe train is late again today\n"});
}

TEST(CrackingFields, AnInputWithoutAnyIsCopied) {
  for (const bool per_line : {false, true}) {
    expect_cracked(
        with({"auto"}, kMessage), {.per_line = per_line}, "a b\r\nc",
        {"a b\r\nc", "0: no record has a field that --field 3- selects, so nothing was changed\n",
         1});
  }
}

TEST(CrackingFields, TheSampleEndsWhereFieldsAreFarApart) {
  const std::string gap = times(9000, std::string(1000, 'x') + '\n');
  std::size_t position = 0;
  const std::string first = "1 2 " + add_key(kSentences[0], "d", position) + '\n';
  // The log is far longer than the first message, so its key would win if it were in the sample.
  const Outcome outcome = run(cracking(with({"caesar"}, kMessage), {}, best_kernels()),
                              gap + first + gap + log_under({"k"}), {});
  EXPECT_THAT(outcome.diagnostics,
              testing::StartsWith("0: untwist decode caesar --key 3 --field 3- in\n"));
  EXPECT_EQ(reported_line(outcome), 18'003);
}

TEST(Cracking, ALayerThatChangesNothingIsNotRemoved) {
  const Outcome outcome =
      run(cracking({"url,caesar"}, {}, best_kernels()), "Wkh%20wudlq%20lv%20odwh%20djdlq\n", {});
  EXPECT_EQ(outcome.output, "The train is late again\n");
  EXPECT_THAT(outcome.diagnostics, testing::HasSubstr("decode url --then caesar --key 3"));
}

}  // namespace
}  // namespace untwist::test
