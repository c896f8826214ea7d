#include "core/recipe/chain.hpp"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "core/recipe/line_mapper.hpp"
#include "core/recipe/registry.hpp"

namespace untwist {
namespace {

Step decoding(std::string_view name, const KeyOptions& options = {}) {
  const Cipher& cipher = find_cipher(name);
  return {&cipher, std::make_shared<const Key>(cipher.key(options, Direction::decode))};
}

TEST(Chain, DecodesFromTheOutsideIn) {
  const Key key =
      chained({decoding("hex"), decoding("reverse"), decoding("caesar", {{parameter::key, "1"}})});
  EXPECT_EQ(map_lines(*key.transform, "646362\n7a79"), "abc\nxy");
  EXPECT_EQ(key.spelling[parameter::key], "1");
}

TEST(Chain, TakesTheLinesWithinACodeOneByOne) {
  // That is ab, CRLF, cd.
  EXPECT_EQ(map_lines(*chained({decoding("hex"), decoding("reverse")}).transform, "61620d0a6364"),
            "ba\ndc");
}

TEST(Chain, LetsTheLastKeyRunOn) {
  const Key key = chained({decoding("hex"), decoding("vigenere", {{parameter::key, "ab"}})});
  EXPECT_TRUE(key.transform->is_stateful());
  EXPECT_EQ(map_lines(*key.transform, "626262\n626262"), "bab\naba");
}

TEST(Chain, NeedsAMessageThatHoldsThoseOfAllItsSteps) {
  const Step lines = decoding("hex");
  const Step paragraphs = decoding("hex", {{parameter::unit, "paragraph"}});
  EXPECT_EQ(chained({lines, lines}).unit, Unit::line);
  EXPECT_EQ(chained({paragraphs, lines}).unit, Unit::paragraph);
  EXPECT_EQ(chained({lines, paragraphs}).unit, Unit::file);
}

TEST(Chain, NamesTheStepThatFindsAMessageBad) {
  const Key key = chained({decoding("hex"), decoding("morse"), decoding("rot13")});
  EXPECT_EQ(map_lines(*key.transform, "2e2d"), "N");
  for (const auto& [text, cause] : {std::pair{"2e2g", "as hex, "}, {"2e78", "as morse, "}}) {
    EXPECT_EQ(map_lines(*key.transform, text), std::nullopt);
    EXPECT_THAT(key.transform->why_bad({text}), testing::StartsWith(cause));
  }
}

}  // namespace
}  // namespace untwist
