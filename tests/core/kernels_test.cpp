// Compares every vector kernel with the scalar one, over many lengths and misalignments. The
// buffers end at guard pages.

#include "core/kernels/kernels.hpp"

#include <gtest/gtest.h>
#include <sys/mman.h>

#include <algorithm>
#include <array>
#include <numeric>
#include <random>
#include <string>
#include <tuple>
#include <vector>

#include "core/ciphers/affine53.hpp"
#include "core/ciphers/twist.hpp"
#include "core/kernels/character_bitmap.hpp"

namespace untwist {
namespace {

/// A buffer that is followed by a guard page, so that an overrun causes a fault.
class Guarded {
 public:
  Guarded() { mprotect(pages_ + kSize, kSize, PROT_NONE); }
  Guarded(const Guarded&) = delete;
  Guarded& operator=(const Guarded&) = delete;
  ~Guarded() { munmap(pages_, 2 * kSize); }

  /// Returns a pointer that leaves `size` + `kPadding` + `slack` bytes before the guard page.
  char* room(std::size_t size, std::size_t slack) {
    return pages_ + kSize - kPadding - slack - size;
  }

 private:
  static constexpr std::size_t kSize = 1 << 16;
  char* pages_ = static_cast<char*>(
      mmap(nullptr, 2 * kSize, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0));
};

std::string all_bytes(int end) {
  std::string bytes;
  for (int byte = 0; byte < end; ++byte) bytes += static_cast<char>(byte);
  return bytes;
}

constexpr std::array kDirections{Direction::decode, Direction::encode};

/// Returns one character per message ('-' if it is bad, '+' if it is good), followed by the output.
std::string twisted(const Kernels& kernels, Direction direction, std::vector<Message> messages,
                    char* out) {
  const char* end = kernels.twist(direction, messages, out);
  std::string marks;
  for (const Message& message : messages) marks += message.result_size == Message::kBad ? '-' : '+';
  return marks.append(out, end - out);
}

class KernelsTest : public testing::TestWithParam<const Kernels*> {
 protected:
  /// Calls `check(text, out)` with random texts of `symbols`. Their padding is random bytes.
  template <typename Check>
  void for_each_text(std::string_view symbols, Check check) {
    for (std::size_t length = 0; length < 40000; length += length < 270 ? 1 : length) {
      for (const std::size_t slack : {0, 17, 63}) {
        char* text = input_.room(length, slack);
        std::generate_n(text, length + kPadding, [&] { return static_cast<char>(random_()); });
        std::generate_n(text, length, [&] { return symbols[random_() % symbols.size()]; });
        check(std::string_view(text, length), output_.room(length, slack / 2));
        ASSERT_FALSE(HasFailure()) << "length " << length << ", slack " << slack;
      }
    }
  }

  void check_periodic(const Periodic& key, bool ascii) {
    for_each_text(all_bytes(ascii ? 128 : 256), [&](std::string_view text, char* out) {
      const std::size_t position = random_() % key.period;
      // Split the text into two messages. The output has room for only one extra LF, so one byte is
      // dropped at the split to make room for the second.
      const std::size_t cut = random_() % (text.size() + 1);
      std::vector<Message> messages{{text.substr(0, cut)}};
      if (cut < text.size()) messages.push_back({text.substr(cut + 1)});
      std::string expected(text.size() + 1, '\0');
      EXPECT_EQ(kernels().apply_periodic(key, messages, position, ascii, out),
                plain_kernels.apply_periodic(key, messages, position, ascii, expected.data()));
      EXPECT_EQ(std::string_view(out, expected.size()), expected);
      EXPECT_EQ(kernels().count_moves(key, text), plain_kernels.count_moves(key, text));
    });
  }

  void check_twist(const std::vector<Message>& messages, char* out) {
    std::size_t size = 0;
    for (const Message& message : messages) size += message.text.size() + 1;
    std::string room(size, '\0');
    for (const Direction direction : kDirections) {
      ASSERT_TRUE(twisted(kernels(), direction, messages, out) ==
                  twisted(plain_kernels, direction, messages, room.data()))
          << "key " << messages[0].key << ", direction " << static_cast<int>(direction);
    }
  }

