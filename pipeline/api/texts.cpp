// The library's functions for texts that are at hand.

#include "core/error.hpp"
#include "pipeline/api/options.hpp"
#include "stages/io/sequence.hpp"

namespace untwist {
namespace {

std::string map_string(std::string_view text, const Options& options, Direction direction) try {
  const auto refuse = [](const Note& note) {
    throw note.line == 0 ? Failure("{}", note.text) : Failure("line {}: {}", note.line, note.text);
  };
  const CipherOptions inner = api::cipher_options(options, direction);
  const Helpers none;
  Sequence sequence(std::make_unique<StringSource>(text),
                    choose_decoder(inner, best_kernels()).make(none), best_kernels());
  Yield yield;
  std::string result;
  result.reserve(text.size() + 1);
  while (const Chunk* chunk = sequence.next()) {
    if (!chunk->results.notes.empty()) refuse(chunk->results.notes.front());
    if (chunk->error) refuse(*chunk->error);
    result += chunk->results.output.view();
    yield.add(chunk->results.yield);
  }
  if (const auto verdict = yield.verdict()) refuse(*verdict);
  const bool has_end = text.ends_with('\n') || text.ends_with('\r');
  if (!result.empty() && !has_end && !inner.parts.picks()) result.pop_back();
  return result;
} catch (const Failure& failure) {
  throw Error(failure.what());
}

}  // namespace

std::string decode(std::string_view text, const Options& options) {
  return map_string(text, options, Direction::decode);
}

std::string encode(std::string_view text, const Options& options) {
  return map_string(text, options, Direction::encode);
}

}  // namespace untwist
