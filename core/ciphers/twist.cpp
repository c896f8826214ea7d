#include "core/ciphers/twist.hpp"

#include <algorithm>
#include <array>
#include <cstring>
#include <numeric>
#include <vector>

#include "core/error.hpp"
#include "core/kernels/kernels.hpp"
#include "core/text/text.hpp"

namespace untwist::twist {
namespace {

constexpr std::size_t kModulus = kSymbols.size();
constexpr std::uint8_t kForeign = 0x80;

/// The code of each byte. An upper-case letter has the code of its lower-case form.
constexpr auto kCodes = [] {
  std::array<std::uint8_t, 256> codes{};
  codes.fill(kForeign);
  for (std::uint8_t code = 0; const char symbol : kSymbols) {
    codes[symbol] = codes[to_upper(symbol)] = code++;
  }
  return codes;
}();

/// Maps a code plus a shift to its symbol, which avoids a division.
constexpr auto kWrapped = [] {
  std::array<char, 256> symbols{};
  for (std::size_t i = 0; i < symbols.size(); ++i) symbols[i] = kSymbols[i % kModulus];
  return symbols;
}();

std::uint8_t code(char c) { return kCodes[static_cast<std::uint8_t>(c)]; }

/// Calls `visit(i, key * i mod length, i mod 28)` for each i. Returns false instead if `key` does
/// not define a permutation. Inlining is forced, because the loop takes 25% longer if the compiler
/// chooses not to inline it.
template <typename Visit>
[[gnu::always_inline]] inline bool permute(std::uint64_t key, std::size_t length, Visit visit) {
  if (length == 0) return true;
  const std::size_t stride = key % length;
  if (std::gcd(stride, length) != 1) return false;
  std::size_t place = 0;
  for (std::size_t base = 0; base < length; base += kModulus) {
    for (std::size_t shift = 0; shift < std::min(kModulus, length - base); ++shift) {
      visit(base + shift, place, shift);
      // Reduces modulo `length`. If the subtraction underflows, the minimum discards its result.
      place = std::min(place + stride, place + stride - length);
    }
  }
  return true;
}

bool decode(std::uint64_t key, std::string_view message, char* out) {
  unsigned seen = 0;
  const auto put = [&](std::size_t i, std::size_t place, std::size_t shift) {
    const std::uint8_t symbol = code(message[i]);
    seen |= symbol;
    out[place] = kWrapped[symbol + shift];
  };
  return permute(key, message.size(), put) && seen < kForeign;
}

bool encode(std::uint64_t key, std::string_view message, char* out) {
  unsigned seen = 0;
  const auto put = [&](std::size_t i, std::size_t place, std::size_t shift) {
    const std::uint8_t plain = code(message[place]);
    seen |= plain;
    out[i] = kWrapped[plain + kModulus - shift];
  };
  return permute(key, message.size(), put) && seen < kForeign;
}

bool suits(std::uint64_t key, std::size_t length) {
  if (length > kShort) return std::gcd(key, length) == 1;
  return length == 0 || *Origins::of(Direction::encode).find(length, key) != Origins::kNowhere;
}

class TwistTransform final : public Transform {
 public:
  TwistTransform(std::uint64_t key, Direction direction) : key_(key), direction_(direction) {}

  bool apply(const Messages& messages, CipherState& /*state*/, Buffer& out) const override {
    if (key_ != 0) {
      for (Message& message : messages.list) message.key = key_;
    }
    const char* end =
        messages.kernels->twist(direction_, messages.list, make_room(messages.list, out));
    // An invalid message is never empty, so it always makes the output shorter.
    const bool all_good = end == out.data() + out.size();
    out.resize(end - out.data());
    return all_good;
  }

  std::string why_bad(const Message& message) const override {
    return twist::why_bad(message.key, message.text);
  }

