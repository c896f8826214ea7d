// Tests which results `crack` is confident of and which it reports as doubtful. The ciphertexts
// come from the simple reference loop below.

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <random>

#include "core/crack/cracker.hpp"
#include "core/error.hpp"
#include "core/language/built_in.hpp"
#include "tests/core/puzzles.hpp"

namespace untwist {
namespace {

using testing::HasSubstr;

const std::string kLetter =
    "The roof of the old mill fell in last winter, and nobody has been to look at it since.\n"
    "My uncle says that the beams were rotten long before the snow came, but he would say so,\n"
    "because he was paid to mend them and spent the money on a boat that he has never sailed.\n"
    "We are going up there on Sunday with a ladder, to see whether anything can be saved.";

std::string under_word(std::string text, std::string_view key) {
  for (std::size_t position = 0; char& c : text) {
    const int first = is_upper(c) ? 'A' : 'a';
    if (is_letter(c))
      c = static_cast<char>(first + (c - first + key[position++ % key.size()] - 'a') % 26);
  }
  return text;
}

std::string log_of(std::string_view event, int lines) {
  std::string log;
  for (int i = 0; i < lines; ++i)
    log += fmt::format("Jun  9 08:{:02} gw2 sshd[{}]: {}\n", i, 977 * i % 9000,
                       fmt::format(fmt::runtime(event), 7919U * 104'729U * (i + 1)));
  log.pop_back();
  return log;
}

Solution cracked(std::string_view text, const SearchOptions& options = {},
                 std::string_view names = "caesar,vigenere") {
  return Cracker(names, options, {&english()}).crack(text).at(0);
}

void expect_sure(const Solution& best, std::string_view plain) {
  EXPECT_EQ(best.plaintext, plain);
  EXPECT_FALSE(best.is_doubtful()) << best.warning.text << '\n'
                                   << plain.substr(0, 80) << plain.size();
}

void expect_doubt(const Solution& best, const std::string& cause, std::size_t line = 0) {
  EXPECT_TRUE(best.is_doubtful());
  EXPECT_THAT(best.warning.text, HasSubstr(cause));
  EXPECT_EQ(best.warning.line, line);
}

TEST(Confidence, ALineOfSymbolsInProseIsDoubted) {
  std::string line = "We shall bring the planks and the nails with us in the cart.";
  for (char& c : line) c = static_cast<char>(' ' + (c - ' ' + 40) % 95);
  const std::string text = under_word(kLetter, "d");
  const std::size_t third_line = text.find('\n', text.find('\n') + 1) + 1;
  expect_doubt(cracked(std::string(text).insert(third_line, line + '\n')), "not plaintext", 3);
}

TEST(Confidence, ADigitInPlaceOfALetterIsDoubted) {
  std::string log = log_of("invalid password for admin at gateway {:x}", 6);
  std::ranges::replace(log, 'a', '8');
  expect_doubt(cracked(log), "'a' in place of '8'");
}

TEST(Confidence, LogsAreOrdinaryPlaintexts) {
  for (const char* event :
       {"uid=0 gid=0 tty=ssh rhost=gw1 session closed", "POST /v2/cart/{} HTTP/1.1 404 Not Found",
        "req {:08x} timed out; retrying"}) {
    for (const int lines : {4, 50}) {
      const std::string log = log_of(event, lines);
      for (const char* key : {"n", "badgers"}) expect_sure(cracked(under_word(log, key)), log);
    }
  }
}

TEST(Confidence, AFlagMayHaveDigitsForLetters) {
  const std::string flag = "flag{n3v3r_g0ing_t0_f1nd_th1s_0ne}";
  expect_sure(cracked(under_word(flag, "h")), flag);
}

TEST(Confidence, NoiseIsLeftAsItIsAndDescribed) {
  std::mt19937 random(1);
  for (const std::size_t length : {40, 100, 400}) {
    std::string noise(length, ' ');
    for (char& c : noise) c = static_cast<char>('a' + random() % 26);
    const Solution best = cracked(noise, {}, "vigenere");
    EXPECT_EQ(best.plaintext, noise);
    expect_doubt(best, "no key gives readable text");
  }
}

TEST(Confidence, DigitsTellRot18FromRot13) {
  const std::string log = log_of("connection from 192.0.2.17 closed", 6);
  std::string text = under_word(log, "n");
  expect_sure(cracked(text, {}, "auto"), log);
  for (char& c : text) c = is_digit(c) ? static_cast<char>('0' + (c - '0' + 5) % 10) : c;
  expect_sure(cracked(text, {}, "auto"), log);
}

TEST(Confidence, TheSharesOfAllCandidatesAddUpToAtMostOne) {
  for (const char* text : {"Khoor", "jrr", "Wkh fdw"}) {
    double sum = 0;
    for (const Solution& each : Cracker("caesar", {.wanted = 26}, {&english()}).crack(text))
      sum += each.confidence;
    EXPECT_LE(sum, 1.000001) << text;
  }
}

TEST(Confidence, ASubstitutionThatAlsoChangedTheSpacesIsDoubtful) {
  std::string text = replaced(kLetter, "\n", " ");
  for (char& c : text) c ^= 7;
  EXPECT_TRUE(cracked(text, {}, "substitution").is_doubtful());
}

TEST(Confidence, PartlyReadableTextIsDoubtful) {
  std::string digits;
  for (int i = 0; i < 60; ++i) digits += fmt::format("{:05} ", 7919 * i * i % 100'000);
  expect_doubt(cracked("Orders for the northern station\n" + digits), "digits", 2);
  expect_doubt(cracked(kLetter + '\n' +
                       under_word("and after that we shall go to the fair by the river", "k")),
               "is not plaintext", 5);
  expect_doubt(cracked(under_word(kLetter, "k") + "\nwith best wishes from everybody"), "", 5);
}

TEST(Confidence, AKeyMustNotGarbleUnencryptedText) {
  std::string log;
  for (const std::string_view line : split_lines(kLetter))
    log += "warning " + under_word(std::string(line), "k") + '\n';
  expect_doubt(cracked(log, {}, "caesar"), "garbles 'warning'", 1);
}

TEST(Confidence, AKeyMustNotGarbleALabelOrASignature) {
  expect_doubt(cracked("Ciphertext: " + under_word(kLetter, "n")), "'Ciphertext'", 1);
  expect_doubt(cracked(under_word(kLetter, "n") + "\nJohn Smith"), "'John Smith'", 5);
  for (const std::string label : {"note", "Hint"}) {
    for (const char* key : {"d", "f", "g", "n"})
      expect_doubt(cracked(label + ": " + under_word(kLetter, key)), "'" + label + "'", 1);
  }
}

TEST(Confidence, AKeyMustNotGarbleOneWordInTheMiddle) {
  const std::string before = "We are going up to ";
  const std::string after = " on Sunday with a ladder, to see whether anything can be saved.";
  for (const bool per_line : {false, true}) {
    for (const std::string word : {"JFK", "NASA", "London", "school"}) {
      const std::string text = under_word(before, "h") + word + under_word(after, "h");
      expect_doubt(cracked(text, {.per_line = per_line}), "garbles '" + word + "'", 1);
      const std::string plain = fmt::format("{}{}{}", before, word, after);
      expect_sure(cracked(under_word(plain, "h"), {.per_line = per_line}), plain);
    }
  }
}

TEST(Confidence, AKeyMustNotGarbleTheNameOfAFlag) {
  const std::string text = "{turn_the_wheel_until_it_reads}";
  for (const std::string name : {"picoCTF", "HTB", "key"}) {
    for (const char* key : {"b", "h", "n", "x"})
      expect_doubt(cracked(name + under_word(text, key)), "garbles '" + name + "'", 1);
  }
  for (const std::string name : {"picoCTF", "FLAG"})
    expect_sure(cracked(under_word(name + text, "n")), name + text);
  expect_sure(cracked(under_word("HTB" + text, "n"), {.cribs = {Crib("HTB{")}}), "HTB" + text);
}

TEST(Confidence, TheNameOfAFlagIsNotPlainJustBecauseItIsPronounceable) {
  // The ciphertexts start with MLER and COW.
  for (const auto& [name, key] : {std::pair("DCVI", "j"), {"HTB", "v"}}) {
    const std::string flag = std::string(name) + "{turn_the_wheel_until_it_reads}";
    const Solution best = cracked(under_word(flag, key), {.finds_flag = true});
    EXPECT_TRUE(best.is_doubtful() || best.plaintext == flag) << best.plaintext;
  }
}

TEST(Confidence, ASubstitutionDoesNotExplainChangedSpaces) {
  std::string text = "the spare key is under pot number 2, but do not tell anyone about it";
  for (char& c : text) c ^= 7;
  expect_doubt(cracked(text, {}, "substitution"), "not separated by spaces");
}

TEST(Confidence, AShortTextOfFewLettersUnderXorIsNoSubstitution) {
  const std::string plain =
      "the note to the other sister is in the shed, so there is no need to see her";
  std::string text = plain;
  for (char& c : text) c ^= 7;
  const Solution best = cracked(text, {}, "auto");
  EXPECT_EQ(best.plaintext, plain);
  EXPECT_FALSE(best.is_doubtful());
}

TEST(Confidence, ASubstitutionCannotTellOnePunctuationMarkFromAnother) {
  const std::string alphabet = "abcdefghijklmnopqrstuvwxyz.,";
  const std::string_view images = "q,wzerxty.ucivobpnamsdlfkgjh";
  std::string text = kLetter;
  for (char& c : text) {
    if (const std::size_t at = alphabet.find(c = to_lower(c)); at < alphabet.size()) c = images[at];
  }
  const Solution best = cracked(text, {.known = {{parameter::alphabet, alphabet}}}, "substitution");
  EXPECT_THAT(best.plaintext, testing::StartsWith("the roof of the old mill"));
  expect_doubt(best, "'.'");
}

TEST(Confidence, AShiftWithTwoLettersExchangedIsNoShift) {
  const std::string nearly = replaced(replaced(replaced(kLetter, "b", "#"), "m", "b"), "#", "m");
  expect_doubt(cracked(under_word(nearly, "d")), "'b' and 'm' exchanged");
}

TEST(Cribs, IgnoreCaseSpacesAndLineEndings) {
  const Crib crib("old Mill");
  EXPECT_EQ(crib.find("EOOLD\nMI LLF"), "OLD\nMI LL");
  EXPECT_EQ(crib.find("the_old_mill", '_'), "old_mill");
  EXPECT_EQ(crib.find("old, mill"), std::nullopt);
  expect_sure(cracked(under_word(in_fives(kLetter), "wolf"), {.cribs = {Crib("old mill")}}),
              in_fives(kLetter));
}

TEST(Cribs, MustAllOccur) {
  const std::string text = under_word(kLetter, "d");
  expect_sure(cracked(text, {.cribs = {Crib("uncle"), Crib("ladder")}}), kLetter);
  EXPECT_TRUE(Cracker("caesar", {.cribs = {Crib("zzzzzz"), Crib("ladder")}}, {&english()})
                  .crack(text)
                  .empty());
}

TEST(Cribs, AreEvidenceAndSelectTheShortestKey) {
  const std::string flag = "myCTFgame{zq7_jk_9f3e01ab}";
  const Solution best = cracked(under_word(flag, "fox"), {.cribs = {Crib("myctfgame{")}});
  expect_sure(best, flag);
  EXPECT_EQ(best.steps.back().key->options[parameter::key], "fox");
  EXPECT_TRUE(cracked(under_word(flag, "fox")).is_doubtful());
}

TEST(Cribs, AKeyOverfittedToACribIsDoubtful) {
  expect_doubt(cracked(under_word(kLetter, "lemon"), {.cribs = {Crib("Zanzibar")}}),
               "this key puts the crib");
}

TEST(Keys, AreGivenInTheirShortestForm) {
  const SearchOptions six{.min_key_length = 6, .max_key_length = 6};
  EXPECT_EQ(cracked(under_word(kLetter, "abcabc"), six, "vigenere")
                .steps.back()
                .key->options[parameter::key],
            "abc");
}

TEST(Keys, TheFirstOfAListIsTheAnswer) {
  for (const std::size_t size : {12, 25, 40, 90}) {
    const std::string text = under_word(kLetter.substr(100, size), "harbour");
    const Solution alone = cracked(text);
    for (const std::size_t wanted : {2, 30}) {
      const Solution first = cracked(text, {.wanted = wanted});
      EXPECT_EQ(first.steps.back().cipher->in_order(first.steps.back().key->options),
                alone.steps.back().cipher->in_order(alone.steps.back().key->options));
      EXPECT_EQ(first.confidence, alone.confidence);
    }
  }
}

TEST(Keys, AutoShiftsOverAllOfAscii) {
  for (const auto& [first, alphabet] : {std::pair{' ', "[:print:]"}, {'!', "[:graph:]"}}) {
    std::string text = kLetter;
    for (char& c : text)
      c = c < first ? c : static_cast<char>(first + (c - first + 9) % (127 - first));
    const Solution best = cracked(text, {}, "auto");
    expect_sure(best, kLetter);
    EXPECT_EQ(best.steps.back().key->options[parameter::alphabet], alphabet);
  }
}

TEST(Keys, PunctuationAndCaseTellTheAlphabet) {
  expect_sure(cracked("Ifmmp- xpsme/ Xf buubdl bu ebxo- tp cf sfbez/", {}, "auto"),
              "Hello, world. We attack at dawn, so be ready.");
  expect_sure(cracked("qhdulqj wkh hqg ri rxu txhvw/ dqg wkh odvw ri lw/ wrr", {}, "auto"),
              "nearing the end of our quest, and the last of it, too");
  const std::string comment = "# collect all the strings";
  expect_sure(cracked(comment, {}, "auto"), comment);
}

TEST(Keys, AListNamesTheOnlyCiphers) {
  EXPECT_TRUE(cracked(under_word(kLetter, "oak"), {}, "atbash, caesar").is_doubtful());
  for (const char* names : {"caesar,,affine", "caesar,auto", ""})
    EXPECT_THROW(Cracker(names, {}, {&english()}), Failure) << names;
}

TEST(Titles, AreFoundAboveTheCiphertext) {
  const std::string body = in_fives(kLetter);
  const Solution best = cracked(
      "News from the valley\nSecond letter\n\n" + under_word(body, "list"), {.finds_title = true});
  expect_sure(best, body);
  EXPECT_EQ(best.title_lines, 3);
  EXPECT_EQ(best.steps.back().key->options[parameter::key], "list");
  for (const char* key : {"a", "list"})
    EXPECT_EQ(cracked(under_word(kLetter, key), {.finds_title = true}).title_lines, 0);
}

TEST(Lines, ANearlyRightSimpleKeyDoesNotEndTheSearch) {
  // A small shift over this alphabet gives nearly the same text as a shift over the letters or over
  // ASCII.
  constexpr std::string_view kSymbols = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ ";
  const std::string plain = "nobody in the office could remember who had ordered the boxes";
  const Cracker cracker("auto", {.per_line = true}, {&english()});
  for (std::size_t shift = 1; shift < kSymbols.size(); ++shift) {
    std::string text = plain;
    for (char& c : text) c = kSymbols[(kSymbols.find(c) + shift) % kSymbols.size()];
    EXPECT_EQ(cracker.crack(text).at(0).plaintext, plain) << shift;
  }
}

TEST(Lines, AChanceWordDoesNotHideACode) {
  // Under one key of affine53, this base64 has the word "Her" among its garbage.
  const Cracker cracker("auto", {.per_line = true}, {&english()});
  const char* encoded =
      "b2YgYW55IGZ1cm5pdHVyZSBhYm92ZSB0aGUgZ3JvdW5kIGZsb29yLCB3aGlsZSB0aGUgcGxhc3RlciB3YXMg";
  EXPECT_EQ(cracker.crack(encoded).at(0).plaintext,
            "of any furniture above the ground floor, while the plaster was ");
}

TEST(Lines, ANearlyRightLetterShiftDoesNotEndTheSearch) {
  const std::string plain = "We left at last, and lazily walked away. Nobody saw it.";
  const Cracker cracker("auto", {.per_line = true}, {&english()});
  for (int shift = 1; shift < 94; ++shift) {
    std::string text = plain;
    for (char& c : text) c = c == ' ' ? c : static_cast<char>('!' + (c - '!' + shift) % 94);
    EXPECT_EQ(cracker.crack(text).at(0).plaintext, plain) << shift;
  }
}

TEST(Lines, AGarbledLabelIsReported) {
  const Cracker cracker("auto", {.per_line = true}, {&english()});
  const std::string line = "Ciphertext: " + under_word(kLetter.substr(0, 86), "n");
  expect_doubt(cracker.crack(line).at(0), "'Ciphertext'", 1);
}

TEST(Lines, APlainOneIsLeftWhateverTheCipher) {
  for (const char* names : {"auto", "rot13", "beaufort", "twist"}) {
    for (const char* line :
         {"kernel: usb 1-1: new device number 4", "the train is late again today"})
      EXPECT_EQ(Cracker(names, {.per_line = true}, {&english()}).crack(line).at(0).plaintext, line)
          << names;
  }
}

}  // namespace
}  // namespace untwist
