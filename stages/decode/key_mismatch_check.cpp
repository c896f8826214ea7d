#include "stages/decode/key_mismatch_check.hpp"

#include <algorithm>
#include <utility>

#include "core/crack/node.hpp"
#include "core/language/built_in.hpp"
#include "core/text/coverage.hpp"

namespace untwist {
namespace {

class KeyMismatchObserver final : public Observer {
 public:
  explicit KeyMismatchObserver(const Kernels& kernels) : kernels_(&kernels) {}

  bool needs_each_record() const override {
    return checks_.empty() || !std::ranges::all_of(checks_, &KeyMismatchCheck::is_done);
  }

  void observe(const Observation& seen, Results& results) override {
    if (!needs_each_record() || seen.runner.key_at(0) == nullptr) return;
    checks_.resize(seen.runner.recipe().steps.size(), {true, *kernels_});
    const Batch* batch = seen.batch;
    const bool has_record = batch == nullptr || !batch->records().empty() || batch->fault;
    for (std::size_t order = 0; order < checks_.size(); ++order) {
      const Key& key = *seen.runner.key_at(order);
      const std::span<const Message> messages = seen.runner.messages_at(order);
      has_record ? checks_[order].observe_record(key, messages, results)
                 : checks_[order].observe(key, messages, results);
    }
    if (batch != nullptr && batch->ends_key) finish(results);
  }

  void finish(Results& results) override {
    for (KeyMismatchCheck& check : checks_) check.conclude(results);
  }

 private:
  const Kernels* kernels_;
  std::vector<KeyMismatchCheck> checks_;
};

}  // namespace

std::unique_ptr<Observer> key_mismatch_observer(const Kernels& kernels) {
  return std::make_unique<KeyMismatchObserver>(kernels);
}

void KeyMismatchCheck::observe(const Key& key, std::span<const Message> messages,
                               Results& results) {
  if (!done_ && key_ == nullptr) {
    key_ = &key;
    if (key.alphabet) alphabet_ = &*key.alphabet;
    // A guessed default, such as that of jayviru's `inverted`, may be wrong only near the end of
    // the key, so a longer key needs a larger sample.
    if (key.review != nullptr)
      review_size_ = std::min(160 + 2 * key.options.key_text().size(), kCrackSample);
    done_ = results.filter.is_quiet() || (key.review == nullptr && !key.alphabet);
  }
  for (std::size_t i = 0; i < messages.size() && !done_; ++i) {
    const std::string_view text = messages[i].text;
    for (std::size_t start = 0, end = 0; start <= text.size() && !done_; start = end + 1) {
      end = std::min(text.find('\n', start), text.size());
      add(text.substr(start, end - start), results);
    }
  }
}

void KeyMismatchCheck::conclude(Results& results) {
  if (key_ == nullptr || std::exchange(done_, true)) return;
  review(results);
  if (alphabet_ != nullptr) warn_of_alphabet(lacking_letters(*alphabet_, sample_), results);
}

void KeyMismatchCheck::add(std::string_view line, Results& results) {
  const std::size_t enough = std::max(review_size_, kCheckedBytes);
  line = line.substr(0, enough - sample_.size());
  if (!line.empty()) sample_.append(line).push_back('\n');
  if (alphabet_ != nullptr) warn_of_alphabet(lacking_case(*alphabet_, line), results);
  if (sample_.size() >= review_size_) review(results);
  if (sample_.size() >= enough || ++lines_ == kCheckedBytes) conclude(results);
}

void KeyMismatchCheck::review(Results& results) {
  if (review_size_ == 0) return;
  const auto start = std::string_view(sample_).substr(0, std::exchange(review_size_, 0));
  if (auto warning = key_->review(*key_, start, english(), *kernels_))
    results.report({Severity::warning, 0, std::move(*warning)});
}

void KeyMismatchCheck::warn_of_alphabet(std::optional<std::string> warning, Results& results) {
  if (!warning) return;
  results.report({Severity::warning, 0, std::move(*warning)});
  alphabet_ = nullptr;
}

}  // namespace untwist
