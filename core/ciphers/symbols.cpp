// The `symbols` cipher replaces each character with a symbol of one or more characters. A character
// may have several symbols, which makes it a homophonic substitution.

#include "core/ciphers/symbols.hpp"

#include <algorithm>
#include <array>
#include <map>
#include <numeric>
#include <utility>

#include "core/ciphers/keys/keyword.hpp"
#include "core/ciphers/transforms/each_message.hpp"
#include "core/error.hpp"
#include "core/recipe/registry.hpp"
#include "core/text/unicode.hpp"

namespace untwist::symbols {
namespace {

/// White space separates the entries of a key, so a space is written like this.
constexpr std::string_view kSpace = "\\s";

struct Entry {
  std::string symbol;
  std::string character;
};

Entry parse_entry(std::string_view text) {
  // The symbol may contain = too, and the character may be one.
  for (std::size_t at = text.find('=', 1); at < text.size() - 1; at = text.find('=', at + 1)) {
    const std::string_view character = text.substr(at + 1);
    if (character == kSpace || character == first_character(character))
      return {std::string(text.substr(0, at)), std::string(character == kSpace ? " " : character)};
  }
  throw Failure("the key entry {} is not SYMBOL=CHARACTER, such as 11=a", excerpt(text));
}

std::vector<Entry> parse_entries(std::string_view key) {
  if (!is_utf8(key)) throw Failure("the key {} is not UTF-8", excerpt(key));
  std::vector<Entry> entries;
  std::map<std::string, std::string> seen;
  for (take_while(key, is_white_space); !key.empty(); take_while(key, is_white_space)) {
    Entry entry = parse_entry(take_while(key, std::not_fn(is_white_space)));
    const auto [earlier, is_new] = seen.emplace(entry.symbol, entry.character);
    if (earlier->second != entry.character)
      throw Failure("the key maps the symbol {} to two different characters",
                    excerpt(entry.symbol));
    if (is_new) entries.push_back(std::move(entry));
  }
  if (entries.empty())
    throw Failure("the key has no entries; give SYMBOL=CHARACTER entries, such as 11=a");
  return entries;
}

std::size_t width_of(const Entry& entry) { return count_characters(entry.symbol); }

class Decoding final : public EachMessage {
 public:
  explicit Decoding(std::vector<Entry> entries) {
    std::ranges::sort(entries, std::greater(),
                      [](const Entry& entry) { return entry.symbol.size(); });
    const auto [narrowest, widest] = std::ranges::minmax_element(entries, {}, width_of);
    drops_blanks_ = width_of(*widest) > 1;
    width_ = drops_blanks_ && width_of(*narrowest) == width_of(*widest) ? width_of(*widest) : 0;
    for (Entry& entry : entries)
      by_first_byte_[static_cast<std::uint8_t>(entry.symbol[0])].push_back(std::move(entry));
  }

 private:
  const Entry* longest_match(std::string_view text) const {
    if (text.empty()) return nullptr;
    for (const Entry& entry : by_first_byte_[static_cast<std::uint8_t>(text[0])]) {
      if (text.starts_with(entry.symbol)) return &entry;
    }
    return nullptr;
  }

  bool map(std::string_view text, Buffer& out) const override {
    const std::size_t start = out.size();
    bool has_others = false;
    for (std::string_view rest = text; !rest.empty();) {
      const Entry* entry = longest_match(rest);
      has_others |= entry == nullptr && !is_white_space(rest[0]);
      out.append(entry != nullptr ? entry->character : rest.substr(0, 1));
      rest.remove_prefix(entry != nullptr ? entry->symbol.size() : 1);
      if (entry != nullptr && drops_blanks_ && longest_match(trim_front(rest)) != nullptr)
        rest = trim_front(rest);
    }
    if (const auto regrouped = has_others && width_ > 0 ? across_gaps(text) : std::nullopt) {
      out.resize(start);
      out.append(*regrouped);
    }
    return true;
  }

