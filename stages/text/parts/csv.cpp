#include "stages/text/parts/csv.hpp"

#include <algorithm>

namespace untwist {

std::string Cell::unescaped() const {
  std::string plain;
  for (std::string_view rest = text; !rest.empty();) {
    const std::size_t quote = escaped ? std::min(rest.find('"'), rest.size()) : rest.size();
    plain += rest.substr(0, quote + 1);
    rest.remove_prefix(std::min(quote + 2, rest.size()));
  }
  return plain;
}

void SeparatorCount::add(std::string_view line) {
  bool may_open = !quoted_;
  for (const char c : line) {
    const std::size_t usual = quoted_ ? kUsual.size() : kUsual.find(c);
    if (usual < kUsual.size()) ++counts_[usual];
    const bool closes = quoted_ && c == '"';
    if (c == '"') quoted_ = !quoted_ && may_open;
    may_open = closes || usual < kUsual.size() || (may_open && c == ' ');
  }
}

char SeparatorCount::commonest() const {
  return has_any() ? kUsual[std::ranges::max_element(counts_) - counts_.begin()] : ',';
}

}  // namespace untwist
