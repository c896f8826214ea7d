// Tests the public API on columns, which may have nulls.

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <untwist/untwist.hpp>

namespace untwist {
namespace {

using Rows = std::vector<std::optional<std::string>>;
using std::nullopt;

struct StoredRows final : TextColumn {
  explicit StoredRows(Rows given) : stored(std::move(given)) {}

  std::size_t size() const override { return stored.size(); }
  void read(std::size_t first, std::span<NullableText> rows, std::string&) const override {
    std::ranges::copy(std::span(stored).subspan(first, rows.size()), rows.begin());
  }

  Rows stored;
};

struct CollectedRows final : ColumnWriter {
  void start(std::size_t count) override { parts.resize(count); }
  void append(std::size_t part, std::span<const NullableText> results) override {
    parts[part].insert(parts[part].end(), results.begin(), results.end());
  }

  std::vector<Rows> parts;
};

Rows decoded_rows(Rows texts, const Options& options, const ColumnOptions& column_options = {}) {
  CollectedRows collected;
  decode_column(StoredRows(std::move(texts)), collected, options, column_options);
  Rows all;
  for (const Rows& part : collected.parts) all.insert(all.end(), part.begin(), part.end());
  return all;
}

TEST(Api, ANullTextOrKeyGivesANull) {
  const StoredRows keys({"1", "not a key", nullopt, "2", "1"});
  EXPECT_EQ(decoded_rows({"b", nullopt, "b", "c\nd", ""}, {"caesar"}, {.keys = &keys}),
            Rows({"a", nullopt, nullopt, "a\nb", ""}));
}

TEST(Api, TheFirstBadRowOfAColumnIsThrownUnlessBadRowsAreNull) {
  Rows texts(30'000, "61");
  Rows expected(texts.size(), "a");
  texts[20'000] = "ff";
  texts[29'999] = "6x";
  expected[20'000] = expected[29'999] = nullopt;
  const Options options{.cipher = "hex", .threads = 3};
  const auto is_row = [](std::size_t row) {
    return testing::Throws<BadItem>(testing::Property(&BadItem::item, row));
  };
  EXPECT_THAT([&] { decoded_rows(texts, options); }, is_row(29'999));
  EXPECT_THAT([&] { decoded_rows(texts, options, {.requires_utf8 = true}); }, is_row(20'000));
  EXPECT_EQ(decoded_rows(texts, options, {.requires_utf8 = true, .bad_rows_are_null = true}),
            expected);
}

TEST(Api, AdjacentTextsStayApart) {
  const std::string_view bytes = "nén\r\nn\uFEFFnn";
  const std::vector texts{bytes.substr(0, 1), bytes.substr(1, 3), bytes.substr(4, 3),
                          bytes.substr(7, 4), bytes.substr(11)};
  EXPECT_THAT(decode_each(texts, {"rot13"}).texts,
              testing::ElementsAre("a", "éa", "\r\na", "\uFEFFa", "a"));
}

}  // namespace
}  // namespace untwist
