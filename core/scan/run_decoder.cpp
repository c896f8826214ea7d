#include "core/scan/run_decoder.hpp"

#include <algorithm>
#include <memory>
#include <utility>

#include "core/kernels/kernels.hpp"
#include "core/recipe/registry.hpp"
#include "core/scan/text_evidence.hpp"
#include "core/tuning.hpp"

namespace untwist {
namespace {

void keep_better(std::optional<Finding>& best, std::optional<Finding> other) {
  if (other && (!best || other->gain > best->gain)) best = std::move(other);
}

}  // namespace

/// A depth-first search for the layers of one run.
class RunDecoder::Attempt {
 public:
  Attempt(const RunDecoder& decoder, const CandidateRun& run)
      : decoder_(decoder),
        run_(run),
        limit_(expansion_limit(run.text.size())),
        work_left_(kWorkFactor * limit_) {}

  /// Applies `step` to `message`, and returns the best text at or beneath the result.
  std::optional<Finding> through(const Step& step, std::string_view message) {
    if (recipe_.steps.size() == kMaxLayers || message.size() > work_left_) return std::nullopt;
    Buffer bytes;
    const bool is_good =
        step.cipher->expands ? expand(step, message, bytes) : apply_step(step, message, bytes);
    work_left_ -= std::min(work_left_, std::max(message.size(), bytes.size()));
    const bool is_too_large = bytes.size() > limit_;
    if (bytes.empty() || !(is_good || is_too_large) || !decoder_.filter_.admits(bytes.view()))
      return std::nullopt;
    recipe_.steps.push_back(step);
    std::optional<Finding> found =
        is_too_large ? Finding{.run = run_.text, .recipe = recipe_, .is_too_large = true}
                     : beneath(std::move(bytes));
    recipe_.steps.pop_back();
    return found;
  }

 private:
  static constexpr std::size_t kMaxLayers = 8;
  /// All the steps that are tried for a run may together handle this many times the limit.
  static constexpr std::size_t kWorkFactor = 6;

  /// Stops as soon as the result passes the limit.
  bool expand(const Step& step, std::string_view message, Buffer& out) const {
    constexpr std::size_t kSlice = 64;
    const std::unique_ptr<Stream> stream = step.key->transform->stream(best_kernels());
    while (!message.empty()) {
      const std::string_view slice = message.substr(0, kSlice + (limit_ - out.size()) / 1024);
      message.remove_prefix(slice.size());
      if (!stream->write(slice, out) || out.size() > limit_) return false;
    }
    return stream->finish(out);
  }

  bool is_sparse() const { return run_.is_sparse && recipe_.steps.size() == 1; }

  /// The quick test of whether `bytes` may be in `code`.
  bool suits(const Code& code, std::string_view bytes, bool is_text) const {
    constexpr std::size_t kLongestUntested = 4096;  // Such a code may take quadratic time.
    const Cipher& cipher = *code.step.cipher;
    if (cipher.has_binary_ciphertext()) return !is_text && may_start(cipher, bytes);
    if (!is_text) return false;
    if (code.prefix) return code.prefix->passes(bytes, decoder_.filter_);
    if (recipe_.steps.back().cipher->takes_key()) return false;
    if (is_sparse()) return cipher.scan.escapes != nullptr && cipher.scan.escapes->is_dense(bytes);
    return cipher.appearance.matches != nullptr ? cipher.appearance.matches(bytes)
                                                : bytes.size() <= kLongestUntested;
  }

  /// Text beneath a code is strong evidence for that code, so the codes are tried first.
  std::optional<Finding> beneath(Buffer bytes) {
    const bool is_text = is_readable(bytes.view());
    std::optional<Finding> best;
    for (const Code& code : decoder_.codes_) {
      if (suits(code, bytes.view(), is_text)) keep_better(best, through(code.step, bytes.view()));
    }
    if (best) return best;
    const std::optional<double> saving = is_text ? saving_of(bytes.view()) : std::nullopt;
    if (may_have_key(bytes.view(), saving)) {
      for (const Cipher* cipher : decoder_.keyed_ciphers_) {
        for (const std::string& key : cipher->scan.likely_keys(bytes.view()))
          keep_better(best, through(step_of(*cipher, key), bytes.view()));
      }
    }
    // Text is cheaper than its encoding, but also shorter, so the two gains are not comparable.
    const bool has_inner_code = best && best->recipe.steps.size() > recipe_.steps.size() + 1;
    if (saving && !has_inner_code) keep_better(best, as_find(std::move(bytes), *saving));
    return best;
  }

