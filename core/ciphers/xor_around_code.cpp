// Finds the XOR keys under which bytes could be the output of a code, such as gzip or base64.

#include <algorithm>
#include <bitset>
#include <cstdint>
#include <optional>
#include <set>

#include "core/ciphers/xor.hpp"
#include "core/recipe/registry.hpp"

namespace untwist::repeating_xor {
namespace {

/// Returns the key of `length` that turns the start of `message` into `start`, if exactly one does.
std::optional<std::string> key_for_start(std::string_view message, std::string_view start,
                                         std::size_t length) {
  std::string key(length, '\0');
  std::vector<bool> is_known(length);
  for (std::size_t at = 0; at < std::min(message.size(), start.size()); ++at) {
    if (start[at] == '?') continue;
    const auto byte = static_cast<char>(message[at] ^ start[at]);
    if (is_known[at % length] && key[at % length] != byte) return std::nullopt;
    key[at % length] = byte;
    is_known[at % length] = true;
  }
  return std::ranges::count(is_known, false) == 0 ? std::optional(key) : std::nullopt;
}

/// Returns the keys that turn all `columns` into `characters`, or none if there are too many.
std::vector<std::string> keys_for_characters(const std::vector<std::string>& columns,
                                             std::string_view characters) {
  constexpr std::size_t kMaxKeys = 64;
  std::bitset<256> is_allowed;
  const std::string allowed = std::string(characters) + "=\n";
  for (const std::uint8_t c : allowed) is_allowed.set(c);
  std::vector<std::string> keys{""};
  for (const std::string& column : columns) {
    std::vector<std::string> longer;
    for (const char first : allowed) {
      const auto byte = static_cast<char>(column[0] ^ first);
      const auto fits = [&](char c) { return is_allowed[static_cast<std::uint8_t>(c ^ byte)]; };
      if (!std::ranges::all_of(column, fits)) continue;
      for (const std::string& key : keys) longer.push_back(key + byte);
    }
    if (longer.empty() || longer.size() > kMaxKeys) return {};
    keys = std::move(longer);
  }
  return keys;
}

}  // namespace

std::string single_bytes_around_code(std::string_view bytes) {
  constexpr std::size_t kFixedHeader = 4;
  const std::vector columns{std::string(bytes.substr(0, 64))};
  std::string keys;
  for (const Cipher* code : all_ciphers()) {
    for (const std::string_view start : code->appearance.starts)
      keys += key_for_start(bytes, start.substr(0, kFixedHeader), 1).value_or("");
    if (code->scan.digits == nullptr || bytes.size() < kShortestCodeUnderKey) continue;
    for (const std::string& key : keys_for_characters(columns, code->scan.digits->alphabets[0]))
      keys += key;
  }
  return keys;
}

std::vector<FoundKey> keys_around_code(const SearchContext& context, const Node& node) {
  constexpr std::size_t kShortestColumn = 12;
  const std::optional<ByteMessages> messages = byte_messages(context, node);
  if (!messages) return {};
  const std::string_view message = messages->list[0].substr(0, kCrackSample / 2);
  // A longer key could give any header.
  const std::size_t longest = std::min(context.options.max_key_length, message.size() / 6);
  std::set<std::string> keys;
  std::set<const Cipher*> found;  // The codes whose characters a shorter key already gives.
  for (std::size_t length = 1; length <= longest; ++length) {
    const std::vector<std::string> columns = columns_of({message.substr(0, 64 * length)}, length);
    for (const Cipher* code : all_ciphers()) {
      const Appearance& appearance = code->appearance;
      for (const std::string_view start : appearance.starts) {
        if (auto key = key_for_start(message, start, length)) keys.insert(std::move(*key));
      }
      if (appearance.characters.empty() || columns.back().size() < kShortestColumn ||
          found.contains(code))
        continue;
      const std::vector<std::string> fitting = keys_for_characters(columns, appearance.characters);
      if (!fitting.empty()) found.insert(code);
      // If the message has only those characters already, other keys give them just by chance.
      if (std::ranges::count(fitting, std::string(length, '\0')) == 0)
        keys.insert(fitting.begin(), fitting.end());
    }
  }
  std::vector<FoundKey> spelled(keys.size());
  std::ranges::transform(keys, spelled.begin(), found_key);
  return spelled;
}

}  // namespace untwist::repeating_xor
