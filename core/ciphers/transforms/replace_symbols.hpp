// The loops for ciphers that replace symbols one at a time, used where no kernel does all the work.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstring>
#include <functional>
#include <string_view>

#include "core/ciphers/transforms/gathered_symbols.hpp"
#include "core/recipe/transform.hpp"
#include "core/text/alphabet.hpp"

namespace untwist {

/// Calls `visit` with the offset and the slot of each symbol in `text`, if `wide` has
/// `lead_bytes` and the text has no accent to compose. Otherwise it returns false.
template <typename Visit>
bool for_each_two_byte_symbol(const WideSymbols& wide, std::string_view text,
                              const Kernels& kernels, Visit visit) {
  if (wide.lead_bytes().empty() || wide.has_accent_in(text)) return false;
  constexpr std::size_t kWord = 64;
  std::array<std::uint64_t, 32> leads;
  // The last byte cannot start a symbol.
  for (std::size_t start = 0; start + 1 < text.size(); start += kWord * leads.size()) {
    const std::size_t size = std::min(kWord * leads.size(), text.size() - 1 - start);
    kernels.mark(wide.lead_bytes().front(), wide.lead_bytes().back(), {&text[start], size},
                 leads.data());
    for (std::size_t offset = 0; offset < size; offset += kWord) {
      const std::size_t beyond = kWord - std::min(kWord, size - offset);
      for (auto word = leads[offset / kWord] << beyond >> beyond; word != 0; word &= word - 1) {
        const std::size_t at = start + offset + std::countr_zero(word);
        const WideSymbols::Slot slot = wide.slot_of_two_bytes(text[at], text[at + 1]);
        if (slot >= 0) [[likely]]
          visit(at, static_cast<std::uint32_t>(slot));
      }
    }
  }
  return true;
}

/// Appends the transformed `message` and an LF to `out`. Each symbol is replaced with the one at
/// `replace(index)`, preserving its case. Every other byte is copied, and `pass` is called with it.
template <typename Replace, typename Pass>
[[gnu::flatten]] void replace_each_character(const WideSymbols& wide, Message& message, Buffer& out,
                                             Replace replace, Pass pass) {
  const std::string_view text = message.text;
  char* const start =
      out.room(text.size() * (wide.shortest() == wide.longest() ? 1 : wide.longest()) + 1);
  char* to = start;
  for (std::size_t at = 0; at < text.size();) {
    const Character character = wide.at(text, at);
    if (character.is_symbol()) {
      const auto [bytes, size] = wide.spelling(replace(character.index), character.capital);
      std::memcpy(to, bytes.data(), bytes.size());
      to += size;
    } else {
      pass(*to++ = text[at]);
    }
    at += character.size;
  }
  *to = kSeparator;
  message.result_size = to - start;
  out.resize(out.size() + message.result_size + 1);
}

/// Does the same to all messages, for a cipher that ignores the other bytes, which is much faster.
/// It calls `begin(replace, message)` before each message. `replace` is copied and then returned,
/// so that its state can stay in registers.
template <typename Replace, typename Begin>
[[gnu::flatten]] Replace replace_symbols(const Alphabet& alphabet, const Messages& messages,
                                         Buffer& out, Replace replace, Begin begin) {
  if (alphabet.is_ascii()) {
    char* const results = make_room(messages.list, out);
    for (char* to = results; const Message& message : messages.list) {
      to = copy_padded<kPadding>(message.text, to);
      *to++ = kSeparator;
    }
    const std::uint8_t* const ordinals = alphabet.ordinals().bytes.data();
    const std::uint8_t* const symbols = alphabet.symbols().bytes.data();
    const int from_table = alphabet.folds_case() ? ~0x20 : ~0;  // The case comes from the text.
    map_gathered(alphabet.ascii_set(), messages.list, results, 1, *messages.kernels,
                 [&](const GatheredSymbols piece) {
                   if (piece.is_first) begin(replace, *piece.message);
                   for (char& c : std::span(piece.begin, piece.end))
                     c = static_cast<char>(symbols[replace(ordinals[c - ByteTable::kFirst] - 1)] &
                                           (c | from_table));
                 });
    return replace;
  }
  const WideSymbols& wide = alphabet.wide();
  const WideSymbols::Spelling* const spellings = &wide.spelling(0, false);
  for (Message& message : messages.list) {
    begin(replace, message);
    const std::size_t start = out.size();
    out.append_padded(message.text);
    const auto replace_one = [&, copy = out.data() + start](std::size_t at, std::uint32_t slot) {
      const std::uint32_t result = 2 * replace(static_cast<int>(slot / 2)) + slot % 2;
      std::memcpy(copy + at, spellings[result].bytes.data(), 2);
    };
    if (for_each_two_byte_symbol(wide, message.text, *messages.kernels, replace_one)) {
      end_result(message, true, start, out);
    } else {
      out.resize(start);
      replace_each_character(wide, message, out, std::ref(replace), [](char /*c*/) {});
    }
  }
  return replace;
}

/// Calls `visit` with the index of each symbol in `text`, which must have the kernels' padding.
template <typename Visit>
void for_each_symbol(const Alphabet& alphabet, const Kernels& kernels, std::string_view text,
                     Visit visit) {
  if (!alphabet.is_ascii()) {
    const auto visit_wide = [&](std::size_t /*at*/, std::uint32_t slot) {
      visit(static_cast<int>(slot / 2));
    };
    if (!for_each_two_byte_symbol(alphabet.wide(), text, kernels, visit_wide))
      alphabet.for_each_in(text, visit);
    return;
  }
  constexpr std::size_t kStep = 2048;
  std::array<char, kStep + kPadding> symbols;
  for (std::size_t at = 0; at < text.size(); at += kStep) {
    const std::size_t count =
        kernels.compress(alphabet.ascii_set(), text.substr(at, kStep), symbols.data());
    for (const char symbol : std::span(symbols.data(), count)) visit(alphabet.number(symbol));
  }
}

}  // namespace untwist
