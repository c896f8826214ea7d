#include "core/scan/run_finder.hpp"

#include <algorithm>
#include <array>
#include <boost/endian/conversion.hpp>
#include <tuple>

#include "core/recipe/registry.hpp"

namespace untwist {
namespace {

/// Returns `digits` without a last one that completes no byte, or else with the padding that
/// follows them in `text`.
std::string_view as_whole_bytes(std::string_view digits, const Cipher& code,
                                std::string_view text) {
  const unsigned bits = code.scan.digits->bits;
  if (digits.size() * bits % 8 >= bits) return digits.substr(0, digits.size() - 1);
  const char* end = digits.end();
  while ((end - digits.begin()) % code.wrapping.group_size != 0 && end < text.end() &&
         code.wrapping.padding.find(*end) != std::string_view::npos)
    ++end;
  return {digits.begin(), end};
}

bool is_same_place(std::string_view one, std::string_view other) {
  return one.data() == other.data() && one.size() == other.size();
}

/// Returns the offset of the first escape in `text`, or else its size.
std::size_t find_escape(const EscapeSyntax& syntax, std::string_view text) {
  std::size_t at = text.find(syntax.marker);
  while (at < text.size() && syntax.size_at(text.substr(at)) == 0)
    at = text.find(syntax.marker, at + 1);
  return std::min(at, text.size());
}

/// Takes escapes off the front of `rest`, with the characters between and after them.
void skip_escapes(const EscapeSyntax& syntax, std::string_view& rest) {
  const auto may_be_unescaped = [&](char c) {
    return syntax.is_literal(c) || syntax.may_be_literal(c);
  };
  const auto escape_size = [&](std::string_view text) {
    return text.starts_with(syntax.marker) ? syntax.size_at(text) : 0;
  };
  bool has_punctuation = false;
  for (std::size_t size = 0; (size = escape_size(rest)) > 0;) {
    rest.remove_prefix(size);
    std::string_view after = rest.substr(0, syntax.longest_gap);
    const std::size_t gap = take_while(after, may_be_unescaped).size();
    // A slash after an escape starts a path, as in a shell command.
    has_punctuation |= rest.starts_with('/');
    if (const std::size_t literal = take_while(rest, syntax.is_literal).size();
        gap > literal && escape_size(rest.substr(gap - literal)) > 0) {
      rest.remove_prefix(gap - literal);
      has_punctuation = true;
    }
  }
  // An encoder that has left such characters unescaped within the run may have done so at its end.
  if (has_punctuation) take_while(rest, [&](char c) { return c != ' ' && may_be_unescaped(c); });
}

}  // namespace

/// One vector pass finds the runs of any digits, and only those are searched for each alphabet.
/// Each alphabet and each kind of escape has a cursor, and their runs are merged.
class RunFinder::Pass {
 public:
  Pass(const RunFinder& finder, std::string_view text, const OnRun& visit)
      : finder_(finder), text_(text), visit_(visit), digits_(finder.digit_sets_.size()) {
    for (const Cipher* code : finder.escape_codes_)
      take_escapes(escapes_.emplace_back(Cursor{text, {{}, code}}));
  }

  void run() {
    for (std::string_view rest = text_; !rest.empty();) {
      const std::string_view digits =
          finder_.kernels_->find_run(finder_.all_digits_, rest, finder_.shortest_);
      rest = {digits.end(), rest.end()};
      if (digits.empty()) break;
      // A log repeats its names, so the runs without a find are worth remembering.
      std::string_view& known = without_find_[slot_of(digits)];
      if (escape_before(digits) != nullptr) {
        visit_digits(digits);
      } else if (known != digits && !visit_digits(digits)) {
        known = digits;
      }
    }
    visit_escapes_before(text_.end());
  }

 private:
  struct Cursor {
    std::string_view rest;  ///< The text after `next`.
    CandidateRun next;      ///< It is empty if there are no more runs.

    std::tuple<bool, const char*, const char*> order() const {
      return {next.text.empty(), next.text.begin(), next.text.end()};
    }
  };

  /// Hashes only the size and the first eight bytes, since this is done for every run.
  static std::uint8_t slot_of(std::string_view digits) {
    const std::uint64_t start =
        boost::endian::load_little_u64(reinterpret_cast<const unsigned char*>(digits.data()));
    return (start + digits.size()) * 0x9E3779B97F4A7C15 >> 56;
  }