  std::string twist_message(std::size_t length) {
    std::string text(length + kPadding, '?');
    std::generate_n(text.begin(), length, [&] { return twist::kSymbols[random() % 28]; });
    return text;
  }

  static const Kernels& kernels() { return *GetParam(); }
  std::uint64_t random() { return random_(); }

 private:
  std::mt19937_64 random_{1};
  Guarded input_;
  Guarded output_;
};

TEST_P(KernelsTest, Scan) {
  const std::string sparse = std::string(400, 'a') + "\n\r\xC3";
  for (const std::string& symbols :
       {std::string("\n"), std::string("abcdefg\n"), sparse, all_bytes(256)}) {
    for_each_text(symbols, [&](std::string_view text, char* /*out*/) {
      std::vector<const char*> starts(text.size() + kPadding);
      std::vector<const char*> expected_starts = starts;
      const LineSummary got = kernels().find_line_ends(text, starts.data());
      const LineSummary expected = plain_kernels.find_line_ends(text, expected_starts.data());
      starts.resize(got.line_ends);
      expected_starts.resize(expected.line_ends);
      EXPECT_TRUE(starts == expected_starts);
      EXPECT_EQ(got.has_cr, expected.has_cr);
      EXPECT_EQ(got.ascii, expected.ascii);

      const auto line_feeds = static_cast<std::size_t>(std::ranges::count(text, '\n'));
      EXPECT_EQ(kernels().count_lines(text),
                (LineSummary{line_feeds, expected.has_cr, expected.ascii}));
    });
  }
}

TEST_P(KernelsTest, CompressAndExpand) {
  const AsciiSet letters(is_letter);
  for (const std::string& symbols : {std::string("ab"), std::string("abcd "), all_bytes(256)}) {
    for_each_text(symbols, [&](std::string_view text, char* out) {
      std::string expected(text.size() + kPadding, '?');
      const std::size_t count = plain_kernels.compress(letters, text, expected.data());
      ASSERT_EQ(std::string_view(out, kernels().compress(letters, text, out)),
                expected.substr(0, count));

      std::reverse(expected.data(), expected.data() + count);
      std::string replaced(text.data(), text.size() + kPadding);
      std::ranges::copy(replaced, out);
      kernels().expand(letters, expected.data(), {out, text.size()});
      plain_kernels.expand(letters, expected.data(), {replaced.data(), text.size()});
      EXPECT_EQ(std::string_view(out, replaced.size()), replaced);
    });
  }
}

constexpr std::array kDigitTables{
    DigitTable{"0123456789abcdef", "0123456789ABCDEF"},
    DigitTable{"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/",
               "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_"}};

TEST_P(KernelsTest, PackDigits) {
  for (const DigitTable& table : kDigitTables) {
    std::string digits = all_bytes(256);
    std::erase_if(digits, [&](char c) { return !table.set.contains(c); });
    std::string mostly_digits = all_bytes(256) + std::string(200, '\n') + std::string(200, '=');
    while (mostly_digits.size() < 50'000) mostly_digits += digits;
    for (const std::string& symbols : {digits, mostly_digits}) {
      for_each_text(symbols, [&](std::string_view text, char* out) {
        const auto pack = [&](const Kernels& with) {
          std::string_view rest = text;
          std::string got(out, with.pack_groups(table, rest, out));
          std::array<Message, 2> messages{
              {{text.substr(0, text.size() / 8 * 4)}, {text.substr(text.size() / 2)}}};
          std::span<Message> left = messages;
          got.append(out, with.pack_messages(table, left, out));
          return std::tuple(got, rest.size(), left.size(), messages[0].result_size,
                            messages[1].result_size);
        };
        EXPECT_EQ(pack(kernels()), pack(plain_kernels));
      });
    }
  }
}

TEST_P(KernelsTest, UnpackDigits) {
  for (const DigitTable& table : kDigitTables) {
    for_each_text(all_bytes(256), [&](std::string_view text, char* out) {
      // The digits have to fit into the room of the whole text.
      const std::string_view bytes =
          text.substr(text.size() - text.size() * table.bits / 8 / 7 * 6);
      const std::string_view groups =
          bytes.substr(bytes.size() % (table.group_digits() * table.bits / 8));
      const std::string expected(out, plain_kernels.unpack_groups(table, groups, out));
      EXPECT_EQ(std::string(out, kernels().unpack_groups(table, groups, out)), expected);

      Buffer lines;
      for (std::size_t at = 0; at < expected.size(); at += 76)
        lines.append(expected.substr(at, 76) + '\n');
      std::string_view rest = lines.view();
      EXPECT_EQ(std::string(out, kernels().pack_groups(table, rest, out)), groups);

      Message message{bytes.substr(std::min(bytes.size(), text.size() % 3))};
      const std::string padded(out, plain_kernels.unpack_messages(table, {&message, 1}, out));
      EXPECT_EQ(std::string(out, kernels().unpack_messages(table, {&message, 1}, out)), padded);
      lines.resize(0);
      lines.append(padded);
      Message encoded{lines.view().substr(0, message.result_size)};
      std::span<Message> left(&encoded, 1);
      EXPECT_EQ(std::string(out, kernels().pack_messages(table, left, out)),
                std::string(message.text) + '\n');
    });
  }
}

TEST_P(KernelsTest, MarkOutside) {
  const AsciiSet letters(is_letter);
  for_each_text(all_bytes(256), [&](std::string_view text, char* /*out*/) {
    CharacterBitmap others(kernels());
    others.cover_outside(letters, text);
    for (const char& c : text) ASSERT_EQ((others.window(&c) & 1) == 0, is_letter(c));
  });
}

TEST_P(KernelsTest, Xor) {
  const std::string key(40'000, '\x5A');
  for_each_text(all_bytes(256), [&](std::string_view text, char* out) {
    std::string expected(text);
    for (char& byte : expected) byte ^= 0x5A;
    kernels().xor_with(key.data(), text, out);
    EXPECT_EQ(std::string_view(out, text.size()), expected);
  });
}

TEST_P(KernelsTest, Sets) {
  const AsciiSet most([](char c) { return c != 'x'; });
  const AsciiSet some([](char c) { return c % 3 == 0; });
  for (const char c : all_bytes(256)) {
    const bool ascii = static_cast<std::uint8_t>(c) < 0x80;
    EXPECT_EQ(some.contains(c), ascii && c % 3 == 0);
  }
  for (const std::string& symbols : {std::string("ab"), all_bytes(128), all_bytes(256)}) {
    for_each_text(symbols, [&](std::string_view text, char* /*out*/) {
      for (const AsciiSet& set : {most, some}) {
        EXPECT_EQ(kernels().span(set, text), plain_kernels.span(set, text));
        EXPECT_EQ(kernels().count_runs(set, text), plain_kernels.count_runs(set, text));
        for (const std::size_t shortest : {1, 2, 3, 11, 16, 17, 24, 32}) {
          const std::string_view found = kernels().find_run(set, text, shortest);
          const std::string_view expected = plain_kernels.find_run(set, text, shortest);
          EXPECT_EQ(std::pair(found.data() - text.data(), found.size()),
                    std::pair(expected.data() - text.data(), expected.size()));
        }
      }
    });
  }
}

TEST_P(KernelsTest, FindsTheFirstLongRunAtAnyOffset) {
  const AsciiSet digits(is_digit);
  for (std::size_t offset = 16; offset < 200; ++offset) {
    const std::string text =
        std::string(15, '1') + std::string(offset - 15, ' ') + std::string(16 + kPadding, '2');
    EXPECT_EQ(kernels().find_run(digits, {text.data(), offset + 16}, 16), std::string(16, '2'));
    EXPECT_EQ(kernels().find_run(digits, {text.data(), offset + 15}, 16), "");
  }
}

TEST_P(KernelsTest, FindPairs) {
  PairFilter filter;
  for (const char first : {'b', 'z'}) filter.firsts[PairFilter::class_of(first)] = 1;
  for (const char second : {'z', ' '}) filter.seconds[PairFilter::class_of(second)] = 1;
  // The text has "bz" at offset 2, and "bZ", "Zz", "zz" and "z," at offsets 277 to 280. The first
  // two of those are in the sample, and the third spans two segments.
  const std::string known = "aabz" + std::string(273, 'a') + "bZzz," + std::string(300, 'a');
  EXPECT_EQ(kernels().find_pairs(filter, known), 319U);
  EXPECT_EQ(kernels().find_pairs(filter, {known.data(), 300}), 299U);
  EXPECT_EQ(kernels().find_pairs(filter, {known.data(), 280}), 280U);

  for (std::size_t i = 0; i < PairFilter::kClasses; ++i) {
    filter.firsts[i] = 1 << i % 8;
    filter.seconds[i] = i % 3 == 0 ? 1 << (i / 3 % 8) : 0;
  }
  for (filter.distance = 1; filter.distance <= 2; ++filter.distance) {
    for_each_text(all_bytes(256), [&](std::string_view text, char* /*out*/) {
      EXPECT_EQ(kernels().find_pairs(filter, text), plain_kernels.find_pairs(filter, text));
    });
  }
}

TEST_P(KernelsTest, FindLineWithout) {
  TrigramSet set;
  set.insert("abc");
  set.insert("cab");
  // The second line crosses two words of the bitmap, and has its trigram in the first.
  const std::string known =
      "abc\ncab" + std::string(150, 'a') + "\ncba\n" + std::string(kPadding, ' ');
  EXPECT_EQ(kernels().find_line_without(set, {known.data(), 162}), 161U);
  EXPECT_EQ(kernels().find_line_without(set, {known.data(), 160}), 160U);

  for (const std::string& symbols :
       {std::string("abc\xE2\n"),
        std::string(30, 'a') + std::string(30, 'b') + std::string(30, 'c') + '\n',
        all_bytes(256)}) {
    for_each_text(symbols, [&](std::string_view text, char* /*out*/) {
      EXPECT_EQ(kernels().find_line_without(set, text), plain_kernels.find_line_without(set, text));
    });
  }
}

TEST_P(KernelsTest, Mark) {
  for (const std::string& symbols : {std::string("ab,"), all_bytes(256)}) {
    for_each_text(symbols, [&](std::string_view text, char* /*out*/) {
      CharacterBitmap marks(',', '\0', kernels());
      marks.cover(text);
      for (std::size_t i = text.size(), next = i; i-- > 0;) {
        if (text[i] == ',' || text[i] == '\0') next = i;
        ASSERT_EQ(marks.find(&text[i], text.end()) - text.begin(), next);
      }
    });
  }
}

TEST_P(KernelsTest, FlipPage) {
  Page page{'\xD0'};
  std::iota(page.first_xor_masks.begin(), page.first_xor_masks.end(), 1);
  std::iota(page.second_xor_masks.begin(), page.second_xor_masks.end(), 101);
  for_each_text(all_bytes(256) + std::string(128, page.lead),
                [&](std::string_view text, char* out) {
                  std::string expected(text);
                  plain_kernels.substitute_page(page, text, expected.data());
                  text.copy(out, text.size());
                  kernels().substitute_page(page, text, out);
                  EXPECT_EQ(std::string_view(out, text.size()), expected);
                });
}

TEST_P(KernelsTest, Substitute) {
  const std::string printable = all_bytes(127).substr(32);
  for (const Alphabet& alphabet : {Alphabet::latin(), affine53::alphabet(), Alphabet(printable)}) {
    const std::array keys{Substitution(), Substitution(alphabet, {7, 3}, Direction::encode)};
    for_each_text(all_bytes(256), [&](std::string_view text, char* out) {
      std::string expected(text.size() + 1, '\0');
      const std::array message{Message{text, 1}};
      plain_kernels.substitute(keys, message, expected.data());
      kernels().substitute(std::span(keys).last(1), std::array{Message{text}}, out);
      EXPECT_EQ(std::string_view(out, expected.size()), expected);
      std::fill_n(out, expected.size(), '\0');
      kernels().substitute(keys, message, out);
      EXPECT_EQ(std::string_view(out, expected.size()), expected);
    });
  }
}

TEST_P(KernelsTest, Rotate) {
  const std::string printable = all_bytes(127).substr(32);
  for (const Alphabet& alphabet :
       {Alphabet::latin(), Alphabet("KRYPTOSabc"), Alphabet(printable)}) {
    for (const std::size_t length : {1, 5, 128, 1000}) {
      std::vector<Affine> maps(length);
      for (Affine& map : maps) map = {random() % 2 == 0 ? 1 : -1, static_cast<int>(random() % 95)};
      for (const Advance advance : {Advance::letters, Advance::all}) {
        const Periodic key(
            alphabet, maps.size(), [&](std::size_t i) { return maps[i]; }, Direction::decode,
            advance, length == 128 ? Restart::line : Restart::file);
        check_periodic(key, true);
        check_periodic(key, false);
      }
    }
  }
}

TEST_P(KernelsTest, TwistEveryShortPermutation) {
  for_each_text(std::string(twist::kSymbols) + "AZ", [&](std::string_view text, char* out) {
    for (std::uint64_t i = 0; i < (text.size() <= twist::kShort + 1 ? text.size() + 1 : 8); ++i)
      check_twist({{text, twist::kMaxKey - i}}, out);
  });
}

// The key determines the shape of the rectangles (see `Stride`), and whether the kernel uses them.
TEST_P(KernelsTest, TwistEveryKeyOfALongMessage) {
  for (const std::size_t length : {331, 1024, 1501}) {
    const std::string text = twist_message(length);
    std::string out = text + '\n';
    for (std::uint64_t key = 1; key <= length + 1; ++key)
      check_twist({{{text.data(), length}, key}}, out.data());
  }
}

TEST_P(KernelsTest, TwistNeighboursThatShareAKeyOrALength) {
  const std::string text = twist_message(501);
  std::vector<Message> messages(100);
  for (Message& message : messages)
    message = {{text.data(), 500 + random() % 2}, 7 + random() % 3 + 500 * (random() % 2)};
  std::string out(messages.size() * text.size(), '\0');
  check_twist(messages, out.data());
}

TEST_P(KernelsTest, TwistTheLongestMessages) {
  const std::string text = twist_message(twist::kLong + 1);
  std::string out = text + '\n';
  for (const std::size_t length : {twist::kLong, twist::kLong + 1})
    check_twist({{{text.data(), length}, 1000003}}, out.data());
}

TEST_P(KernelsTest, TwistMessagesOfAllKindsTogether) {
  const std::string text = twist_message(400);
  std::string out(200 * text.size(), '\0');
  // The prime key is valid for nearly every length. So the rarer the other key and the long
  // messages are, the longer the runs of short, valid messages become.
  for (const std::uint64_t rarity : {2, 20, 200, 2000}) {
    std::vector<Message> messages(200);
    for (Message& message : messages) {
      const std::size_t longest = random() % rarity == 0 ? 410 : twist::kShort;
      message = {{text.data(), random() % (longest + 1)}, random() % rarity == 0 ? 6U : 1009U};
    }
    check_twist(messages, out.data());
  }
}

TEST_P(KernelsTest, TwistRefusesEveryForeignByteAnywhere) {
  const std::string symbols = std::string(twist::kSymbols) + "ABCDEFGHIJKLMNOPQRSTUVWXYZ";
  for (const std::size_t length : {twist::kShort, std::size_t{129}}) {
    std::string out(length + 1 + kPadding, '\0');
    for (const char byte : all_bytes(256)) {
      const char mark = symbols.find(byte) == std::string::npos ? '-' : '+';
      for (std::size_t at = 0; at < length; ++at) {
        std::string text(out.size(), 'a');
        text[at] = byte;
        const Message message{{text.data(), length}, 7};
        ASSERT_EQ(twisted(kernels(), kDirections[at % 2], {message}, out.data())[0], mark) << at;
      }
    }
  }
}

INSTANTIATE_TEST_SUITE_P(Targets, KernelsTest,
                         testing::ValuesIn(available_kernels().begin(), available_kernels().end()),
                         [](const auto& target) { return std::string(target.param->name); });

TEST(Targets, TheCpusVectorsAreUsed) {
#if defined(__x86_64__)
  if (!__builtin_cpu_supports("avx2")) GTEST_SKIP();
  EXPECT_NO_THROW(find_kernels("sse4"));
  EXPECT_NO_THROW(find_kernels("avx2"));
  EXPECT_EQ(best_kernels().name, __builtin_cpu_supports("avx512vbmi2") ? "avx512" : "avx2");
#else
  EXPECT_EQ(best_kernels().name, "neon");
#endif
}

}  // namespace
}  // namespace untwist
