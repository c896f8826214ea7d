// Tests the key search on prose that is not in the model's training data.

#include <fmt/core.h>
#include <gmock/gmock.h>

#include <algorithm>
#include <array>
#include <random>
#include <tuple>

#include "core/ciphers/jayviru.hpp"
#include "core/crack/cracker.hpp"
#include "core/error.hpp"
#include "core/language/built_in.hpp"
#include "core/language/training/training.hpp"
#include "core/recipe/registry.hpp"
#include "tests/core/puzzles.hpp"
#include "tests/failure.hpp"

namespace untwist {
namespace {

constexpr std::string_view kProse =
    "Our neighbour keeps bees behind the garage, and every August she brings us a jar of honey.\n"
    "This year the summer was so wet that there was hardly any, so she came with a cake instead\n"
    "and stayed for three hours to tell us about her grandson, who repairs lifts in another town.";

void expect_found(std::string_view cipher, const KeyOptions& key, std::string_view plain) {
  for (const std::string_view asked : {cipher, std::string_view("auto")}) {
    const Solution best =
        Cracker(asked, {.known = {{parameter::alphabet, key[parameter::alphabet]}}}, {&english()})
            .crack(encrypted(cipher, key, plain))
            .at(0);
    EXPECT_EQ(best.plaintext, plain);
    EXPECT_EQ(best.steps.back().cipher->name, cipher);
    EXPECT_EQ(best.steps.back().cipher->in_order(best.steps.back().key->options),
              best.steps.back().cipher->in_order(key));
    EXPECT_FALSE(best.is_doubtful());
  }
}

TEST(Crack, FindsTheCipherAndItsSimplestKey) {
  expect_found("caesar", {{parameter::key, "7"}}, kProse);
  expect_found("caesar", {{parameter::key, "0"}}, kProse);
  expect_found("rot13", {}, kProse);
  expect_found("rot47", {}, kProse);
  expect_found("atbash", {}, kProse);
  expect_found("affine", {{parameter::key, "5,8"}}, kProse);
  expect_found("affine53", {{parameter::key, "17,30"}}, kProse);
  expect_found("vigenere", {{parameter::key, "lemon"}}, kProse);
  expect_found(
      "vigenere",
      {{parameter::key, "quartzify"}, {parameter::advance, "all"}, {parameter::restart, "line"}},
      kProse);
  expect_found("vigenere",
               {{parameter::key, "abscissa"}, {parameter::alphabet, "kryptosabcdefghijlmnquvwxz"}},
               kProse);
  expect_found("beaufort", {{parameter::key, "signal"}}, kProse);
  expect_found("jayviru", {{parameter::key, "tiger"}}, kProse);
  expect_found("jayviru", {{parameter::key, "lantern"}, {jayviru::kInverted, "2"}}, kProse);
  expect_found("twist", {{parameter::key, "101"}},
               "she_came_with_a_cake_instead.\nand_stayed_for_three_hours");
}

TEST(Crack, ReadsLettersInGroupsOfFive) {
  expect_found("vigenere", {{parameter::key, "harbour"}}, in_fives(kProse));
}

TEST(Crack, FindsTheInversionOfAKnownKey) {
  const std::string text =
      encrypted("jayviru", {{parameter::key, "tiger"}, {jayviru::kInverted, "half"}}, kProse);
  EXPECT_EQ(Cracker("jayviru", {.known = {{parameter::key, "tiger"}}}, {&english()})
                .crack(text)
                .at(0)
                .steps.back()
                .key->options[jayviru::kInverted],
            "half");
}

TEST(Crack, FindsTheInversionOfALongKey) {
  std::string word;
  for (std::mt19937 random(1); word.size() < 50'000;)
    word += static_cast<char>('a' + random() % 26);
  const Key usual = find_cipher("jayviru").key({{parameter::key, word}}, Direction::decode);
  for (const char* count : {"0", "21", "45"}) {
    const std::string text =
        encrypted("jayviru", {{parameter::key, word}, {jayviru::kInverted, count}}, kProse);
    EXPECT_EQ(Cracker("jayviru", {.known = {{parameter::key, word}}}, {&english()})
                  .crack(text)
                  .at(0)
                  .plaintext,
              kProse);
    EXPECT_TRUE(usual.review(usual, text, english(), plain_kernels)) << count;
  }
}

TEST(Crack, FindsTheTwistOfALongLineThatRepeatsItself) {
  const std::vector<std::pair<std::size_t, std::string>> rows{
      {3001, ""}, {20'011, ""}, {37'000, ""}, {20'011, "dear_sir."}};
  for (const auto& [length, start] : rows) {
    std::string plain = start;
    while (plain.size() < length) plain += "we_cross_when_the_tide_turns_tonight.";
    plain.resize(length);
    for (const char* key : {"101", "2999", "1000003"}) {
      const Solution best = Cracker("twist", {}, {&english()})
                                .crack(encrypted("twist", {{parameter::key, key}}, plain))
                                .at(0);
      EXPECT_TRUE(encrypted("twist", best.steps.back().key->options, plain) ==
                  encrypted("twist", {{parameter::key, key}}, plain))
          << length << start << key;
      EXPECT_FALSE(best.is_doubtful());
    }
  }
}

TEST(Crack, FindsTheTwistOfALineThatNearlyRepeatsItself) {
  for (std::mt19937 random(1); const char* key : {"117", "1001", "2999", "77777"}) {
    std::string plain;
    for (int i = 0; i < 100; ++i) {
      plain.append("the_backup_of_the_server_is_")
          .append(std::array{"done._", "late._", "lost._"}[random() % 3]);
    }
    plain += "the_end";
    const Solution best = Cracker("twist", {}, {&english()})
                              .crack(encrypted("twist", {{parameter::key, key}}, plain))
                              .at(0);
    EXPECT_EQ(best.plaintext, plain);
    EXPECT_FALSE(best.is_doubtful());
  }
}

TEST(Crack, DoubtsATwistWithTooManyCandidatesToCompare) {
  // Thousands of keys give plaintexts that differ only in where the letters of "start_" end up.
  std::string plain = "start_";
  while (plain.size() < 70'000) plain += "me_too.";
  plain.resize(70'000);
  const std::string text = encrypted("twist", {{parameter::key, "9973"}}, plain);
  EXPECT_TRUE(Cracker("twist", {}, {&english()}).crack(text).at(0).is_doubtful());
}

TEST(Crack, ACribChoosesAmongKeys) {
  EXPECT_EQ(Cracker("caesar", {.cribs = {Crib("zq")}}, {&english()}).crack("ar").at(0).plaintext,
            "zq");
  EXPECT_TRUE(Cracker("caesar", {.cribs = {Crib("aa")}}, {&english()}).crack("ab").empty());
  EXPECT_EQ(Cracker("vigenere", {.cribs = {Crib("attack a")}}, {&english()})
                .crack("lxfopv ef rnhr")
                .at(0)
                .plaintext,
            "attack at dawn");
}

TEST(Crack, ScoresWithTheGivenModel) {
  Training training(Alphabet("0123456789"));
  std::string counting;
  for (int i = 0; i < 500; ++i) counting += "0123 4567 1248 ";
  training.add(counting);
  const std::string tables = training.tables();
  const LanguageModel digits(Alphabet("0123456789"), tables);

  const std::string plain = counting.substr(0, 90);
  for (const auto& [cipher, key] : {std::pair{"caesar", "7"}, {"vigenere", "31"}}) {
    const KeyOptions options{{parameter::key, key}, {parameter::alphabet, "0123456789"}};
    const Cracker cracker(cipher, {.known = {{parameter::alphabet, options[parameter::alphabet]}}},
                          {&digits});
    const Solution best = cracker.crack(encrypted(cipher, options, plain)).at(0);
    EXPECT_EQ(best.plaintext, plain);
    EXPECT_FALSE(best.is_doubtful());
  }
}

TEST(Crack, TheOrderOfTheTasksMakesNoDifference) {
  const Executor backwards{[](std::size_t count, const Executor::Work& work) {
    while (count > 0) work(--count);
  }};
  const Cracker cracker("auto", {.cribs = {Crib("bees")}, .wanted = 12}, {&english()});
  const auto ranked = [&](const Executor& executor) {
    std::vector<std::tuple<std::string_view, std::string, double>> rows;
    for (const Solution& row :
         cracker.crack(encrypted("rot13", {}, kProse.substr(0, 30)), executor))
      rows.emplace_back(row.steps.back().cipher->name, row.plaintext, row.confidence);
    return rows;
  };
  EXPECT_GT(ranked({}).size(), 3);
  EXPECT_EQ(ranked(backwards), ranked({}));
}

TEST(Crack, AStoppedSearchGivesNoAnswer) {
  std::stop_source stop;
  const auto stop_halfway = [&](std::size_t count, const Executor::Work& work) {
    for (std::size_t i = 0; i < count; ++i) {
      if (i == count / 2) stop.request_stop();
      work(i);
    }
  };
  const std::string text = encrypted("substitution", {{parameter::key, "zebras"}}, kProse);
  EXPECT_THROW(Cracker("auto", {}, {&english()}).crack(text, {stop_halfway, stop.get_token()}),
               Stopped);
}

// An autokey whose primer spans whole periods cancels a repeating key. The lines then repeat each
// other, and the primer is free to turn their ends into any words.
TEST(Crack, DoesNotFitALongPrimerToALogWithOneTemplate) {
  std::string log;
  for (int i = 0; i < 5; ++i) {
    log += fmt::format(
        "{0}May  4 10:00:{1}0 node1 DEBUG dbpool[526{1}]: cfg reload ok pid=526{1} rc={1}",
        i > 0 ? "\n" : "", i);
  }
  for (const char* key : {"uhucvc", "bcogcg", "uvipuj"})
    expect_found("vigenere", {{parameter::key, key}}, log);
}

TEST(Crack, NamesTheOptionThatConflictsWithKnownLetters) {
  const auto failure_for = [](std::string_view names, const KeyOptions& known) {
    return test::failure_of(
        [&] { Cracker(names, {.known = known, .known_letters = {{"W", "t"}}}, {&english()}); });
  };
  EXPECT_THAT(failure_for("auto", {{parameter::advance, "all"}}),
              testing::EndsWith("cannot be used with --advance"));
  EXPECT_THAT(failure_for("caesar,base64", {}), testing::EndsWith("not to caesar,base64"));
}

TEST(Crack, TriesTheExhaustiveSearchesOnALineBeforeItsLayers) {
  const std::array models{&english()};
  const SearchPlan plan("auto", {.per_line = true}, models, best_kernels());
  const auto layers = std::ranges::find(plan.edges(), nullptr, &Edge::solver);
  ASSERT_NE(layers, plan.edges().end());
  for (const std::string_view name : {"caesar", "affine", "affine53", "twist"}) {
    EXPECT_TRUE(std::any_of(plan.edges().begin(), layers, [&](const Edge& edge) {
      return edge.solver->context.cipher->name == name && !edge.solver->is_identity;
    })) << name;
  }
}

TEST(Crack, DoubtsWhatIsNotEnglish) {
  const Cracker cracker("auto", {}, {&english()});
  for (const char* text :
       {"", "12 + 34", "abc", "aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa"}) {
    EXPECT_TRUE(cracker.crack(text).at(0).is_doubtful()) << text;
  }
  const Cracker quick("auto", {.per_line = true}, {&english()});
  std::mt19937 random(1);
  for (std::size_t length = 40; length < 300; length += 20) {
    std::string noise(length, ' ');
    std::ranges::generate(noise, [&] { return static_cast<char>('a' + random() % 26); });
    // Most lengths skip the stochastic searches, which together take seconds under a sanitizer.
    EXPECT_TRUE((length % 120 == 0 ? cracker : quick).crack(noise).at(0).is_doubtful()) << noise;
  }
}

}  // namespace
}  // namespace untwist
