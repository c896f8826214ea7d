// `crack` on parts of a line. The ciphertexts come from the plain loops below.

#include "stages/text/cracking.hpp"

#include "tests/stages/expect.hpp"

namespace untwist::test {
namespace {

const std::vector<std::string> kSentences{
    "we leave at dawn so bring the maps and enough water for three days",
    "the bridge over the river is closed until the end of the month",
    "nobody in the village has seen the old man since the winter",
    "send word to the others that the meeting will be held at my house"};

/// Adds the key's letters to the text's, from `position` on.
std::string add_key(std::string text, std::string_view key, std::size_t& position) {
  for (char& c : text) {
    if (c != ' ') c = static_cast<char>('a' + (c - 'a' + key[position++ % key.size()] - 'a') % 26);
  }
  return text;
}

/// The sentences as the ends of a log's lines, with a line that has no message before each.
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

const PartOptions kMessage{.field = "3-"};

TEST(CrackingParts, TheCommandHasTheirOptions) {
  expect_cracked(with({"vigenere"}, {.field = "3-", .header = 1}), {},
                 "a b c\n" + log_under({"key"}),
                 {"a b c\n" + log_under({"a"}),
                  "0: untwist decode vigenere --key key --field 3- --header 1 in\n"});
}

TEST(CrackingParts, AKeyThatRunsOnIsSaidTo) {
  expect_cracked(
      with({"vigenere"}, kMessage), {}, log_under({"lemon"}, false),
      {log_under({"a"}), "0: untwist decode vigenere --key lemon --restart file --field 3- in\n"});
}

TEST(CrackingParts, EachRecordMayHaveItsKey) {
  expect_cracked(with({"caesar"}, kMessage), {.per_line = true}, log_under({"b", "x", "k"}),
                 {log_under({"a"})});
}

TEST(CrackingParts, ALineEndInACellStartsNoKey) {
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

TEST(CrackingParts, AListHasNothingElseInIt) {
  expect_cracked(with({"caesar"}, {.field = "3-", .header = 1}), {.per_line = true, .top = 1},
                 "title\r\nx\r\n1 2 uif usbjo jt mbuf bhbjo upebz\r\nx",
                 {"3\t1.000\tcaesar --key 1\tthe train is late again today\n"});
  expect_cracked(with({"caesar"}, kMessage), {.top = 1},
                 "x\r\ny\r\n1 2 uif usbjo jt mbuf bhbjo upebz\r\nx",
                 {"1.000\tcaesar --key 1\tthe train is late again today\n"});
}

TEST(CrackingParts, AnInputWithoutAnyIsCopied) {
  for (const bool per_line : {false, true}) {
    expect_cracked(
        with({"auto"}, kMessage), {.per_line = per_line}, "a b\r\nc",
        {"a b\r\nc", "0: no record has a part for --field 3-, so nothing was changed\n", 1});
  }
}

TEST(CrackingParts, TheSampleEndsWherePartsLieFarApart) {
  const std::string gap = times(9000, std::string(1000, 'x') + '\n');
  std::size_t position = 0;
  const std::string first = "1 2 " + add_key(kSentences[0], "d", position) + '\n';
  // The log is far longer than the first message, and would outvote it.
  const Outcome outcome = run(cracking(with({"caesar"}, kMessage), {}, best_kernels()),
                              gap + first + gap + log_under({"k"}), {});
  EXPECT_EQ(outcome.notes, "0: untwist decode caesar --key 3 --field 3- in\n");
}

}  // namespace
}  // namespace untwist::test
