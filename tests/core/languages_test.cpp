// Tests the built-in language models.

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "core/crack/cracker.hpp"
#include "core/embedded.hpp"
#include "core/error.hpp"
#include "core/language/built_in.hpp"
#include "core/language/model_file.hpp"
#include "tests/core/puzzles.hpp"

namespace untwist {
namespace {

struct Sample {
  std::string code;
  std::string text;
};

const std::vector<Sample> kSamples{
    {"en", kStory},
    {"de",
     "Als der Lastwagen vor dem Markt stehen blieb, fragte der Fahrer, ob ihm jemand helfen "
     "könne.\n"
     "Die halbe Straße kam heraus, um gute Ratschläge zu geben, und der Bäcker war überzeugt,\n"
     "dass es an der Achse liegen müsse. Später verkauften die Kinder die Orangen im Schatten."},
    {"fr",
     "Quand le camion est tombé en panne devant le marché, le chauffeur a demandé de l'aide.\n"
     "La moitié de la rue est sortie pour donner des conseils, et le boulanger était sûr que\n"
     "cela venait du moteur. Plus tard, les enfants vendaient déjà les oranges à l'ombre."},
    {"es",
     "Cuando el camión se averió delante del mercado, el conductor preguntó si alguien podía\n"
     "ayudarle. Media calle salió a dar consejos, y el panadero estaba seguro de que era el "
     "motor.\n"
     "Más tarde, los niños vendían las naranjas a la sombra de los árboles de la plaza."},
    {"it",
     "Quando il camion si fermò davanti al mercato, l'autista chiese se qualcuno poteva aiutarlo.\n"
     "Mezza strada uscì per dare consigli, e il fornaio era sicuro che fosse colpa del motore.\n"
     "Più tardi i bambini vendevano già le arance all'ombra degli alberi della piazza."},
    {"ru",
     "Когда грузовик сломался возле рынка, водитель спросил, не может ли кто-нибудь ему помочь.\n"
     "Половина улицы вышла давать советы, и пекарь был уверен, что всё дело в моторе.\n"
     "Позже дети уже продавали апельсины в тени большого дерева на площади."},
};

TEST(Languages, AreWholeFiles) {
  std::size_t size = 0;
  for (const embedded::Model& model : embedded::models()) {
    EXPECT_NO_THROW(checked_model(model.file, {})) << model.code;
    size += model.file.size();
  }
  EXPECT_LT(size, 32'000'000U);
}

TEST(Languages, EachModelScoresItsOwnLanguageBest) {
  for (const auto& [code, text] : kSamples) {
    const LanguageModel& own = built_in_model(code);
    const Score score = score_text(own, text);
    EXPECT_GT(score.saved(), 1.2 * static_cast<double>(score.letters)) << code;
    EXPECT_LT(score_text(own, text, Depth::exact).bits, score.bits) << code;
    for (const LanguageModel* other : built_in_models())
      EXPECT_TRUE(other == &own || score_text(*other, text).bits > score.bits + 50) << code;
  }
}

Solution in_any_language(std::string_view text, const SearchOptions& options = {},
                         std::string_view names = "auto") {
  return Cracker(names, options, built_in_models()).crack(text).at(0);
}

void expect_found(const Solution& best, std::string_view code, std::string_view plain) {
  EXPECT_EQ(best.plaintext, plain);
  EXPECT_EQ(best.model->name().code, code);
  EXPECT_FALSE(best.is_doubtful()) << code << ": " << best.warning.text;
}

TEST(Languages, AreThoseThatTheOptionLists) {
  std::string codes;
  for (const LanguageModel* model : built_in_models()) codes += '|' + model->name().code;
  EXPECT_EQ(codes.substr(1), parameter::lang.value);
}

TEST(Languages, AreFoundWithTheKey) {
  for (const auto& [code, text] : kSamples) {
    const Solution best = in_any_language(
        encrypted("vigenere", {{parameter::key, "3,17,8"}, {parameter::lang, code}}, text));
    expect_found(best, code, text);
    EXPECT_EQ(best.steps.back().key->options[parameter::key], code == "ru" ? "грз" : "dri");
    EXPECT_EQ(best.steps.back().key->options[parameter::lang].has_value(), code == "ru");
  }
}

TEST(Languages, AreReadWithoutAccentsOrWithThemApart) {
  for (const auto& [code, text] :
       std::vector<Sample>{{"de", "DERBAECKERWARUEBERZEUGTDASSESANDERACHSELIEGENMUESSE"},
                           {"fr", "le boulanger etait sur que la moitie du marche etait deja la"},
                           {"fr",
                            "le cafe\u0301 e\u0301tait de\u0301ja\u0300 ferme\u0301 quand nous "
                            "sommes arrive\u0301s"}})
    expect_found(
        in_any_language(encrypted("caesar", {{parameter::key, "11"}}, text), {}, "caesar,affine"),
        code, text);
}

TEST(Languages, AreFoundUnderLayersAndByExpensiveSearches) {
  for (const Sample& sample : {kSamples[2], kSamples[5]}) {
    const auto& [code, text] = sample;
    const std::string shifted =
        encrypted("caesar", {{parameter::key, "5"}, {parameter::lang, code}}, text);
    for (const std::string& puzzle :
         {encrypted("hex", {{parameter::unit, "file"}}, shifted), encrypted("reverse", {}, shifted),
          encrypted("railfence", {{parameter::key, "4"}}, text)})
      expect_found(in_any_language(puzzle, {}, "caesar,hex,reverse,railfence"), code, text);
    const KeyOptions key{{parameter::key, code == "ru" ? "шифровка" : "clave"},
                         {parameter::lang, code}};
    expect_found(in_any_language(encrypted("substitution", key, text), {}, "substitution"), code,
                 text);
  }
}

TEST(Languages, MayShiftOverTheirWholeAlphabet) {
  const std::string plain =
      "No es bueno tener tantas llaves en una misma mano cuando nadie conoce las puertas.";
  const KeyOptions key{{parameter::key, "1"}, {parameter::alphabet, "abcdefghijklmnñopqrstuvwxyz"}};
  expect_found(in_any_language(encrypted("caesar", key, plain), {}, "caesar"), "es", plain);
}

TEST(Languages, OneThatIsNamedIsTheOnlyOne) {
  const std::string text = encrypted("caesar", {{parameter::key, "5"}}, kSamples[4].text);
  EXPECT_TRUE(Cracker("caesar", {}, {&built_in_model("de")}).crack(text).at(0).is_doubtful());
}

TEST(Languages, PlaintextInOneAlphabetIsNotEvidenceForAnother) {
  const std::string russian = "Позже дети уже продавали апельсины в тени";
  const std::string plain =
      "The driver wrote \"" + russian + "\" on the wall, and then he went home to bed";
  const std::string text =
      encrypted("caesar", {{parameter::key, "7"}, {parameter::lang, "ru"}}, plain);
  expect_found(in_any_language(text, {}, "caesar"), "ru", plain);
  expect_found(in_any_language(encrypted("caesar", {{parameter::key, "3"}}, plain), {}, "caesar"),
               "en", plain);
  const Solution both =
      in_any_language(encrypted("caesar", {{parameter::key, "3"}}, text), {}, "caesar");
  EXPECT_TRUE(both.is_doubtful());
  EXPECT_THAT(both.warning.text, testing::HasSubstr("another alphabet"));
}

TEST(Languages, PunctuationAfterForeignLettersIsNotMadeIntoWords) {
  const std::string russian =
      "да, нет. там; тут, она. он, мы! вы, ты. где, кто? что, как. так, вот.";
  EXPECT_EQ(in_any_language(russian, {}, "auto").plaintext, russian);
}

TEST(Languages, AnUnknownAlphabetIsLeftAsItIs) {
  const std::string greek = "Καλημέρα κόσμε, τι κάνεις σήμερα το πρωί;";
  const Solution best = in_any_language(greek);
  EXPECT_EQ(best.plaintext, greek);
  EXPECT_TRUE(best.is_doubtful());
}

TEST(Languages, ACribMayBeInAnyOfThem) {
  const std::string text =
      encrypted("vigenere", {{parameter::key, "ключ"}, {parameter::lang, "ru"}}, "Встреча завтра");
  EXPECT_EQ(in_any_language(text, {.cribs = {Crib("ВСТРЕЧА")}}, "vigenere").plaintext,
            "Встреча завтра");
  for (const std::string plain : {"déjà vu xyzzy", "de\u0301ja\u0300 vu xyzzy", "deja vu xyzzy"}) {
    const std::string french = encrypted("vigenere", {{parameter::key, "qwk"}}, plain);
    EXPECT_EQ(in_any_language(french, {.cribs = {Crib("déja vu xyz")}}, "vigenere").plaintext,
              plain);
  }
}

TEST(Languages, AHugeAlphabetIsNotSearched) {
  std::string symbols;
  for (char32_t code = U'一'; code < U'一' + 97; ++code) symbols += unicode::utf8(code);
  EXPECT_THROW(Cracker("vigenere", {.known = {{parameter::alphabet, symbols}}}, {&english()}),
               Failure);
  symbols.resize(symbols.size() - 3);
  EXPECT_TRUE(Cracker("vigenere,substitution",
                      {.known = {{parameter::alphabet, symbols}}, .max_key_length = 2},
                      {&english()})
                  .crack(symbols.substr(240))
                  .at(0)
                  .is_doubtful());
}

}  // namespace
}  // namespace untwist
