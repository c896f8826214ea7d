// Helpers that check one expected outcome under every strategy.
#pragma once

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "tests/failure.hpp"
#include "tests/support.hpp"

namespace untwist::test {

/// `diagnostics` is a regular expression that is matched against all the diagnostics together. If
/// it is empty, there must be none.
inline void expect(const CipherOptions& cipher, const std::string& input, const std::string& output,
                   int status = 0, const std::string& diagnostics = "",
                   const JobOptions& job = {}) {
  SCOPED_TRACE(cipher.cipher + " on " + testing::PrintToString(input.substr(0, 80)));
  const Outcome plain = run(cipher, input, {}, job);
  EXPECT_EQ(plain.output, output);
  EXPECT_EQ(plain.status, status);
  EXPECT_THAT(plain.diagnostics,
              testing::MatchesRegex(diagnostics.empty() ? "" : diagnostics + "[^\n]*\n"));
  for (const Strategy& strategy : strategies()) {
    ASSERT_EQ(run(cipher, input, strategy, job), plain)
        << strategy.kernels->name << ", chunks of " << strategy.chunk_size << ", reads of "
        << strategy.read_size;
  }
}

/// A named test case that holds the arguments of `expect`.
struct Scenario {
  std::string name;
  CipherOptions cipher;
  std::string input;
  std::string output;
  int status = 0;
  std::string diagnostics{};
  JobOptions job{};
};

/// Registers a test for each row. The tests get their own suite, because a shared-library build of
/// GoogleTest refuses to mix them with tests defined by `TEST`.
inline bool scenarios(const std::string& suite, const std::vector<Scenario>& rows) {
  struct Row : testing::Test {
    explicit Row(Scenario scenario) : row(std::move(scenario)) {}
    void TestBody() override {
      expect(row.cipher, row.input, row.output, row.status, row.diagnostics, row.job);
    }
    Scenario row;
  };
  for (const Scenario& row : rows) {
    testing::RegisterTest((suite + "Table").c_str(), row.name.c_str(), nullptr, nullptr, __FILE__,
                          __LINE__, [row]() -> testing::Test* { return new Row(row); });
  }
  return true;
}

inline void expect_refusal(const CipherOptions& options, const std::string& words) {
  EXPECT_THAT(failure_of([&] { choose_decoder(options, plain_kernels); }),
              testing::HasSubstr(words));
}

inline CipherOptions with(CipherOptions cipher, FieldOptions fields,
                          std::optional<std::string> key_field = {}) {
  cipher.key[parameter::key_field] = std::move(key_field);
  cipher.fields = std::move(fields);
  return cipher;
}

inline std::string times(int count, std::string_view text) {
  std::string all;
  for (int i = 0; i < count; ++i) all += text;
  return all;
}

}  // namespace untwist::test
