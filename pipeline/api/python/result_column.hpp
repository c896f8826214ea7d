// Builds an Arrow column from the library's results, and hands it to other libraries.
#pragma once

#include <nanobind/nanobind.h>

#include <memory>
#include <string>
#include <untwist/untwist.hpp>
#include <vector>

#include "pipeline/api/python/arrow.hpp"

namespace untwist::python {

class ResultChunk;

/// This is Python's `untwist.Column`. Each part of the rows becomes a chunk, so threads share no
/// buffer. An exported chunk shares its memory with the column, and may outlive it.
class ResultColumn final : public ColumnWriter {
 public:
  ResultColumn(const TextType& type, std::string name) : type_(type), name_(std::move(name)) {}

  void start(std::size_t parts) override { parts_.resize(parts); }
  void append(std::size_t part, std::span<const NullableText> results) override;

  std::size_t size() const;
  std::string description() const;
  /// Returns a capsule with a new `ArrowArrayStream`.
  nanobind::capsule export_stream() const;

 private:
  TextType type_;
  std::string name_;
  /// A part has several chunks only if its bytes are too many for 32-bit offsets.
  std::vector<std::vector<std::shared_ptr<ResultChunk>>> parts_;
};

}  // namespace untwist::python
