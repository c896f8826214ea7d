#include "core/recipe/key_cache.hpp"

#include <utility>

#include "core/ciphers/transforms/periodic.hpp"
#include "core/error.hpp"

namespace untwist {

KeyTemplate KeyTemplate::checked(const Cipher& cipher, KeyOptions options, Direction direction,
                                 std::string_view source) {
  if (!cipher.takes_key()) throw Failure("{} has no key, so it takes no {}", cipher.name, source);
  if (const Parameter* key = options.key_parameter())
    throw Failure("give {} or {}, not both", key->ref(), source);
  if (options.choice(parameter::restart, Restart::line) == Restart::file) {
    throw Failure(
        "with {} each record has its own key, which cannot continue across records; leave out {}",
        source, parameter::restart.ref());
  }
  if (cipher.takes(parameter::restart)) options.choose(parameter::restart, Restart::line);
  return {&cipher, std::move(options), direction};
}

std::string KeyTemplate::some_key(std::size_t word_length) const {
  Random random(0);
  return cipher->random_key({random, options, 1, word_length});
}

Key KeyTemplate::representative(std::size_t word_length) const {
  Key key = with(some_key(word_length));
  key.review = nullptr;
  key.options[parameter::key].reset();
  return key;
}

Key KeyTemplate::with(std::string_view text) const {
  KeyOptions whole = options;
  whole[parameter::key] = text;
  return cipher->key(whole, direction);
}

KeyCache::KeyCache(std::shared_ptr<const KeyTemplate> keys) : template_(std::move(keys)) {
  if (const auto make = template_->cipher->rekeyer)
    rekeyer_ = make(template_->options, template_->direction);
}

KeyCache::Found KeyCache::find(std::string_view text) {
  if (text.empty()) return {nullptr, "the record's key is missing or empty"};
  if (const Transform* transform = rekeyer_ ? rekeyer_->with(text) : nullptr) return {transform};
  const Entry& entry = look_up(text);
  return {entry.transform.get(), entry.diagnostic};
}

const KeyCache::Entry& KeyCache::look_up(std::string_view text) {
  // The cache's size limit is large enough for all keys of `affine53`, for example. An entry's size
  // is an estimate, which grows with the length of the key and of the alphabet as its transform
  // does.
  constexpr std::size_t kMaxKnown = 1 << 20;
  constexpr std::size_t kEntrySize = 256;
  constexpr std::size_t kBypassesPerKey = 16;

  if (const auto known = known_.find(text); known != known_.end()) {
    ++hits_;
    return known->second;
  }
  if (known_size_ > kMaxKnown) {
    // If the hit rate was low, bypass the cache for a while. Caching keys that rarely recur doubles
    // the cost of parsing them.
    if (hits_ < known_.size() / 4) bypass_count_ = kBypassesPerKey * known_.size();
    known_.clear();
    known_size_ = hits_ = 0;
  }
  if (bypass_count_ > 0) {
    --bypass_count_;
    return uncached_entry_ = parse(text);
  }
  const auto& alphabet = template_->options[parameter::alphabet];
  known_size_ += kEntrySize + text.size() + (alphabet ? alphabet->size() : 0);
  return known_.emplace(text, parse(text)).first->second;
}

KeyCache::Entry KeyCache::parse(std::string_view text) const try {
  const Key key = template_->with(text);
  Entry entry{key.transform, {}};
  for (const KeyWarning& warning : key.warnings) {
    if (warning.parameter == &parameter::key) entry.diagnostic = "the key " + warning.text;
  }
  return entry;
} catch (const Failure& failure) {
  return {nullptr, failure.what()};
}

}  // namespace untwist
