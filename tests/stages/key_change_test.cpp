// Tests that `crack` notices a change of key or cipher anywhere in its input.

#include <array>
#include <functional>
#include <random>

#include "tests/stages/cracking.hpp"

namespace untwist::test {
namespace {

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

TEST(KeyChanges, AreNotTakenForPlaintextBecauseOfOneWord) {
  // Under a shift of ten, "mud" is the word "wen".
  const std::string text =
      add_key(prose(300), "d") +
      add_key("mud had covered the road before the travellers reached the bridge\n", "k") +
      add_key(prose(100), "d");
  EXPECT_EQ(reported_line(outcome_of({"caesar"}, text), "--per-line"), line_after(prose(300)));
}

TEST(KeyChanges, AreNotReportedAtAnEmptyLineBeforeThem) {
  const std::string before = add_key(prose(9000), "d") + '\n';
  EXPECT_EQ(reported_line(outcome_of({"caesar"}, before + add_key(prose(150), "secret") + before)),
            line_after(before));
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

TEST(KeyChanges, ToACodeAreSeenAfterHarmlessLinesWithoutWords) {
  const std::string rules = times(40, std::string(75, '-') + '\n');
  const std::string before = add_key(prose(300'000) + rules + prose(7000), "d");
  const std::string text = before + times(200, ".... . .-.. .-.. --- / .-- --- .-. .-.. -..\n") +
                           add_key(prose(6000), "d");
  EXPECT_EQ(reported_line(
                run(cracking({"caesar"}, {}, best_kernels()), text, {2, 1 << 18, &best_kernels()}),
                "Morse"),
            line_after(before));
}

TEST(KeyChanges, ToDecimalAreSeenInOneLineOfProse) {
  const std::string before = add_key(prose(300'000), "d");
  const std::vector<int> bytes(kSentences[0].begin(), kSentences[0].begin() + 20);
  const std::string text = fmt::format("{0}{1}\n{0}", before, fmt::join(bytes, " "));
  EXPECT_EQ(reported_line(outcome_of({"caesar"}, text), "decimal"), line_after(before));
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

TEST(KeyChanges, AreSeenInTheFirstLinesOfAShortLog) {
  const std::array<std::string, 6> lines = {
      "2025-06-24 14:36:39 status unpacked libgpm2:amd64 1.20.7-10\n",
      "2025-06-24 14:36:40 status half-configured libgpm2:amd64 1.20.7-10\n",
      "2025-06-24 14:36:40 status installed libgpm2:amd64 1.20.7-10\n",
      "2025-06-24 14:36:41 status unpacked libssl3:amd64 3.0.16-1\n",
      "2025-06-24 14:36:41 status half-configured libssl3:amd64 3.0.16-1\n",
      "2025-06-24 14:36:42 status installed libssl3:amd64 3.0.16-1\n"};
  const auto outcome = [&](std::size_t changed_line) {
    std::string log;
    for (std::size_t line = 1; line <= lines.size(); ++line)
      log += add_key(lines[line - 1], line == changed_line ? "secret" : "d");
    return outcome_of({"caesar"}, log);
  };
  EXPECT_EQ(outcome(0).status, 0);
  EXPECT_EQ(reported_line(outcome(1)), 1);
  EXPECT_EQ(reported_line(outcome(2)), 2);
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
                                fmt::format("{}{}{}{}", before, middle, token(), lines),
                                {2, 1 << 18, &best_kernels()})),
              line_after(before));
  }
}

TEST(KeyChanges, AreSeenInALogAfterItsLinesHaveChanged) {
  const std::string before =
      terse_log(12'000, 0, {}) + times(30'000, add_key("11:0000 backup: copied 5 files\n", "d"));
  const std::string line = "11:0000 backup: copied 5 files\n";
  const std::string text = before + times(5, add_key(line, "k")) + times(9000, add_key(line, "d"));
  EXPECT_EQ(reported_line(
                run(cracking({"caesar"}, {}, best_kernels()), text, {2, 1 << 18, &best_kernels()})),
            line_after(before));
}

TEST(KeyChanges, OfOneLineAreSeenInAnotherKindOfText) {
  const std::string story = add_key(prose(400'000), "d");
  const std::string log = terse_log(20'000, 0, {});
  const auto reversed = [](const std::string& line) {
    return add_key({line.rbegin(), line.rend()}, "d") + '\n';
  };
  const std::string in_log = reversed("10:0001 dbpool: config reloaded by pid 1");
  EXPECT_EQ(outcome_of({"caesar"}, story + log + story).status, 0);
  EXPECT_EQ(reported_line(outcome_of({"caesar"}, story + log + in_log + log)),
            line_after(story + log));
  EXPECT_EQ(reported_line(outcome_of({"caesar"}, log + story + reversed(kSentences[1]) + story)),
            line_after(log + story));
}

TEST(KeyChanges, OfOneFieldAreSeenInAnotherKindOfText) {
  const std::string before = add_key(prose(400'000), "d") + terse_log(20'000, 0, {});
  const std::string line = add_key("1 dip yb dedaoler gifnoc :loopbd 1000:01\n", "d");
  EXPECT_EQ(reported_line(outcome_of(with({"caesar"}, {.match = ".+"}), before + line + before)),
            line_after(before));
}

TEST(KeyChanges, AreSeenAfterTheTextHasChangedWhileItWasLearned) {
  const std::string before = add_key(prose(20'000), "d") + terse_log(30'000, 0, {});
  const std::string line = add_key("1 dip yb dedaoler gifnoc :loopbd 1000:01\n", "d");
  EXPECT_EQ(reported_line(outcome_of({"caesar"}, before + line + terse_log(0, 0, {}))),
            line_after(before));
}

TEST(KeyChanges, AreSeenInALongLineOfALog) {
  // The line has a word of the log far from its start, as any long line may by chance.
  const std::string log = terse_log(12'000, 0, {});
  const std::string line = add_key(prose(1, 2000).substr(0, 9000), "k") + add_key(" dbpool\n", "d");
  EXPECT_EQ(reported_line(outcome_of({"caesar"}, log + line + log)), line_after(log));
}

TEST(KeyChanges, AreSeenAfterMoreKindsOfTextThanAreLearned) {
  std::string before;
  for (const char* word : {"backup", "printer", "kernel", "window", "mailbox", "journal", "switch",
                           "volume", "thread", "socket"})
    before += times(50'000, add_key(word, "d") + " 1234\n");
  const std::string changed = add_key("config reloaded by pid 1\n", "k");
  EXPECT_EQ(reported_line(run(cracking({"caesar"}, {}, best_kernels()),
                              add_key(prose(9000), "d") + before + changed +
                                  times(5000, add_key("socket 1234\n", "d")),
                              {2, 1 << 18, &best_kernels()})),
            line_after(prose(9000) + before));
}

TEST(KeyChanges, OfSeveralLinesAreSeenAfterManyOddLines) {
  // Each odd line is checked and cleared, and is less readable than any changed line.
  const std::string odd =
      add_key(prose(2000) + "the map is in C:\\MAPS\\{1999}\\[B|C]\\#4_#5 and not here\n", "d");
  const std::string before = add_key(prose(9000), "d") + times(110, odd);
  const std::string changed = add_key(times(8, "we leave at dawn\n"), "k");
  EXPECT_EQ(outcome_of({"caesar"}, before + odd).status, 0);
  EXPECT_EQ(reported_line(outcome_of({"caesar"}, before + changed + odd)), line_after(before));
}

TEST(KeyChanges, AreSeenInALogWithRareKindsOfLine) {
  // Each kind is too rare to have a common trigram, and is less readable than the changed line.
  const std::string usual =
      "10:0000 dbpool: the connection from this port was closed by the client\n";
  std::string lines = terse_log(100, 0, {});
  for (const char* name : {"kernel", "backup", "journal", "mailer", "resolver", "printer"})
    lines += add_key(
        times(500, usual) + name + " started with token qZxJ7kQvWz9XjqKvZ2wXqJzKq8VjXzQw4JkZqXvJ\n",
        "d");
  const std::string before = times(4, lines);
  const std::string changed = add_key("10:0001 dbpool: config reloaded by pid 1\n", "k");
  EXPECT_EQ(reported_line(outcome_of({"caesar"}, before + changed + lines)), line_after(before));
}

TEST(KeyChanges, AreSeenInALogNearALineOfSymbols) {
  const std::string usual = terse_log(0, 0, {});
  const std::string before = times(100, usual) + times(5, "[0|1] {2} <3> ") + '\n' + usual;
  const std::string changed = add_key("10:0001 dbpool: config reloaded by pid 1\n", "k");
  EXPECT_EQ(reported_line(outcome_of({"caesar"}, before + changed + usual)), line_after(before));
}

TEST(KeyChanges, AreSeenInRepeatedLinesWithoutSpaces) {
  std::string lines;
  for (const std::string& sentence : kSentences) lines += replaced(sentence, " ", "") + '\n';
  const std::string before = times(3000, add_key(lines, "d"));
  EXPECT_EQ(reported_line(outcome_of({"caesar"}, before + add_key(lines, "k") + before)),
            line_after(before));
}

TEST(KeyChanges, ToATranspositionAreSeenInOneLineOfGroups) {
  const auto in_groups = [](const std::string& text) {
    std::string groups;
    for (std::size_t count = 0; const char c : text) {
      if (!is_letter(c)) continue;
      groups += c;
      if (++count % 5 == 0) groups += count % 60 == 0 ? '\n' : ' ';
    }
    return add_key(groups.substr(0, groups.rfind('\n') + 1), "d");
  };
  std::array<std::string, 3> rails;
  for (std::size_t at = 0; const char c : replaced(kSentences[3] + kSentences[1], " ", ""))
    rails[at++ % 3] += c;
  const std::string before = in_groups(prose(20'000));
  const std::string text = before + in_groups(rails[0] + rails[1] + rails[2]) + before;
  EXPECT_EQ(reported_line(outcome_of({"caesar"}, text)), line_after(before));
}

TEST(KeyChanges, AreSeenFarIntoCyrillicText) {
  // The sentence is "соединение закрыто клиентом после ошибки" under shifts of one and two.
  const std::string before = times(8000, "тпёейоёойё иблсьуп лмйёоупн рптмё пщйвлй\n");
  const std::string changed = times(2, "уржёкпжпкж йвмтэфр мнкжпфро срунж ръкгмк\n");
  EXPECT_EQ(reported_line(outcome_of({"caesar"}, before + changed + before)), 8001);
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
      EXPECT_EQ(reported_line(outcome_of({"caesar"}, fmt::format("{0}{1}\n{0}", before, line))),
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
          terse_log(line, 1, in_bytes("{:08b}", " ")), terse_log(line, 1, in_base64)}) {
      EXPECT_THAT(reported_line(outcome_of({"caesar"}, log), "not plaintext"),
                  testing::AllOf(testing::Ge(line), testing::Lt(line + 3)));
    }
  }
}

TEST(KeyChanges, ToACodeAreSeenInOneLineWithoutWordsOfTheLanguage) {
  const auto in_decimal = [](const std::string& text) {
    return fmt::format("{}", fmt::join(std::vector<int>(text.begin(), text.end()), " "));
  };
  const auto in_hex = [](const std::string& text) {
    return fmt::format("{:02x}", fmt::join(std::vector<int>(text.begin(), text.begin() + 16), ""));
  };
  // These lines say only "dbpool: recv buf".
  for (const int line : {6, 300, 12'000}) {
    EXPECT_EQ(reported_line(outcome_of({"caesar"}, terse_log(line, 1, in_hex)), "hexadecimal"),
              line);
    EXPECT_EQ(reported_line(outcome_of({"caesar"}, terse_log(line, 1, in_decimal)), "decimal"),
              line);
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

}  // namespace
}  // namespace untwist::test
