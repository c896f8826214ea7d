// For input in which every record has a key of its own.
#pragma once

#include <cstddef>
#include <functional>
#include <memory>
#include <string>
#include <string_view>
#include <unordered_map>

#include "core/recipe/cipher.hpp"

namespace untwist {

/// All that makes a key, but for its text.
struct KeyTemplate {
  static constexpr std::size_t kLongWord = 1024;

  const Cipher* cipher;
  KeyOptions options;
  Direction direction;

  /// `source` refers to the option that supplies the keys. Throws `Failure` if it does not suit the
  /// cipher or the other options.
  static KeyTemplate checked(const Cipher& cipher, KeyOptions options, Direction direction,
                             std::string_view source);

  /// The text of one. Only options that suit no key at all refuse a word of the usual length.
  std::string some_key(std::size_t word_length = kLongWord) const;
  /// That key, to stand for all. Throws `Failure` if no word of that length would do.
  Key representative(std::size_t word_length = kLongWord) const;
  /// Throws `Failure` if `text` is no key.
  Key with(std::string_view text) const;
};

/// Turns the texts of keys into transforms, and remembers the last few. One thread uses it.
class KeyCache {
 public:
  struct Found {
    const Transform* transform;     ///< Null for a bad key.
    std::string_view diagnostic{};  ///< Why it is bad, or else any warning.
  };

  explicit KeyCache(std::shared_ptr<const KeyTemplate> keys);

  /// What it gives lasts until the next call.
  Found find(std::string_view text);

 private:
  struct Entry {
    std::shared_ptr<const Transform> transform;
    std::string diagnostic;
  };
  struct Hash : std::hash<std::string_view> {
    using is_transparent = void;
  };

  const Entry& recall(std::string_view text);
  Entry parse(std::string_view text) const;

  std::shared_ptr<const KeyTemplate> template_;
  std::unique_ptr<Rekeyer> rekeyer_;
  std::unordered_map<std::string, Entry, Hash, std::equal_to<>> known_;
  std::size_t known_size_ = 0;
  std::size_t recalled_ = 0;  ///< Since `known_` was empty.
  std::size_t rest_ = 0;      ///< For so many more keys, none is remembered,
  Entry passing_;             ///< but held here while it is in use.
};

}  // namespace untwist