 private:
  std::uint64_t key_;
  Direction direction_;
};

std::uint64_t parse_number(const std::string& text) {
  const std::uint64_t key = parse_unsigned(trim(text)).value_or(0);
  if (key == 0 || key > kMaxKey) {
    throw Failure("the key {} is not an integer from 1 to {}", excerpt(text), kMaxKey);
  }
  return key;
}

Key parse_key(const KeyOptions& options, Direction direction) {
  return {options, twist_transform(parse_number(*options[parameter::key]), direction)};
}

char as_written(char c) { return c == ' ' ? '_' : to_lower(c); }

void make_plaintext(const PlaintextDraft& draft) {
  std::string& text = draft.text;
  if (draft.is_short)
    text.resize(std::min<std::size_t>(text.size(), 1 + draft.random.below(kStatementLength)));
  for (char& c : text) c = as_written(c);
  if (!draft.options[parameter::key]) return;
  // The result is unused, but this draw must stay so that the output for a seed never changes.
  draft.random.below(kStatementKey);
  for (const std::uint64_t key = parse_number(*draft.options[parameter::key]);
       std::gcd(key, text.size()) != 1;)
    text += '.';
}

}  // namespace

constinit const Cipher cipher{
    .name = "twist",
    .kind = CipherKind::contest,
    .summary = "permutes a line of a-z, _ and . and shifts each by its position",
    .key_form = "an integer from 1 to 2^63-1",
    .example_key = "101",
    .parameters = {&parameter::key},
    .parse_key = parse_key,
    .random_key =
        [](const RandomKeyRequest& request) {
          return std::to_string(random_key(request.message_length, request.random));
        },
    .search = search,
    .trims_blanks = true,
    .as_written = as_written,
    .make_plaintext = make_plaintext,
};

char* map_each(Direction direction, std::span<Message> messages, char* out) {
  for (Message& message : messages)
    out = close_result(message, map(direction, message.key, message.text, out), out);
  return out;
}

std::shared_ptr<const Transform> twist_transform(std::uint64_t key, Direction direction) {
  return std::make_shared<TwistTransform>(key, direction);
}

bool map(Direction direction, std::uint64_t key, std::string_view message, char* out) {
  return direction == Direction::decode ? decode(key, message, out) : encode(key, message, out);
}

bool is_message(std::string_view text) {
  return std::ranges::find(text, kForeign, code) == text.end();
}

std::string why_bad(std::uint64_t key, std::string_view message) {
  const std::size_t foreign = std::ranges::find(message, kForeign, code) - message.begin();
  if (foreign < message.size()) {
    return fmt::format("character {} of the message is {}; twist has only letters, '.' and '_'{}",
                       foreign + 1, character_at(message, foreign),
                       message[foreign] == ' ' ? ", which stands for a space" : "");
  }
  return fmt::format(
      "the key {} and the message's length {} share the factor {}, so the key has "
      "no inverse",
      key, message.size(), std::gcd(key, message.size()));
}

const Origins& Origins::of(Direction direction) {
  if (direction == Direction::encode) {
    static const Origins encoding(direction);
    return encoding;
  }
  static const Origins decoding(direction);
  return decoding;
}

// Each length n needs n rows of n bytes, so the table's size is a sum of squares.
Origins::Origins(Direction direction)
    : rows_(kShort * (kShort + 1) * (2 * kShort + 1) / 6 + kPadding, kNowhere) {
  std::uint8_t* row = rows_.data();
  for (std::size_t length = 0; length <= kShort; ++length) {
    lengths_[length] = {Divisor(std::max<std::size_t>(length, 1)), row};
    // Row k holds the multiples of k modulo `length`, which is the encoding permutation. The index
    // of 1 in that row is the inverse of k, whose row is the decoding permutation. The rows are
    // built with byte additions, which vectorize, so that the table does not slow down start-up.
    std::array<std::array<std::uint8_t, kShort>, kShort> multiples{};
    for (std::size_t key = 1; key < length; ++key) {
      for (std::uint8_t i = 0; i < kShort; ++i) {
        const std::uint8_t sum = multiples[key - 1][i] + i;
        multiples[key][i] = std::min<std::uint8_t>(sum, sum - length);
      }
    }
    for (std::size_t key = 0; key < length; ++key, row += length) {
      const std::uint8_t* first = multiples[key].data();
      const auto* one = static_cast<const std::uint8_t*>(std::memchr(first, 1 % length, length));
      if (one == nullptr) continue;
      std::copy_n(direction == Direction::encode ? first : multiples[one - first].data(), length,
                  row);
    }
  }
}

std::uint64_t random_key(std::size_t length, Random& random) {
  for (;;) {
    const std::uint64_t key = 1 + random.below(kStatementKey);
    if (suits(key, length)) return key;
  }
}

}  // namespace untwist::twist
