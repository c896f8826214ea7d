// The search for the XOR key of a text. Each byte of the key determines one column of the
// plaintext, so byte frequencies give the key's length and most of its bytes.

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <functional>
#include <numeric>

#include "core/ciphers/xor.hpp"
#include "core/crack/candidate_set.hpp"
#include "core/crack/layers/child_node.hpp"
#include "core/crack/shortlist.hpp"
#include "core/crack/solvers/local_search.hpp"
#include "core/language/built_in.hpp"
#include "core/language/punctuation.hpp"

namespace untwist::repeating_xor {
namespace {

constexpr std::size_t kCountedBytes = 2048;

using ByteCosts = std::array<float, 256>;

/// Returns the cost in bits of each byte of a UTF-8 text, without context. If the text
/// `is_enciphered`, all its letters are equally likely.
ByteCosts byte_costs(const LanguageModel& model, bool is_enciphered) {
  ByteCosts costs;
  costs.fill(12);
  for (char c = 0; c < 0x7F; ++c) {
    const double extra = is_upper(c) || c == '\n' ? 4 : c == '_' ? 3 : 0;
    costs[c] = static_cast<float>(
        extra + (is_enciphered && is_letter(c) ? 5 : character_bits(model, {&c, 1})));
  }
  for (int letter = 0; letter < model.letters().size(); ++letter) {
    const std::string_view spelling = model.letters().spelling(letter);
    if (spelling.size() == 1) continue;
    for (const std::uint8_t byte : spelling) {
      const double bits = is_continuation(static_cast<char>(byte)) ? model.letter_bits(letter) : 1;
      costs[byte] = std::min(costs[byte], static_cast<float>(bits + 1));
    }
  }
  return costs;
}

/// Returns as many of the first `messages` as make up `size` bytes, cutting the last.
std::vector<std::string_view> first_bytes(std::vector<std::string_view> messages,
                                          std::size_t size) {
  for (std::size_t i = 0; i < messages.size(); ++i) {
    messages[i] = messages[i].substr(0, size);
    size -= std::min(size, messages[i].size() + 1);
    if (size == 0) messages.resize(i + 1);
  }
  return messages;
}

std::string decrypted(const std::vector<std::string_view>& messages, const Arrangement& key) {
  std::vector<std::string> results(messages.begin(), messages.end());
  for (std::string& result : results) {
    for (std::size_t position = 0; char& c : result) {
      c = static_cast<char>(c ^ key[position]);
      if (++position == key.size()) position = 0;
    }
  }
  return as_lines(results);
}

/// XOR changes the spaces of a text, so its result has many characters that are not in words.
bool could_be_xor(const Node& node) {
  const std::string_view text = node.sample();
  const auto count = std::ranges::count_if(text, [](char c) { return is_letter(c) || c == ' '; });
  return node.is_binary || 10 * count < 9 * std::ssize(text);
}

/// A key length, with the cost of each column under each byte.
struct KeyLength {
  std::vector<ByteCosts> columns;
  Arrangement best{};
  double bits = 0;  ///< The cost of `best` and its plaintext.

  /// A key of mostly zeros changes almost nothing, so the text is not under XOR.
  bool is_mostly_zero() const { return 2 * std::ranges::count(best, 0) > std::ssize(best); }

  /// The neighbours of a key have another likely byte in one position. Each position has at least
  /// `fewest` such bytes.
  Neighbours neighbours(std::size_t fewest = 1) const {
    constexpr std::size_t kMax = 16;
    std::vector<std::vector<std::size_t>> choices;
    for (const ByteCosts& column : columns) {
      const double margin = tuning::kShortlistBits + std::ranges::min(column) / 2;
      choices.push_back(shortlist(std::vector(column.begin(), column.end()), margin,
                                  std::min(fewest, kMax), kMax));
    }
    return [choices](const Arrangement& key) {
      std::vector<Arrangement> keys;
      for (std::size_t i = 0; i < key.size(); ++i) {
        for (const std::size_t byte : choices[i]) {
          if (byte != key[i]) keys.emplace_back(key)[i] = byte;
        }
      }
      return keys;
    };
  }
};

FoundKey spell(const Arrangement& key) { return found_key(std::string(key.begin(), key.end())); }

/// An inner cipher that changes only letters preserves spaces and case, and those are enough to
/// determine the XOR key.
void propose_outer_key(const Task& task, const Framing& framing, const KeyLength& length) {
  const double noise_bits = 8 * static_cast<double>(std::min(task.node.text.size(), kCountedBytes));
  // The letters of another cipher cost about 5 bits each here, and chance gives nearly 8.
  if (!task.node.bytes || length.is_mostly_zero() || length.bits > 0.8 * noise_bits) return;
  task.candidates.outer_keys.push_back(
      {framing, length.best, spell, std::nullopt, length.neighbours()});
}

class TextSearch final : public Search {
 public:
  TextSearch(const SearchContext& context, bool is_outer)
      : Search({is_outer                   ? 8
                : context.options.per_line ? 0.5
                                           : 1.4}),
        is_outer_(is_outer),
        costs_(256) {
    const ByteCosts plain = byte_costs(*context.model, is_outer);
    for (std::size_t byte = 0; byte < 256; ++byte) {
      for (std::size_t key = 0; key < 256; ++key) costs_[byte][key] = plain[byte ^ key];
    }
  }