  /// `saving` is that of `bytes` as they are.
  bool may_have_key(std::string_view bytes, std::optional<double> saving) const {
    const WordList& words = *decoder_.words_;
    if (recipe_.steps.back().cipher->takes_key() || is_sparse()) return false;
    if (!words.empty() && bytes.size() < kShortestCodeUnderKey && !words.occurs_under_xor(bytes))
      return false;
    const auto scored = static_cast<double>(std::min(bytes.size(), tuning::kScannedSample));
    return !saving || *saving < tuning::kClearTextBitsPerByte * scored;
  }

  std::ptrdiff_t keys() const {
    return std::ranges::count_if(recipe_.steps, &Cipher::takes_key, &Step::cipher);
  }

  /// Returns what `text` saves over random bytes, or nothing if it is not wanted.
  std::optional<double> saving_of(std::string_view text) const {
    const WordList& words = *decoder_.words_;
    // A few escapes do not hide a text, but they may hide a word.
    if (!words.empty()) {
      const std::size_t word = words.longest_in(text);
      if (word == 0 || (is_sparse() && words.longest_in(run_.text) > 0)) return std::nullopt;
      return saving_as_text(text) + bits_of_match(word);
    }
    if (text.size() < kShortestFind || is_sparse()) return std::nullopt;
    // A key is only a guess, which the text must confirm unless a decompressor has.
    const bool is_guess = keys() > 0 && !recipe_.steps.back().cipher->expands;
    return is_guess ? saving_as_language(text) : saving_as_text(text);
  }

  std::optional<Finding> as_find(Buffer text, double saving) const {
    const DigitSyntax* digits = run_.code->scan.digits;
    double gain = saving - tuning::kKeyedStepBits * static_cast<double>(keys());
    if (digits != nullptr && gain > 0) gain -= saving_as_written(run_.text, *digits);
    // Neither compressed text nor escapes occur by chance. Nor does a wanted word, unless many keys
    // were tried.
    const bool is_only_escaped =
        digits == nullptr && recipe_.steps.size() == 1 && count_controls(text.view()) == 0;
    const bool is_certain = recipe_.steps.back().cipher->expands || is_only_escaped ||
                            (keys() == 0 && !decoder_.words_->empty());
    if (gain < tuning::kFindBits && !is_certain) return std::nullopt;
    return Finding{run_.text, recipe_, std::move(text), gain};
  }

  const RunDecoder& decoder_;
  const CandidateRun& run_;
  std::size_t limit_;
  std::size_t work_left_;
  Recipe recipe_;  ///< The steps down to the bytes that are being examined.
};

RunDecoder::RunDecoder(const WordList& words) : words_(&words) {
  for (const Cipher* cipher : all_ciphers()) {
    if (cipher->scan.likely_keys != nullptr) keyed_ciphers_.push_back(cipher);
    if (!cipher->is_byte_code() || cipher->takes_key()) continue;
    Code& code = codes_.emplace_back(Code{step_of(*cipher), std::nullopt});
    if (cipher->scan.digits != nullptr) code.prefix.emplace(*cipher->scan.digits);
  }
}

std::size_t RunDecoder::expansion_limit(std::size_t size) {
  constexpr std::size_t kFactor = 256;
  constexpr std::size_t kMax = 16 << 20;
  return std::max(std::min(kFactor * size, kMax), size);
}

std::optional<Finding> RunDecoder::decode(const CandidateRun& run) const {
  const auto code =
      std::ranges::find(codes_, run.code, [](const Code& each) { return each.step.cipher; });
  return Attempt(*this, run).through(code->step, run.text);
}

}  // namespace untwist
