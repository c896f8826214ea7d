// The `twist` key of a text: the longest lines choose it, and the others narrow it down.

#include <cmath>
#include <map>
#include <range/v3/view/map.hpp>

#include "core/ciphers/twist.hpp"
#include "core/ciphers/twist_key.hpp"
#include "core/line_mapper.hpp"
#include "core/search/search.hpp"

namespace untwist {
namespace {

void offer(const SearchContext& context, TwistKey key, std::span<const std::string_view> lines,
           Ranking& ranking) {
  std::string messages;
  for (const std::string_view& line : lines)
    messages.append(trim(line)).append(&line == &lines.back() ? "" : "\n");
  LineMapper mapper(messages, *context.kernels);
  const std::string_view plaintext = mapper.map(*twist::twisting(key.least, Direction::decode));
  const double key_bits =
      1 + std::log2(std::max<std::uint64_t>(key.least, std::min<std::uint64_t>(key.modulus, 64)));
  ranking.offer(*context.cipher, {.key = std::to_string(key.least)}, key_bits, plaintext);
}

void search_twist(const SearchContext& context, std::string_view text, Ranking& ranking) {
  const std::vector<std::string_view> lines = split_lines(text);
  std::map<std::size_t, std::vector<std::string_view>, std::greater<>> by_length;
  for (const std::string_view line : lines) {
    const std::string_view message = trim(line);
    if (!message.empty() && twist::is_message(message))
      by_length[message.size()].push_back(message);
  }
  if (by_length.empty()) return offer(context, {}, lines, ranking);

  const std::size_t fewest = context.options.crib ? kCrackSample : context.options.wanted;
  const auto guesses = refine({}, by_length.begin()->second, *context.model, fewest);
  for (std::size_t i = 0; i < guesses.size(); ++i) {
    if (i >= fewest && guesses[i].bits > guesses[0].bits + kRivalBits) break;
    TwistKey key = guesses[i].key;
    for (const auto& messages : by_length | ranges::views::values) {
      if (key.settles(messages[0].size())) continue;
      const auto narrower = refine(key, messages, *context.model, 1);
      if (!narrower.empty()) key = narrower[0].key;
    }
    offer(context, key, lines, ranking);
  }
}

}  // namespace

std::unique_ptr<Search> twist_search(const SearchContext& context) {
  return std::make_unique<SimpleSearch>(context, search_twist);
}

}  // namespace untwist