  void run(const Task& task) const override {
    if (task.context.is_guess && !could_be_xor(task.node)) return;
    const std::optional<ByteMessages> all = byte_messages(task.context, task.node);
    if (!all) return;
    // A line ending may turn out to be a CRLF, of which the plaintext keeps only one byte.
    const ByteMessages sample{all->framing, first_bytes(all->list, 2 * kCrackSample)};
    const std::vector<KeyLength> lengths = key_lengths(task, first_bytes(all->list, kCountedBytes));
    if (lengths.empty()) return;
    if (is_outer_)
      return propose_outer_key(task, all->framing, std::ranges::min(lengths, {}, &KeyLength::bits));
    std::vector<double> costs(lengths.size());
    std::ranges::transform(lengths, costs.begin(), &KeyLength::bits);
    const double noise_bits = sample_noise_bits(task.node, *task.context.model);
    std::pair<double, std::size_t> best(noise_bits, 0);  // The cost and length of the best key.
    const auto solve = [&](const KeyLength& length) {
      if (length.is_mostly_zero()) return;
      LocalSearch search(task, std::bind_front(offer, std::cref(task), std::cref(sample)));
      search.visit(length.best);
      const bool divides_best = best.second % length.best.size() == 0 && best.second > 0;
      if (task.wanted == 1 && !divides_best &&
          search.best_bits() > best.first + tuning::kFinalistBits)
        return;
      explore(search, task, sample, length);
      best = std::min(best, {search.best_bits(), length.best.size()});
    };
    for (const std::size_t i : shortlist(costs, tuning::kFinalistBits, task.wanted, kMaxLengths))
      solve(lengths[i]);
    // In a log, the best key may be a repeated shorter key with some bytes overfitted.
    for (const std::size_t longest = best.second; const KeyLength& length : lengths) {
      if (length.best.size() < longest && longest % length.best.size() == 0) solve(length);
    }
    if (task.crib() != nullptr && (task.node.bytes || !task.context.is_guess))
      try_crib(task, sample, lengths);
  }

 private:
  static constexpr std::size_t kMaxLengths = 5;

  std::vector<KeyLength> key_lengths(const Task& task,
                                     const std::vector<std::string_view>& messages) const {
    const SearchOptions& options = task.context.options;
    std::vector<KeyLength> lengths;
    std::size_t longest = 0;
    std::size_t total = 0;
    for (const std::string_view message : messages) {
      longest = std::max(longest, message.size());
      total += message.size();
    }
    const std::size_t most = std::min({options.max_key_length, longest, total / 2});
    for (std::size_t size = options.min_key_length; size <= most; ++size) {
      KeyLength& length = lengths.emplace_back();
      for (const std::string& column : columns_of(messages, size)) {
        const ByteCosts& sums = length.columns.emplace_back(costs_of(column));
        const auto* const least = std::ranges::min_element(sums);
        length.best.push_back(least - sums.begin());
        length.bits += *least + 8;
      }
    }
    return lengths;
  }

  ByteCosts costs_of(std::string_view column) const {
    std::array<float, 256> counts{};
    for (const std::uint8_t byte : column) ++counts[byte];
    ByteCosts sums{};
    for (const std::uint8_t byte : column) {
      const float count = std::exchange(counts[byte], 0);
      for (std::size_t key = 0; count > 0 && key < sums.size(); ++key)
        sums[key] += count * costs_[byte][key];
    }
    return sums;
  }

  static double offer(const Task& task, const ByteMessages& sample, const Arrangement& key) {
    if (std::ranges::count(key, 0) == std::ssize(key)) return HUGE_VAL;
    FoundKey found = spell(key);
    const std::string plaintext = decrypted(sample.list, key).substr(0, kCrackSample);
    // The score assumes UTF-8, in which the later bytes of a character cost little.
    for (std::string_view rest = whole_characters(plaintext); !rest.empty();
         rest.remove_prefix(first_character(rest).size()))
      found.bits += utf8_length(rest) == 0 ? 12 : 0;
    return task.offer({make_key(task.context, sample.framing.options, found.text), found.bits},
                      plaintext);
  }

