// Reads the texts or keys of an Arrow column in place.
#pragma once

#include <nanobind/nanobind.h>

#include <string>
#include <untwist/untwist.hpp>
#include <vector>

#include "pipeline/api/python/arrow.hpp"

namespace untwist::python {

/// The column may be dictionary-encoded. Its constructor and its destructor need the GIL.
class ArrowColumn final : public TextColumn {
 public:
  enum class Role : std::uint8_t { texts, keys };

  /// `source` has the Arrow PyCapsule interface. Throws `TypeError` unless it holds strings or
  /// binaries. Keys may also be integers.
  ArrowColumn(nanobind::handle source, Role role);

  const char* name() const { return schema_.name == nullptr ? "" : schema_.name; }
  /// A column of integers, or of the null type, counts as one of strings.
  const TextType& type() const { return *type_; }

  std::size_t size() const override { return starts_.back(); }
  void read(std::size_t first, std::span<NullableText> rows, std::string& storage) const override;

 private:
  void import_stream(nanobind::handle source);
  void import_array(nanobind::handle source);
  void check_type(Role role);
  void add_chunk(ArrowArray& chunk);
  void read_values(const ArrowArray& values, std::size_t first, std::span<NullableText> rows,
                   std::string& storage) const;

  Owned<ArrowSchema> schema_;
  const TextType* type_ = &kString;
  char value_format_ = 0;  ///< The format of the values if they are integers or nulls.
  std::vector<Owned<ArrowArray>> chunks_;
  std::vector<std::size_t> starts_{0};  ///< The first row of each chunk, and then the size.
};

}  // namespace untwist::python
