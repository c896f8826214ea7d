// Tests which sample of the input the key search receives, and that the lines buffered for the
// sample are not lost.

#include "stages/crack/sampling.hpp"

#include "stages/decode/copying_decoder.hpp"
#include "stages/split/line_assembler.hpp"
#include "tests/stages/expect.hpp"

namespace untwist::test {
namespace {

/// Takes samples of 10 bytes, and then decodes with a key that alternates shifts of 0 and 1.
void expect_sample(const std::string& input, const std::vector<std::string>& samples,
                   const std::string& output, int status = 0, const JobOptions& job = {}) {
  for (const Strategy& strategy : strategies()) {
    std::vector<std::string> seen;
    const auto make = [&](const Executor& executor) {
      return sampling({10}, [&](std::string_view sample, SampleStage) {
        seen.emplace_back(sample);
        return choose_decoder({"vigenere", {{parameter::key, "ab"}}}, *strategy.kernels)
            .make(executor);
      });
    };
    const Outcome outcome = run(DecoderFactory{make}, input, strategy, job);
    ASSERT_EQ(seen, samples) << "chunks of " << strategy.chunk_size;
    ASSERT_EQ(outcome.output, output) << "chunks of " << strategy.chunk_size;
    ASSERT_EQ(outcome.status, status);
  }
}

TEST(Sampling, TakesTheWholeLinesThatFit) {
  expect_sample(times(200, "bbb\n"), {"bbb\nbbb"}, times(100, "bab\naba\n"));
}

TEST(Sampling, TakesALongLineIfTheOthersAreTooFew) {
  expect_sample("bb\nbbbbbbbbbbbb\nb\n", {"bb\nbbbbbbbbbbbb"}, "ba\nbabababababa\nb\n");
}

TEST(Sampling, HasItsCountOfLinesHoweverLongTheyAre) {
  std::string seen;
  const auto choose = [&](std::string_view sample, SampleStage) {
    seen = sample;
    return std::make_unique<CopyingDecoder>();
  };
  const std::string line = std::string(50, 'b') + "\n\n";
  run(DecoderFactory{[&](const Executor&) { return sampling({10, 3}, choose); }}, times(9, line),
      {});
  EXPECT_EQ(seen + "\n\n", times(3, line));
}

TEST(Sampling, IsWidenedOnlyIfTheFirstIsDeclined) {
  using Samples = std::vector<std::string>;
  for (const bool declines : {false, true}) {
    for (const Strategy& strategy : strategies()) {
      Samples seen;
      const auto choose = [&](std::string_view sample, SampleStage stage) {
        seen.emplace_back(sample);
        return declines && stage == SampleStage::first ? nullptr
                                                       : std::make_unique<CopyingDecoder>();
      };
      const auto make = [&](const Executor&) {
        return sampling({.bytes = 10, .widened = 18}, choose);
      };
      const std::string input = times(50, "bbb\n");
      ASSERT_EQ(run(DecoderFactory{make}, input, strategy).output, input);
      ASSERT_EQ(seen, (declines ? Samples{"bbb\nbbb", "bbb\nbbb\nbbb\nbbb"} : Samples{"bbb\nbbb"}));
    }
  }
}

TEST(Sampling, NeverCutsALine) {
  std::size_t seen = 0;
  const auto choose = [&](std::string_view sample, SampleStage) {
    seen = sample.size();
    return std::make_unique<CopyingDecoder>();
  };
  run(DecoderFactory{[&](const Executor&) { return sampling({10}, choose); }},
      std::string(3'000'000, 'b'), {});
  EXPECT_EQ(seen, 3'000'000);
}

TEST(Sampling, ByteOrderMarksAndLineEndingsDoNotCount) {
  expect_sample(
      "\xEF\xBB\xBF"
      "bbbb\rbbbb\r\nb",
      {"bbbb\nbbbb"}, "baba\nbaba\nb\n");
}

TEST(Sampling, AShortInputIsAllSample) { expect_sample("bb\n\nb", {"bb\n\nb"}, "ba\n\nb\n"); }

TEST(Sampling, AnEmptyInputNeedsNone) { expect_sample("", {}, ""); }

TEST(Sampling, LinesBeforeAFaultComeOut) {
  expect_sample("bb\nbbbbbb\n", {"bb"}, "ba\n", 2, {.text = {.max_line = 5}});
}

TEST(Sampling, DoesNotWaitForALineThatCannotFit) {
  LineAssembler assembler(
      sampling({10},
               [](std::string_view, SampleStage) { return std::make_unique<CopyingDecoder>(); }),
      LineForm::normalized, {}, AfterContestInput::check, plain_kernels);
  const Formatter formatter(Layout::plain, "");
  const auto output_for = [&](std::string_view block) {
    Chunk chunk;
    chunk.results.start({}, formatter, block.size());
    chunk.block.append(block);
    assembler.find_lines(chunk);
    assembler.assemble(chunk);
    return std::string(chunk.results.output.view());
  };
  EXPECT_EQ(output_for("ab\ncd\nefg"), "");
  EXPECT_EQ(output_for("h"), "ab\ncd\n");
}

}  // namespace
}  // namespace untwist::test
