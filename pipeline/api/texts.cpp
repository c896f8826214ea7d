// The library's functions that decode and encode strings, and lists of them.

#include <algorithm>
#include <memory>
#include <memory_resource>
#include <optional>
#include <vector>

#include "pipeline/api/call.hpp"
#include "pipeline/api/text_worker.hpp"
#include "pipeline/engine/cpus.hpp"

namespace untwist {
namespace api {
namespace {

using Texts = std::span<const std::string_view>;

class ListColumn final : public TextColumn {
 public:
  explicit ListColumn(Texts texts) : texts_(texts) {}

  std::size_t size() const override { return texts_.size(); }
  void read(std::size_t first, std::span<NullableText> rows,
            std::string& /*storage*/) const override {
    std::ranges::copy(texts_.subspan(first, rows.size()), rows.begin());
  }

 private:
  Texts texts_;
};

/// Keeps the results in an arena for each part, because allocating a string for each result would
/// cost more than decoding it.
class ListWriter final : public ColumnWriter {
 public:
  void start(std::size_t parts) override { parts_ = std::make_shared<std::vector<Part>>(parts); }

  void append(std::size_t part, std::span<const NullableText> results) override {
    auto& [arena, texts] = (*parts_)[part];
    for (const NullableText& result : results) {
      char* place = static_cast<char*>(arena.allocate(result->size(), 1));
      texts.emplace_back(place, result->copy(place, result->size()));
    }
  }

  TextList take_list(std::size_t size) {
    TextList list{{}, parts_};
    list.texts.reserve(size);
    for (Part& part : *parts_)
      std::ranges::copy(std::exchange(part.texts, {}), std::back_inserter(list.texts));
    return list;
  }

 private:
  struct alignas(64) Part {
    std::pmr::monotonic_buffer_resource arena{std::pmr::new_delete_resource()};
    std::vector<std::string_view> texts;
  };

  std::shared_ptr<std::vector<Part>> parts_;
};

std::string map_text(std::string_view text, const Options& options, Direction direction) {
  const TextPlan plan(ListColumn({&text, 1}), options, {}, direction);
  std::optional<Workers> workers;
  if (text.size() >= StringRunner::kLongText) workers.emplace(useful_threads(options.threads));
  const Executor executor =
      workers ? executor_of(*workers, options.stop) : Executor{.stop = options.stop};
  TextWorker worker(plan, executor);
  std::string result = worker.run_single(text);
  worker.report().deliver(plan, 1);
  return result;
}

TextList map_each(decltype(decode_column) map, Texts texts, const Options& options, Texts keys) {
  const ListColumn key_column(keys);
  ListWriter writer;
  map(ListColumn(texts), writer, options, {.keys = keys.empty() ? nullptr : &key_column});
  return writer.take_list(texts.size());
}

}  // namespace
}  // namespace api

std::string decode(std::string_view text, const Options& options) {
  return api::with_public_errors([&] { return api::map_text(text, options, Direction::decode); });
}

std::string encode(std::string_view text, const Options& options) {
  return api::with_public_errors([&] { return api::map_text(text, options, Direction::encode); });
}

TextList decode_each(api::Texts texts, const Options& options, api::Texts keys) {
  return api::map_each(decode_column, texts, options, keys);
}

TextList encode_each(api::Texts texts, const Options& options, api::Texts keys) {
  return api::map_each(encode_column, texts, options, keys);
}

}  // namespace untwist
