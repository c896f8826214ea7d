// Tests `crack` on whole inputs and on selected fields. The ciphertexts come from the simple
// reference loops below.

#include "stages/crack/cracking.hpp"

#include <array>
#include <functional>
#include <random>

#include "tests/stages/expect.hpp"

namespace untwist::test {
namespace {

const std::vector<std::string> kSentences{
    "we leave at dawn so bring the maps and enough water for three days",
    "the bridge over the river is closed until the end of the month",
    "nobody in the village has seen the old man since the winter",
    "send word to the others that the meeting will be held at my house"};

/// Encrypts `text` with a Vigenere key, starting at the key position `position` and advancing it.
std::string add_key(std::string text, std::string_view key, std::size_t& position) {
  for (char& c : text) {
    if (is_letter(c))
      c = static_cast<char>('a' + (c - 'a' + key[position++ % key.size()] - 'a') % 26);
  }
  return text;
}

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

/// Returns lines of `width` random words each, so that the text seldom repeats.
std::string prose(std::size_t bytes, std::size_t width = 9) {
  std::vector<std::string_view> words;
  for (const std::string& sentence : kSentences)
    std::ranges::copy(split(sentence, ' '), std::back_inserter(words));
  std::string text;
  for (std::minstd_rand random(1); text.size() < bytes; text.back() = '\n') {
    for (std::size_t i = 0; i < width; ++i) text.append(words[random() % words.size()]) += ' ';
  }
  return text;
}

std::string add_key(std::string text, std::string_view key) {
  std::size_t position = 0;
  return add_key(std::move(text), key, position);
}

/// Cracks `input`, and checks that the outcome is the same for several chunk and read sizes.
Outcome outcome_of(const CipherOptions& cipher, const std::string& input) {
  const DecoderFactory decoders = cracking(cipher, {.max_key_length = 6}, best_kernels());
  const Outcome first = run(decoders, input, {1, 1 << 20, &best_kernels()});
  for (const std::size_t size : {97, 1000, 4096}) {
    const Outcome other = run(decoders, input, {3, size, &best_kernels(), size == 1000 ? 333U : 0});
    EXPECT_EQ(other.diagnostics, first.diagnostics) << size;
    EXPECT_TRUE(other == first) << size;
  }
  return first;
}

/// Returns the line number of the second diagnostic, which must contain `cause` and be the last.
std::uint64_t reported_line(const Outcome& outcome, const std::string& cause = "key") {
  EXPECT_EQ(outcome.status, 1);
  EXPECT_THAT(
      outcome.diagnostics,
      testing::MatchesRegex("0: untwist[^\n]*\n[0-9]+: doubtful[^\n]*" + cause + "[^\n]*\n"));
  return std::stoull(outcome.diagnostics.substr(outcome.diagnostics.find('\n') + 1));
}

std::uint64_t line_after(const std::string& text) { return std::ranges::count(text, '\n') + 1; }

TEST(KeyChanges, AreReportedOnceAtTheirFirstLine) {
  for (const std::size_t size : {9000, 530'000}) {
    const std::string before = prose(size);
    EXPECT_EQ(reported_line(outcome_of({"vigenere"},
                                       add_key(before, "lemon") + add_key(prose(140'000), "h"))),
              line_after(before));
  }
}

TEST(KeyChanges, AreSeenInTheLastLine) {
  for (const std::size_t size : {1000, 9000, 530'000}) {
    const std::string before = prose(size);
    for (const char* key : {"a", "k"}) {
      const std::string text = add_key(before, "d") + add_key("best wishes from all of us\n", key);
      EXPECT_EQ(reported_line(outcome_of({"caesar"}, text)), line_after(before)) << size << key;
    }
  }
}

TEST(KeyChanges, AreSeenFarIntoALargeInput) {
  const std::string before = times(50, prose(100'000));
  const std::string text =
      add_key(before, "d") + add_key(prose(500), "k") + add_key(prose(100'000), "d");
  EXPECT_EQ(reported_line(
                run(cracking({"caesar"}, {}, best_kernels()), text, {2, 1 << 20, &best_kernels()})),
            line_after(before));
}

TEST(KeyChanges, IncludeALostLineUnderARunningKey) {
  const std::string text = add_key(prose(6000) + "ab\n" + prose(3000), "lemon");
  const std::size_t size = prose(6000).size();
  EXPECT_EQ(reported_line(outcome_of({"vigenere"}, text.substr(0, size) + text.substr(size + 3))),
            line_after(prose(6000)));
}

TEST(KeyChanges, AreSeenInsideALongLine) {
  const std::string line = prose(1, 20'000);
  const std::string text = add_key(line.substr(0, line.size() - 1), "d") + add_key(line, "k");
  EXPECT_EQ(reported_line(outcome_of({"caesar"}, text), "the key seems to change"), 1);
}

TEST(KeyChanges, AreSoughtOnlyInTheSelectedFields) {
  const std::string lines = prose(6000);
  std::string table = "text,note\r\n";
  for (const char* key : {"d", "k"}) {
    for (const std::string_view line : split_lines(lines))
      table += add_key(std::string(line), key) + ",\"this is plain\r\nand stays so\"\r\n";
  }
  EXPECT_EQ(reported_line(outcome_of(with({"caesar"}, {.csv_field = "text"}), table)),
            2 * line_after(lines));
}

TEST(KeyChanges, IncludeAChangeToAnUnknownCipher) {
  std::string letters;
  for (std::minstd_rand random(2); letters.size() < 3000;)
    letters += letters.size() % 61 == 60 ? '\n' : static_cast<char>('a' + random() % 26);
  for (const std::string& rest : {letters, times(400, "12 345 6\n")}) {
    EXPECT_EQ(
        reported_line(outcome_of({"caesar"}, add_key(prose(6000), "d") + rest), "not plaintext"),
        line_after(prose(6000)));
  }
}

TEST(KeyChanges, OfOneLineAreSeenAfterManyMegabytes) {
  const std::string lines = prose(6000);
  const std::string before = times(900, add_key(lines, "d"));
  ASSERT_GT(before.size(), 5U << 20);
  const std::string text = before + add_key(kSentences[0], "k") + '\n' + add_key(lines, "d");
  EXPECT_EQ(reported_line(outcome_of({"caesar"}, text), "the key seems to change"),
            line_after(before));
}

TEST(KeyChanges, ToACodeAreSeenAfterAnOddName) {
  const std::string before = add_key(prose(300'000) + "xqzjvkwqxzkjqjv\n" + prose(3000), "d");
  const std::string text = before + times(50, ".... . .-.. .-.. --- / .-- --- .-. .-.. -..\n") +
                           add_key(prose(6000), "d");
  EXPECT_EQ(reported_line(outcome_of({"caesar"}, text), "not plaintext"), line_after(before));
}

/// Returns a log under a shift of three, apart from `count` lines from `first` on, which `change`
/// enciphers.
std::string terse_log(int first, int count, const std::function<std::string(std::string)>& change) {
  std::string log;
  for (int line = 1; line < first + count + 100; ++line) {
    const char* event = line % 3 == 0   ? "recv buf"
                        : line % 3 == 1 ? "config reloaded by pid"
                                        : "connection from port";
    const std::string text = fmt::format("10:{:04} dbpool: {} {}", line, event, line * 37);
    log += (line >= first && line < first + count ? change(text) : add_key(text, "d")) + '\n';
  }
  return log;
}

TEST(KeyChanges, OfOneLineAreSeenInATerseLog) {
  for (const int line : {6, 300, 12'000}) {
    const std::string log = terse_log(line, 1, [](const auto& text) { return add_key(text, "k"); });
    EXPECT_EQ(reported_line(outcome_of({"caesar"}, log), "the key seems to change"), line);
  }
}

TEST(KeyChanges, OfOneLineToAnUnknownCipherAreSeenInATerseLog) {
  const auto under_word = [](const std::string& text) { return add_key(text, "secret"); };
  const auto reversed = [](const std::string& text) {
    return add_key({text.rbegin(), text.rend()}, "d");
  };
  for (const int line : {7, 301, 12'001}) {
    EXPECT_EQ(reported_line(outcome_of({"caesar"}, terse_log(line, 1, under_word))), line);
    EXPECT_EQ(reported_line(outcome_of({"caesar"}, terse_log(line, 1, reversed))), line);
  }
}

TEST(KeyChanges, AreNotSeenInANewKindOfLineOrAtTheEndOfALongOne) {
  const std::string long_line = "10:0000 dbpool: " + times(20, "recv buf 12 ") + "from xqz kvw jjq";
  for (const std::string& line : {std::string("shutting down, signal 15"), long_line}) {
    const auto replaced = [&](const std::string&) { return add_key(line, "d"); };
    EXPECT_EQ(outcome_of({"caesar"}, terse_log(300, 1, replaced)).diagnostics,
              "0: untwist decode caesar --key 3 in\n");
  }
}

TEST(KeyChanges, AreSeenAmongOddNamesThatTheSampleLacks) {
  const std::string usual = terse_log(0, 0, {});
  const std::string odd =
      add_key("10:0000 dbpool: connection from zqxjzqxjzqxjzqxjzqxj to port 1\n", "d");
  const std::string before = times(2, usual) + times(2500, odd + usual);
  ASSERT_GT(before.size(), 8U << 20);
  const std::string text =
      before + add_key("10:0001 dbpool: config reloaded by pid 1\n", "k") + times(100, odd + usual);
  EXPECT_EQ(reported_line(outcome_of({"caesar"}, text), "the key seems to change"),
            line_after(before));
}

TEST(KeyChanges, OfOneLineAreSeenFarIntoALogThatIsFullOfTokens) {
  std::minstd_rand random(3);
  const auto token = [&] {
    constexpr std::string_view kDigits =
        "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    std::string digits(32, ' ');
    for (char& c : digits) c = kDigits[random() % kDigits.size()];
    return digits + '\n';
  };
  const std::string event = "10:0000 gateway: the session of this user was renewed with ";
  std::string lines;
  while (lines.size() < 300'000) lines += add_key(event, "d") + token();
  const std::string before = times(30, lines);
  for (const std::string& middle :
       {add_key(event, "k"), add_key({event.rbegin(), event.rend()}, "d")}) {
    EXPECT_EQ(reported_line(run(cracking({"caesar"}, {}, best_kernels()),
                                before + middle + token() + lines, {2, 1 << 18, &best_kernels()})),
              line_after(before));
  }
}

TEST(KeyChanges, AreSeenInALogAfterItsLinesHaveChanged) {
  const std::string before =
      terse_log(12'000, 0, {}) + times(30'000, add_key("11:0000 backup: copied 5 files\n", "d"));
  const std::string text =
      before + times(2000, add_key("11:0000 backup: copied 5 files\n", "k")) + terse_log(0, 0, {});
  EXPECT_THAT(
      reported_line(
          run(cracking({"caesar"}, {}, best_kernels()), text, {2, 1 << 18, &best_kernels()})),
      testing::AllOf(testing::Ge(line_after(before)), testing::Lt(line_after(before) + 2000)));
}

TEST(KeyChanges, AreSeenInACyrillicLogWithLatinNames) {
  // The message is "соединение закрыто клиентом после ошибки" under shifts of one and two.
  const std::string before =
      times(300, "10:15 gateway: тпёейоёойё иблсьуп лмйёоупн рптмё пщйвлй\n");
  const std::string changed = "10:15 gateway: уржёкпжпкж йвмтэфр мнкжпфро срунж ръкгмк\n";
  EXPECT_EQ(reported_line(outcome_of({"caesar"}, before + changed + before)), 301);
}

TEST(KeyChanges, IncludeAReversedLineThatRepeatsAWord) {
  const std::string log = terse_log(20, 1, [](const auto&) {
    return add_key("22 trop ot 135 trop morf noitcennoc :loopbd 0200:01", "d");
  });
  EXPECT_EQ(reported_line(outcome_of({"caesar"}, log)), 20);
}

TEST(KeyChanges, ToAnotherCipherAreSeenInOneLineOfProse) {
  std::string over_ascii = kSentences[3];
  for (char& c : over_ascii) c = static_cast<char>(' ' + (c - ' ' + 20) % 95);
  const std::string reversed = add_key({kSentences[3].rbegin(), kSentences[3].rend()}, "d");
  for (const std::size_t size : {9000, 530'000}) {
    const std::string before = add_key(prose(size), "d");
    for (const std::string& line : {over_ascii, reversed}) {
      EXPECT_EQ(reported_line(outcome_of({"caesar"}, before + line + '\n' + before)),
                line_after(before));
    }
  }
}

TEST(KeyChanges, DoNotIncludeAQuotationInAnotherLanguage) {
  const std::string quotation =
      "zwischen den hohen gebirgen liegt ein kleines dorf, dessen bewohner sich\n"
      "schon seit jahrhunderten nur von schafzucht und holzwirtschaft ernaehren\n";
  EXPECT_EQ(outcome_of({"caesar"}, add_key(prose(9000) + quotation + prose(1000), "d")).status, 0);
}

TEST(KeyChanges, ToATranspositionAreSeenInATerseLog) {
  const std::string log = terse_log(12'000, 30, [](const std::string& text) {
    std::array<std::string, 2> rails;
    for (std::size_t at = 0; at < text.size(); ++at) rails[at % 2] += text[at];
    return add_key(rails[0] + rails[1], "d");
  });
  EXPECT_THAT(reported_line(outcome_of({"caesar"}, log)),
              testing::AllOf(testing::Ge(12'000), testing::Lt(12'030)));
}

TEST(KeyChanges, ToACodeAreSeenInALog) {
  const auto in_bytes = [](std::string_view format, std::string_view separator) {
    return [=](const std::string& text) {
      const std::vector<int> bytes(text.begin(), text.end());
      return fmt::format(fmt::runtime(format), fmt::join(bytes, separator));
    };
  };
  const auto in_base64 = [](const auto&) { return "MTA6MDAwNiBkYnBvb2w6IHJlY3YgYnVmIDIyMg=="; };
  for (const int line : {20, 300, 12'000}) {
    for (const std::string& log :
         {terse_log(line, 30, in_bytes("{:02x}", "")), terse_log(line, 30, in_bytes("{}", " ")),
          terse_log(line, 1, in_base64)}) {
      EXPECT_THAT(reported_line(outcome_of({"caesar"}, log), "not plaintext"),
                  testing::AllOf(testing::Ge(line), testing::Lt(line + 3)));
    }
  }
}

TEST(KeyChanges, DoNotIncludeAHashInALog) {
  for (const int line : {20, 300, 12'000}) {
    const std::string log = terse_log(line, 1, [](const auto&) {
      return add_key("e3b0c44298fc1c149afbf4c8996fb92427ae41e4649b934ca495991b7852b855", "d");
    });
    EXPECT_EQ(outcome_of({"caesar"}, log).status, 0) << line;
  }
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