  /// Visits the runs of each alphabet within `digits`, and returns whether one is a find.
  bool visit_digits(std::string_view digits) {
    bool has_run = false;
    for (std::size_t i = 0; i < digits_.size(); ++i) {
      digits_[i].rest = digits;
      has_run |= take_digits(i);
    }
    bool has_find = false;
    for (CandidateRun last{}; has_run;) {
      const auto first = std::ranges::min_element(digits_, {}, &Cursor::order);
      const CandidateRun run = first->next;
      if (run.text.empty()) break;
      visit_escapes_before(run.text.begin() + 1);
      // Most runs are in several alphabets of their code.
      if (run.code != last.code || !is_same_place(run.text, last.text))
        has_find |= visit_(last = run);
      take_digits(first - digits_.begin());
    }
    return has_find;
  }

  void visit_escapes_before(const char* end) {
    for (;;) {
      Cursor& first = *std::ranges::min_element(escapes_, {}, &Cursor::order);
      if (first.next.text.empty() || first.next.text.begin() >= end) return;
      visit_(first.next);
      take_escapes(first);
    }
  }

  /// Returns the syntax whose marker comes just before `digits`, or null.
  const EscapeSyntax* escape_before(std::string_view digits) const {
    for (const Cursor& cursor : escapes_) {
      const EscapeSyntax* syntax = cursor.next.code->scan.escapes;
      if (digits.begin() > text_.begin() && digits.begin()[-1] == syntax->marker) return syntax;
    }
    return nullptr;
  }

  /// The first digits of a run may be the end of an escape, as in `%3D` or `\n`.
  std::string_view without_escape(std::string_view digits) const {
    const EscapeSyntax* syntax = escape_before(digits);
    const std::size_t size =
        syntax == nullptr ? 0 : syntax->size_at({digits.begin() - 1, text_.end()});
    return size == 0 ? digits : digits.substr(std::min(size - 1, digits.size()));
  }

  /// Advances the cursor of a digit set, and returns whether it has a run.
  bool take_digits(std::size_t index) {
    const DigitSet& set = finder_.digit_sets_[index];
    auto& [rest, next] = digits_[index];
    while (rest.size() >= set.shortest) {
      std::string_view digits = finder_.kernels_->find_run(set.members, rest, set.shortest);
      rest = {digits.end(), rest.end()};
      if (digits.empty()) break;
      digits = without_escape(digits);
      if (digits.size() < set.shortest) continue;
      // The next alphabet of the same code often has a run that starts in the same way.
      const char* const tested_end = set.prefix.digits_of(digits).end();
      if (rejected_ == std::tuple(set.code, digits.begin(), tested_end)) continue;
      if (set.prefix.passes(digits, finder_.filter_)) {
        next = {as_whole_bytes(digits, *set.code, text_), set.code};
        return true;
      }
      rejected_ = {set.code, digits.begin(), tested_end};
    }
    next.text = {};
    return false;
  }

  void take_escapes(Cursor& cursor) const {
    auto& [rest, next] = cursor;
    const EscapeSyntax& syntax = *next.code->scan.escapes;
    for (next.text = {}; next.text.size() <= finder_.fewest_bytes_;) {
      const char* const least = rest.begin();
      rest.remove_prefix(find_escape(syntax, rest));
      next.text = {};
      if (rest.empty()) return;
      const char* begin = rest.begin();
      while (begin > least && syntax.is_literal(begin[-1])) --begin;
      skip_escapes(syntax, rest);
      next.text = {begin, rest.begin()};
    }
    next.is_sparse = !syntax.is_dense(next.text);
  }

  const RunFinder& finder_;
  std::string_view text_;
  const OnRun& visit_;
  std::vector<Cursor> digits_;
  std::vector<Cursor> escapes_;
  std::array<std::string_view, 256> without_find_{};
  /// The code and the digits that failed the quick test last.
  std::tuple<const Cipher*, const char*, const char*> rejected_{};
};

RunFinder::RunFinder(std::size_t fewest_bytes, const Kernels& kernels)
    : fewest_bytes_(fewest_bytes), kernels_(&kernels), all_digits_([](char) { return false; }) {
  for (const Cipher* code : all_ciphers()) {
    if (code->scan.escapes != nullptr) escape_codes_.push_back(code);
    const DigitSyntax* syntax = code->scan.digits;
    if (syntax == nullptr) continue;
    const std::size_t shortest =
        std::min((8 * fewest_bytes + syntax->bits - 1) / syntax->bits, kLongestMinimumRun);
    shortest_ = std::min(shortest_, shortest);
    for (const std::string_view alphabet : syntax->alphabets) {
      const AsciiSet members([&](char c) { return alphabet.find(c) != std::string_view::npos; });
      all_digits_ =
          AsciiSet([&](char c) { return all_digits_.contains(c) || members.contains(c); });
      digit_sets_.push_back({code, members, DigitPrefix(*syntax), shortest});
    }
  }
}

void RunFinder::for_each_run(std::string_view text, const OnRun& visit) const {
  Pass(*this, text, visit).run();
}

}  // namespace untwist
