// Tests that `encode` reports a combining accent that composes with an enciphered letter. In the
// alphabet a, n and ñ, a shift of 1 turns a into n, which a following tilde makes ñ.

#include "core/ciphers/transforms/transposition.hpp"
#include "tests/stages/expect.hpp"

namespace untwist::test {
namespace {

const KeyOptions kShiftOfOne{{parameter::key, "1"}, {parameter::alphabet, "anñ"}};
const CipherOptions kEncodeShift{"caesar", kShiftOfOne, Direction::encode};
const std::string kComposes = "the enciphered letter 'n' is followed by a combining accent";

CipherOptions encoding(const StepOptions& outer, const StepOptions& inner) {
  return {
      .cipher = outer.cipher, .key = outer.key, .direction = Direction::encode, .then = {inner}};
}

[[maybe_unused]] const bool kAccentsAdded = scenarios(
    "Accents",
    {
        {"AreReportedWhereverTheyCompose", kEncodeShift, times(1100, "a\n") + "a\u0303\nn\n",
         times(1100, "n\n") + "n\u0303\nñ\n", 1, "1101: " + kComposes},
        {"ButNotIfTheyStayApart", kEncodeShift, "ñ\u0303 n\u0303\n", "a\u0303 a\n"},
        {"NorOnDecode", {"caesar", kShiftOfOne}, "ñ\u0303\n", "n\u0303\n"},
        {"NorUnderExact",
         {.cipher = "caesar", .key = kShiftOfOne, .direction = Direction::encode, .exact = true},
         "a\u0303\n",
         "n\u0303\n"},
        {"InAField", with(kEncodeShift, {.field = "2-"}), "a a\r\na a\u0303\r\n",
         "a n\r\na n\u0303\r\n", 1, "2: " + kComposes},
        {"InATransposition",
         {"reverse",
          {{parameter::alphabet, "anñ"}, {parameter::move, "letters"}, {parameter::unit, "file"}},
          Direction::encode},
         "n\na\u0303\n",
         "a\nn\u0303\n",
         1,
         "2: " + kComposes},
        {"BelowAnotherStep", encoding({"hex"}, {"caesar", kShiftOfOne}), "a\na\u0303\n",
         "6e\n6ecc83\n", 1, "2: step 2 .caesar.: " + kComposes},
        {"AboveAnotherStep", encoding({"caesar", kShiftOfOne}, {"rot13"}), "a\u0303\n", "a\n", 1,
         "1: step 1 .caesar.: " + kComposes},
        {"InAStream", encoding({"hex", {{parameter::unit, "file"}}}, {"caesar", kShiftOfOne}),
         "a\na\u0303\n", "6e0a", 1, "1: step 2 .caesar.: " + kComposes},
    });

TEST(Accents, AreReportedUnderRandomKeys) {
  const Outcome outcome = run(CipherOptions{.cipher = "caesar",
                                            .key = {{parameter::alphabet, "anñ"}},
                                            .direction = Direction::encode,
                                            .random_keys = {.wanted = true}},
                              "a\u0303 ñ\u0303\n");
  EXPECT_EQ(outcome.status, 1);
  EXPECT_THAT(outcome.diagnostics, testing::StartsWith("1: " + kComposes));
}

}  // namespace
}  // namespace untwist::test
