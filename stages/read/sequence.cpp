#include "stages/read/sequence.hpp"

#include <utility>

namespace untwist {
namespace {

constexpr std::size_t kBlockSize = 64 << 10;

}  // namespace

Sequence::Sequence(std::unique_ptr<Source> source, std::unique_ptr<Decoder> decoder,
                   const Kernels& kernels, bool exact, ResultOptions options, LineForm form)
    : reader_(std::move(source), true, kBlockSize, any_text(exact)),
      assembler_(std::move(decoder), form, any_text(exact), AfterContestInput::drain, kernels),
      options_(options) {}

const Chunk* Sequence::next() {
  if (chunk_.last) return nullptr;
  chunk_.clear();
  chunk_.results.start(options_, formatter_, kBlockSize);
  reader_.fetch(chunk_);
  assembler_.scan(chunk_);
  assembler_.assemble(chunk_);
  chunk_.decode();
  chunk_.run_ordered_work();
  return &chunk_;
}

}  // namespace untwist
