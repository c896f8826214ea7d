// Builds and caches keys for input in which every record has its own key.
#pragma once

#include <cstddef>
#include <functional>
#include <memory>
#include <string>
#include <string_view>
#include <unordered_map>

#include "core/recipe/cipher.hpp"

namespace untwist {

/// Everything that is needed to build a key, except the key's text.
struct KeyTemplate {
  static constexpr std::size_t kLongWord = 1024;

  const Cipher* cipher;
  KeyOptions options;
  Direction direction;

  /// Validates the arguments and creates a template. `source` names the option that supplies the
  /// keys. Throws `Failure` if that option conflicts with the cipher or the other options.
  static KeyTemplate checked(const Cipher& cipher, KeyOptions options, Direction direction,
                             std::string_view source);

  /// Returns the text of an arbitrary key. A word of the default length is rejected only by options
  /// that would reject every key.
  std::string some_key(std::size_t word_length = kLongWord) const;
  /// Builds the key from `some_key`, as a stand-in for all the records' keys. Throws `Failure` if
  /// the options allow no word of that length.
  Key representative(std::size_t word_length = kLongWord) const;
  /// Throws `Failure` if `text` is not a valid key.
  Key with(std::string_view text) const;
};

/// Converts key text to transforms, and caches recent results. This class is not thread-safe.
class KeyCache {
 public:
  struct Found {
    const Transform* transform;     ///< Null if the key is invalid.
    std::string_view diagnostic{};  ///< The error if the key is invalid, or else any warning.
  };

  explicit KeyCache(std::shared_ptr<const KeyTemplate> keys);

  /// The result is valid until the next call.
  Found find(std::string_view text);

 private:
  struct Entry {
    std::shared_ptr<const Transform> transform;
    std::string diagnostic;
  };
  struct Hash : std::hash<std::string_view> {
    using is_transparent = void;
  };

  const Entry& look_up(std::string_view text);
  Entry parse(std::string_view text) const;

  std::shared_ptr<const KeyTemplate> template_;
  std::unique_ptr<Rekeyer> rekeyer_;
  std::unordered_map<std::string, Entry, Hash, std::equal_to<>> known_;
  std::size_t known_size_ = 0;
  std::size_t hits_ = 0;          ///< The number of cache hits since `known_` was last cleared.
  std::size_t bypass_count_ = 0;  ///< The number of further keys that will bypass the cache.
  Entry uncached_entry_;          ///< Holds an uncached entry while it is in use.
};

}  // namespace untwist
