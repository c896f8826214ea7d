#include "pipeline/api/python/result_column.hpp"

#include <cerrno>
#include <deque>
#include <new>

#include "pipeline/api/python/result_chunk.hpp"

namespace untwist::python {
namespace {

using SharedChunk = std::shared_ptr<ResultChunk>;

/// Makes an exported struct the owner of a copy of `value`, and returns that copy.
template <typename Struct, typename Value>
Value& give_ownership(Struct& exported, Value value) {
  auto* copy = new Value(std::move(value));
  exported.private_data = copy;
  exported.release = [](Struct* self) {
    delete static_cast<Value*>(self->private_data);
    self->release = nullptr;
  };
  return *copy;
}

/// The state of an exported stream. Its consumer may use it on any thread, without the GIL.
struct StreamState {
  const char* format;
  std::string name;
  std::deque<SharedChunk> chunks{};
};

int get_schema(ArrowArrayStream* stream, ArrowSchema* out) try {
  const auto& state = *static_cast<StreamState*>(stream->private_data);
  *out = {};
  out->format = state.format;
  out->flags = ArrowSchema::kNullable;
  out->name = give_ownership(*out, state.name).c_str();
  return 0;
} catch (const std::bad_alloc&) {
  return ENOMEM;
}

int get_next(ArrowArrayStream* stream, ArrowArray* out) try {
  auto& chunks = static_cast<StreamState*>(stream->private_data)->chunks;
  *out = {};
  if (chunks.empty()) return 0;
  *out = chunks.front()->array();
  give_ownership(*out, chunks.front());
  chunks.pop_front();
  return 0;
} catch (const std::bad_alloc&) {
  return ENOMEM;
}

}  // namespace

void ResultColumn::append(std::size_t part, std::span<const NullableText> results) {
  std::vector<SharedChunk>& chunks = parts_[part];
  if (!chunks.empty()) results = results.subspan(chunks.back()->append(results));
  while (!results.empty()) {
    const std::size_t count =
        chunks.emplace_back(std::make_shared<ResultChunk>(type_.layout))->append(results);
    if (count == 0)
      throw Error(std::string("a result of 2 GiB or more does not fit in a column of type ") +
                  type_.name + "; cast the texts to large_string or large_binary");
    results = results.subspan(count);
  }
}

std::size_t ResultColumn::size() const {
  std::size_t size = 0;
  for (const auto& chunks : parts_) {
    for (const SharedChunk& chunk : chunks) size += chunk->size();
  }
  return size;
}

std::string ResultColumn::description() const {
  return std::string("<untwist.Column of type ") + type_.name + " and length " +
         std::to_string(size()) + ">";
}

nanobind::capsule ResultColumn::export_stream() const {
  using Stream = Owned<ArrowArrayStream>;
  auto stream = std::make_unique<Stream>();
  stream->get_schema = get_schema;
  stream->get_next = get_next;
  stream->get_last_error = [](ArrowArrayStream*) { return "out of memory"; };
  StreamState& state = give_ownership<ArrowArrayStream>(*stream, StreamState{type_.format, name_});
  for (const auto& chunks : parts_)
    state.chunks.insert(state.chunks.end(), chunks.begin(), chunks.end());
  return {stream.release(), "arrow_array_stream",
          [](void* content) noexcept { delete static_cast<Stream*>(content); }};
}

}  // namespace untwist::python
