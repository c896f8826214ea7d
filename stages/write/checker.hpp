// A sink that writes nothing, and compares the results with a file of answers.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "stages/read/sequence.hpp"
#include "stages/write/sink.hpp"

namespace untwist {

/// The answers are read as any input is, so line ends, encoding and packing do not matter, unless
/// it is `exact`.
class Checker final : public Sink {
 public:
  Checker(std::string answers_path, bool exact, const Kernels& kernels, const Stop& stop);

  void write(std::string_view lines) override;

  /// Returns the first difference, if there is one.
  std::optional<InputDiagnostic> close() override;

 private:
  /// The next line of the answers, which may be cut after `limit` bytes. Throws `Failure`.
  std::optional<std::string_view> next_answer(std::size_t limit);
  void compare(std::optional<std::string_view> result);

  std::string path_;
  bool exact_;
  bool after_cr_ = false;  ///< The last results ended in one, which may be half of a CRLF.
  const Kernels* kernels_;
  Buffer results_;
  LineIndex index_;
  std::optional<Sequence> answers_;
  std::string_view unread_;               ///< Whole lines,
  std::optional<InputDiagnostic> fault_;  ///< and why no more will come.
  std::uint64_t line_ = 0;
  std::optional<InputDiagnostic> difference_;
};

}  // namespace untwist