  static void explore(LocalSearch& search, const Task& task, const ByteMessages& sample,
                      const KeyLength& length) {
    const std::vector<std::string_view> start = first_bytes(sample.list, kCountedBytes);
    search.explore(length.neighbours(task.wanted), [&](const Arrangement& key) {
      return units(estimated_bits(*task.context.model, decrypted(start, key)));
    });
  }

  /// Offers the keys that put the crib, exactly as it was typed, where it costs least.
  static void try_crib(const Task& task, const ByteMessages& sample,
                       const std::vector<KeyLength>& lengths) {
    const std::string& crib = task.crib()->text();
    std::vector<Arrangement> keys;
    std::vector<double> costs;
    for (const KeyLength& length : lengths) {
      const std::size_t size = length.best.size();
      for (const std::string_view message : sample.list) {
        for (std::size_t at = 0; at + crib.size() <= message.size(); ++at) {
          Arrangement key = length.best;
          double bits = length.bits;
          for (std::size_t i = 0; i < crib.size(); ++i) {
            const std::size_t column = (at + i) % size;
            const std::uint8_t byte = message[at + i] ^ crib[i];
            bits += length.columns[column][byte] - length.columns[column][key[column]];
            if (std::exchange(key[column], byte) != byte && i >= size) bits = HUGE_VAL;
          }
          if (!costs.empty() && bits > costs.back() + tuning::kFinalistBits) continue;
          keys.push_back(std::move(key));
          costs.push_back(bits);
        }
      }
    }
    for (const std::size_t i : shortlist(costs, tuning::kFinalistBits, 1, 4 * kMaxLengths)) {
      LocalSearch search(task, std::bind_front(offer, std::cref(task), std::cref(sample)));
      search.visit(keys[i]);
      explore(search, task, sample, lengths[keys[i].size() - lengths[0].best.size()]);
    }
  }

  bool is_outer_;
  std::vector<ByteCosts> costs_;  ///< For each byte of ciphertext, its cost under each key byte.
};

}  // namespace

FoundKey found_key(std::string_view bytes) {
  std::size_t period = 1;
  while (bytes.size() % period != 0 || !bytes.starts_with(bytes.substr(period))) ++period;
  bytes = bytes.substr(0, period);
  const bool is_password =
      period > 1 && is_letter(bytes[0]) && std::ranges::all_of(bytes, is_printable);
  return {is_password ? std::string(bytes) : in_hex(bytes),
          (is_password ? 7.0 : 8.0) * static_cast<double>(period) + 1.5 * std::log2(period)};
}

std::vector<std::string> columns_of(const std::vector<std::string_view>& messages,
                                    std::size_t length) {
  std::vector<std::string> columns(length);
  for (const std::string_view message : messages) {
    for (std::size_t column = 0; column < length; ++column) {
      for (std::size_t at = column; at < message.size(); at += length)
        columns[column] += message[at];
    }
  }
  return columns;
}

std::unique_ptr<Search> search(const SearchContext& context) {
  return std::make_unique<TextSearch>(context, false);
}

std::unique_ptr<Search> outer_search(const SearchContext& context) {
  return std::make_unique<TextSearch>(context, true);
}

std::string single_bytes_for_text(std::string_view bytes) {
  constexpr std::size_t kSample = 96;
  constexpr std::size_t kMaxKeys = 8;
  constexpr double kMaxBitsPerByte = 7;
  static const ByteCosts costs = [] {
    ByteCosts bits = byte_costs(english(), false);
    for (char c = 'A'; c <= 'Z'; ++c) bits[c] = bits[to_lower(c)] + 1;  // SQL is often in capitals.
    return bits;
  }();
  const std::string_view sample = bytes.substr(0, kSample);
  // ASCII gives the key's top bit, so only half of the keys are tried.
  const auto high = static_cast<std::size_t>(
      std::ranges::count_if(sample, [](std::uint8_t byte) { return byte >= 0x80; }));
  if (6 * std::min(high, sample.size() - high) > sample.size()) return "";
  const std::size_t top_bit = 2 * high > sample.size() ? 0x80 : 0;
  // Binary data has many zeros, which a key can turn into spaces.
  std::array<std::uint8_t, 256> counts{};
  for (const std::uint8_t byte : sample) {
    if (const std::size_t count = ++counts[byte]; count > 4 && 3 * count > sample.size()) return "";
  }
  std::vector<float> bits(0x80);
  for (const std::uint8_t byte : sample) {
    for (std::size_t key = 0; key < bits.size(); ++key) bits[key] += costs[byte ^ top_bit ^ key];
  }
  const double least = std::ranges::min(bits);
  const double margin = std::min(tuning::kShortlistBits + least / 4,
                                 kMaxBitsPerByte * static_cast<double>(sample.size()) - least);
  std::string keys;
  for (const std::size_t key : shortlist(bits, margin, 0, kMaxKeys))
    keys += static_cast<char>(top_bit | key);
  return keys;
}

}  // namespace untwist::repeating_xor
