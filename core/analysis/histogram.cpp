#include "core/analysis/histogram.hpp"

#include <algorithm>
#include <numeric>

namespace untwist {
namespace {

bool is_layout(char c) { return is_blank(c) || is_line_end(c); }

}  // namespace

double coincidence(std::span<const std::uint64_t> counts) {
  double total = 0;
  double same = 0;
  for (const std::uint64_t count : counts) {
    const auto n = static_cast<double>(count);
    total += n;
    same += n * (n - 1);
  }
  return total < 2 ? 0 : same / (total * (total - 1));
}

void Histogram::add(std::string_view text) {
  std::array<std::uint64_t, 128> seen{};
  for (std::size_t at = 0; at < text.size();) {
    if (const auto byte = static_cast<std::uint8_t>(text[at]); byte < seen.size()) {
      ++seen[byte];
      ++at;
    } else if (const Character letter = alphabet_->at(text, at); letter.is_symbol()) {
      ++by_letter_[letter.index];
      at += letter.size;
    } else {
      const std::size_t size = first_character(text.substr(at)).size();
      add_wide(text.substr(at, size));
      at += size;
    }
  }
  for (std::size_t byte = 0; byte < seen.size(); ++byte) {
    if (seen[byte] == 0) continue;
    const auto c = static_cast<char>(byte);
    ascii_[byte] += seen[byte];
    if (const Character letter = alphabet_->at({&c, 1}, 0); letter.is_symbol()) {
      by_letter_[letter.index] += seen[byte];
    } else if (!is_layout(c)) {
      others_ += seen[byte];
    }
  }
}

void Histogram::add_wide(std::string_view symbol) {
  ++others_;
  ++wide_others_;
  std::uint32_t bytes = 0;
  for (const char c : symbol) bytes = bytes << 8 | static_cast<std::uint8_t>(c);
  if (const auto known = wide_.find(bytes); known != wide_.end()) {
    ++known->second.count;
  } else if (wide_.size() < kMaxWideSymbols) {
    wide_.emplace(bytes, SymbolCount{std::string(symbol), 1});
  }
}

std::uint64_t Histogram::letters() const {
  return std::reduce(by_letter_.begin(), by_letter_.end());
}

std::vector<SymbolCount> Histogram::other_symbols() const {
  std::vector<SymbolCount> symbols;
  for (std::size_t byte = 0; byte < ascii_.size(); ++byte) {
    const auto c = static_cast<char>(byte);
    if (ascii_[byte] > 0 && !is_layout(c) && !alphabet_->at({&c, 1}, 0).is_symbol())
      symbols.push_back({{c}, ascii_[byte]});
  }
  for (const auto& [bytes, symbol] : wide_) symbols.push_back(symbol);
  std::ranges::sort(symbols, {}, &SymbolCount::symbol);
  std::ranges::stable_sort(symbols, std::greater(), &SymbolCount::count);
  return symbols;
}

std::uint64_t Histogram::count_of(std::string_view characters) const {
  std::uint64_t count = 0;
  for (const char c : characters) count += ascii_[static_cast<std::uint8_t>(c)];
  return count;
}

}  // namespace untwist
