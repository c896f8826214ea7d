#include "core/crack/key_checker.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <boost/endian/conversion.hpp>
#include <cmath>
#include <string>

#include "core/crack/confidence.hpp"
#include "core/crack/passages.hpp"
#include "core/language/costs.hpp"
#include "core/text/unicode.hpp"

namespace untwist {
namespace {

constexpr double kWeightsPerBit = 8;

std::size_t pair_index(char first, char second) {
  return static_cast<std::uint8_t>(first) | static_cast<std::uint8_t>(second) << 8;
}

std::string capital_of(std::string_view letter) {
  return unicode::utf8(unicode::uppercase(code_point(letter)));
}

/// Returns the bytes that the screen treats like `c`.
std::string_view class_of(const char& c) {
  return is_digit(c) ? "0123456789" : std::string_view(&c, 1);
}

/// Sums the weights of every `Stride`th pair of bytes that are `distance` apart, starting at
/// `bits`.
template <std::size_t Stride>
KeyChecker::Screening screen_pairs(std::string_view text, const std::int8_t* weights,
                                   std::size_t distance, double bits) {
  constexpr std::size_t kPairs = 8;  // Summing them in blocks shortens the chain of dependencies.
  constexpr std::size_t kStep = kPairs * Stride;
  // The quick screen must seldom find anything in a log, so it ignores thinly spread evidence.
  constexpr int kDrift =
      Stride > 1 ? static_cast<int>(tuning::kScreenDriftBits * kWeightsPerBit * kPairs) : 0;
  const std::size_t end = text.size() - std::min(text.size(), distance);
  auto sum = static_cast<std::int64_t>(bits * kWeightsPerBit);
  std::int64_t most = 0;
  std::size_t most_at = 0;
  for (std::size_t at = 0; at < end; at += kStep) {
    int block = -kDrift;
    if (distance == 1 && at + kStep <= end) [[likely]] {
      const auto* bytes = reinterpret_cast<const unsigned char*>(&text[at]);
#pragma GCC unroll 8
      for (std::size_t i = 0; i < kStep; i += Stride)
        block += weights[boost::endian::load_little_u16(bytes + i)];
    } else {
      for (std::size_t i = at; i < std::min(at + kStep, end); i += Stride)
        block += weights[pair_index(text[i], text[i + distance])];
    }
    // Old evidence fades, so that the result is the worst passage and not the longest.
    sum += block - static_cast<std::int64_t>(sum * kStep / kPassageBytes);
    sum &= ~(sum >> 63);  // This is max(sum, 0) without a branch.
    if (sum > most) [[unlikely]] {
      most = sum;
      most_at = at;
    }
  }
  return {static_cast<double>(most) / kWeightsPerBit, std::min(most_at + kStep, end),
          static_cast<double>(sum) / kWeightsPerBit};
}

}  // namespace

KeyChecker::KeyChecker(const Solution& solution, std::span<const LanguageModel* const> models)
    : sample_(solution.plaintext),
      models_{solution.model},
      known_share_(score_text(*solution.model, sample_).known_share()),
      letter_size_(solution.model->letters().spelling(0).size()) {
  for (const std::string& letter : solution.uncertainty.unseen_letters)
    unseen_letters_.insert(unseen_letters_.end(), {letter, capital_of(letter)});
  std::ranges::remove_copy(models, std::back_inserter(models_), solution.model);
}

// The weight of a pair of bytes is its log-likelihood ratio: how much likelier it is in text under
// a wrong key than in plaintext. Most inputs end within the sample, so the table is built on
// constraint.
const std::vector<std::int8_t>& KeyChecker::weights() const {
  std::call_once(has_weights_, [this] {
    const auto weight = [](double bits) {
      return static_cast<std::int8_t>(std::clamp(bits * kWeightsPerBit, -127.0, 127.0));
    };
    weights_.assign(1 << 16, weight(tuning::kWordlessBitsPerByte));
    const LanguageModel& model = *models_[0];
    const Quadgrams& table = model.spaced();
    std::vector<std::string> last_bytes;  // For each symbol of the table.
    for (int letter = 0; letter < model.letters().size(); ++letter) {
      const std::string_view spelling = model.letters().spelling(letter);
      last_bytes.push_back({spelling.back(), capital_of(spelling).back()});
    }
    last_bytes.emplace_back(" \n.,'");
    for (std::size_t first = 0; first < last_bytes.size(); ++first) {
      for (std::size_t second = 0; second < last_bytes.size(); ++second) {
        const int as_wrong =
            second == table.gap() ? table.cost_alone(second) : model.irregular_cost(second);
        const double bits = first == table.gap() && second == first
                                ? 0
                                : in_bits(table.cost_after(first, second) - as_wrong);
        for (const char a : last_bytes[first]) {
          for (const char b : last_bytes[second]) weights_[pair_index(a, b)] = weight(bits);
        }
      }
    }
    // Whatever recurs in the sample is ordinary in this input, however rare it is in the language.
    std::vector<bool> has_occurred(weights_.size());
    for (std::size_t at = letter_size_; at < sample_.size(); ++at) {
      const std::size_t pair =
          pair_index(class_of(sample_[at - letter_size_])[0], class_of(sample_[at])[0]);
      const bool has_recurred = has_occurred[pair];
      has_occurred[pair] = true;
      if (!has_recurred || (is_letter(sample_[at]) && weights_[pair] < weight(2))) continue;
      for (const char a : class_of(sample_[at - letter_size_])) {
        for (const char b : class_of(sample_[at]))
          weights_[pair_index(a, b)] =
              std::min(weights_[pair_index(a, b)], weight(is_letter(b) ? 0 : -0.25));
      }
    }
  });
  return weights_;
}

KeyChecker::Screening KeyChecker::screen(std::string_view plaintext, double bits) const {
  return screen_pairs<1>(plaintext, weights().data(), letter_size_, bits);
}

// The stride is odd, so that it reaches the last bytes of two-byte letters too.
KeyChecker::Screening KeyChecker::screen_quickly(std::string_view plaintext) const {
  return screen_pairs<9>(plaintext, weights().data(), letter_size_, 0);
}

std::size_t KeyChecker::find_unseen_letter(std::string_view plaintext) const {
  std::size_t first = std::string_view::npos;
  for (const std::string& letter : unseen_letters_) first = std::min(first, plaintext.find(letter));
  return first;
}

std::optional<Warning> KeyChecker::check(std::string_view plaintext, std::string_view ciphertext,
                                         bool ends_input) const {
  if (const std::size_t at = find_unseen_letter(plaintext); at != std::string_view::npos) {
    return Warning{
        fmt::format("the letter {} is uncertain, because it does not occur in the sample "
                    "from which the key was found; give the key to 'untwist decode' with "
                    "that letter corrected",
                    character_at(plaintext, at)),
        1 + static_cast<std::size_t>(std::ranges::count(plaintext.substr(0, at), '\n'))};
  }
  std::optional<Warning> warning;
  for (const LanguageModel* model : models_) {
    if (model->letters().is_ascii() != models_[0]->letters().is_ascii()) continue;
    Rivals rivals;
    add_passage_rivals(
        {plaintext, ciphertext, *model, score_text(*model, plaintext), known_share_,
         tuning::kDistantBoundaryBits, ends_input ? 0 : tuning::kDistantBoundaryBits},
        rivals);
    if (confidence_against(rivals) >= tuning::kSureConfidence) return std::nullopt;
    if (!warning) warning = std::ranges::max(rivals, {}, &Rival::gain).warning;
  }
  return warning;
}

}  // namespace untwist
