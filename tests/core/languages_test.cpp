// The built-in languages.

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "core/embedded.hpp"
#include "core/language/built_in.hpp"
#include "core/language/model_file.hpp"
#include "core/search/cracker.hpp"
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
  EXPECT_LT(size, 16'000'000U);
}

TEST(Languages, EachReadsItsOwnBest) {
  for (const auto& [code, text] : kSamples) {
    const LanguageModel& own = built_in_model(code);
    const Reading reading = read(own, text);
    EXPECT_GT(reading.saved(), 1.2 * static_cast<double>(reading.letters)) << code;
    EXPECT_LT(read(own, text, Depth::long_grams).bits, reading.bits) << code;
    for (const LanguageModel* other : built_in_models())
      EXPECT_TRUE(other == &own || read(*other, text).bits > reading.bits + 50) << code;
  }
}

}  // namespace
}  // namespace untwist
