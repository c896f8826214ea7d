// The Arrow C data and stream interfaces. Their specification fixes the members of these structs
// and their order, and has each user declare them, so that no Arrow library is needed.
#pragma once

#include <array>
#include <cstdint>
#include <utility>

namespace untwist::python {

struct ArrowSchema {
  static constexpr std::int64_t kNullable = 2;

  const char* format;
  const char* name;
  const char* metadata;
  std::int64_t flags;
  std::int64_t n_children;
  ArrowSchema** children;
  ArrowSchema* dictionary;
  void (*release)(ArrowSchema*);
  void* private_data;
};

struct ArrowArray {
  std::int64_t length;
  std::int64_t null_count;
  std::int64_t offset;
  std::int64_t n_buffers;
  std::int64_t n_children;
  const void** buffers;
  ArrowArray** children;
  ArrowArray* dictionary;
  void (*release)(ArrowArray*);
  void* private_data;
};

struct ArrowArrayStream {
  int (*get_schema)(ArrowArrayStream*, ArrowSchema*);
  int (*get_next)(ArrowArrayStream*, ArrowArray*);
  const char* (*get_last_error)(ArrowArrayStream*);
  void (*release)(ArrowArrayStream*);
  void* private_data;
};

/// Owns one of the three structs. A struct is moved by copying it and clearing `release`.
template <typename Struct>
class Owned : public Struct {
 public:
  Owned() : Struct{} {}
  explicit Owned(Struct& source) : Struct(source) { source.release = nullptr; }
  Owned(Owned&& other) noexcept : Owned(static_cast<Struct&>(other)) {}
  ~Owned() {
    if (this->release != nullptr) this->release(this);
  }
};

/// One row of an array of views.
struct ArrowView {
  static constexpr std::int32_t kLongestInline = 12;

  /// A short text is stored in the view, in place of the last three members.
  const char* inline_text() const { return reinterpret_cast<const char*>(this) + sizeof size; }
  char* inline_text() { return reinterpret_cast<char*>(this) + sizeof size; }

  std::int32_t size;
  std::array<char, 4> prefix;
  std::int32_t buffer;
  std::int32_t offset;
};

/// One of Arrow's six types for strings and binaries of variable size.
struct TextType {
  enum class Layout : std::uint8_t { offsets, large_offsets, views };

  const char* format;
  const char* name;
  Layout layout;
  bool is_utf8;
};

inline constexpr TextType kString{"u", "string", TextType::Layout::offsets, true};
inline constexpr TextType kLargeBinary{"Z", "large_binary", TextType::Layout::large_offsets, false};
inline constexpr std::array kTextTypes{
    kString,
    TextType{"U", "large_string", TextType::Layout::large_offsets, true},
    TextType{"vu", "string_view", TextType::Layout::views, true},
    TextType{"z", "binary", TextType::Layout::offsets, false},
    kLargeBinary,
    TextType{"vz", "binary_view", TextType::Layout::views, false},
};

}  // namespace untwist::python