  /// Decodes symbols of one width that were then cut into groups of another, such as five. Returns
  /// `nullopt` unless the message has nothing else.
  std::optional<std::string> across_gaps(std::string_view text) const {
    std::string result;
    std::string symbol;
    for (; !text.empty(); text.remove_prefix(first_character(text).size())) {
      if (is_line_end(text[0])) result += text[0];
      if (!is_white_space(text[0])) symbol += first_character(text);
      if (count_characters(symbol) < width_) continue;
      const Entry* entry = longest_match(std::exchange(symbol, {}));
      if (entry == nullptr) return std::nullopt;
      result += entry->character;
    }
    return symbol.empty() ? std::optional(result) : std::nullopt;
  }

  std::array<std::vector<Entry>, 256> by_first_byte_;  ///< The longest symbols come first.
  bool drops_blanks_;
  std::size_t width_;  ///< The width of all symbols, if they have the same one and it is over 1.
};

class Encoding final : public MessageParser {
 public:
  explicit Encoding(const std::vector<Entry>& entries) {
    for (const Entry& entry : entries) {
      const auto [place, is_new] = indices_.emplace(code_point(entry.character), symbols_.size());
      if (is_new) symbols_.emplace_back();
      symbols_[place->second].push_back(entry.symbol);
      separates_ |= width_of(entry) > 1;
      used_ += entry.symbol;
    }
    // A letter that the key has only in the other case must not be left in the clear.
    for (const auto& [code, index] : std::map(indices_)) {
      indices_.emplace(unicode::uppercase(code), index);
      indices_.emplace(unicode::lowercase(code), index);
    }
  }

 private:
  std::string_view parse(std::string_view& text, Buffer& out) const override {
    std::vector<std::size_t> turns(symbols_.size());
    for (bool follows_symbol = false; !text.empty();) {
      const std::string_view character = first_character(text);
      const auto found =
          utf8_length(text) > 0 ? indices_.find(code_point(character)) : indices_.end();
      if (found != indices_.end()) {
        const std::vector<std::string>& own = symbols_[found->second];
        if (follows_symbol && separates_) out.append(" ");
        out.append(own[turns[found->second]++ % own.size()]);
      } else if (used_.find(character) == std::string::npos) {
        out.append(character);
      } else {
        return "the key has no symbol for it, and a copy would be mistaken for part of a symbol; "
               "add an entry for it to the key";
      }
      follows_symbol = found != indices_.end();
      text.remove_prefix(character.size());
    }
    return {};
  }

  std::map<char32_t, std::size_t> indices_;
  std::vector<std::vector<std::string>> symbols_;  ///< Those of each character, by its index.
  std::string used_;                               ///< All symbols, concatenated.
  bool separates_ = false;
};

Key parse_key(const KeyOptions& options, Direction direction) {
  std::vector<Entry> entries = parse_entries(options.key_text());
  if (direction == Direction::encode) return {options, std::make_shared<Encoding>(entries)};
  return {options, std::make_shared<Decoding>(std::move(entries))};
}

std::string random_key(const RandomKeyRequest& request) {
  const Arrangement numbers = random_order(90, request.random);
  std::string key;
  for (int letter = 0; letter < Alphabet::latin().size(); ++letter)
    key += key_entry(std::to_string(10 + numbers[letter]), Alphabet::latin().spelling(letter));
  return key.substr(1);
}

}  // namespace

std::string key_entry(std::string_view symbol, std::string_view character) {
  return fmt::format(" {}={}", symbol, character == " " ? kSpace : character);
}

constinit const Cipher cipher{
    .name = "symbols",
    .kind = CipherKind::letter_code,
    .summary = "replaces each letter with a symbol, or one of several (homophones)",
    .key_form = "SYMBOL=LETTER entries",
    .example_key = "11=a 12=b 40=e 41=e",
    .parameters = {&parameter::key, &parameter::unit},
    .parse_key = parse_key,
    .random_key = random_key,
    .search = simple_search<search, 48.0, 400.0>,
    .outer_search = simple_search<outer_search, 70.0>,
    .keys_around_code = keys_around_code,
    .takes_known_letters = true,
    .in_auto = InAuto::for_inputs,
    .prior_bits = 1,
    .make_plaintext = [](const PlaintextDraft& draft) { std::erase(draft.text, ' '); },
};

}  // namespace untwist::symbols
