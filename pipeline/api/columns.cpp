// The library's functions that decode and encode columns. They divide the rows among threads.

#include <algorithm>
#include <array>
#include <memory>
#include <vector>

#include "pipeline/api/call.hpp"
#include "pipeline/api/text_worker.hpp"
#include "pipeline/engine/cpus.hpp"

namespace untwist {
namespace api {
namespace {

/// A batch is small enough to stay in the cache, together with its results.
constexpr std::size_t kBatchBytes = 64 << 10;
constexpr std::size_t kBatchRows = 256;

/// Gives each thread several parts, so that they all finish at about the same time. A part is at
/// least about one batch, so a short column stays on the calling thread.
std::size_t rows_per_part(const TextColumn& texts, std::size_t threads) {
  constexpr std::size_t kPartsPerThread = 8;
  constexpr std::size_t kOverheadBytes = 64;
  constexpr std::size_t kMaxSamples = kBatchBytes / kOverheadBytes;
  const std::size_t samples = std::min(texts.size(), kMaxSamples);
  std::string storage;
  std::size_t bytes = 1;
  for (std::size_t i = 0; i < samples; ++i)
    bytes +=
        row_of(texts, i * texts.size() / samples, storage).value_or("").size() + kOverheadBytes;
  return 1 + std::max(kBatchBytes * samples / bytes, texts.size() / (threads * kPartsPerThread));
}

/// Returns how many of `texts` make one batch, which is at least one.
std::size_t batch_size(std::span<const NullableText> texts) {
  std::size_t count = 0;
  for (std::size_t bytes = 0; count < texts.size() && bytes < kBatchBytes; ++count)
    bytes += texts[count].value_or("").size();
  return count;
}

/// One thread's worker, and the buffers into which it reads rows.
class PartWorker {
 public:
  PartWorker(const TextPlan& plan, const TextColumn& texts, const Executor& executor)
      : texts_(&texts),
        keys_(plan.column_options().keys),
        stop_(executor.stop),
        worker_(plan, executor) {}

  /// Processes the rows from `row` up to `end`.
  void run(std::size_t part, std::size_t row, std::size_t end, ColumnWriter& writer) {
    while (row < end) {
      const std::span texts(text_rows_.data(), std::min(kBatchRows, end - row));
      const std::span keys(key_rows_.data(), keys_ == nullptr ? 0 : texts.size());
      texts_->read(row, texts, text_storage_);
      if (keys_ != nullptr) keys_->read(row, keys, key_storage_);
      for (std::size_t i = 0; i < keys.size(); ++i) {
        if (!keys[i]) texts[i].reset();
      }
      for (std::size_t at = 0, count = 0; at < texts.size(); at += count, row += count) {
        if (stop_.stop_requested()) throw Stopped();
        count = batch_size(texts.subspan(at));
        writer.append(part, worker_.run_rows(row, texts.subspan(at, count),
                                             keys.empty() ? keys : keys.subspan(at, count)));
      }
    }
  }

  const CallReport& report() const { return worker_.report(); }

 private:
  const TextColumn* texts_;
  const TextColumn* keys_;
  std::stop_token stop_;
  TextWorker worker_;
  std::array<NullableText, kBatchRows> text_rows_;
  std::array<NullableText, kBatchRows> key_rows_;
  std::string text_storage_;
  std::string key_storage_;
};

void map_column(const TextColumn& texts, ColumnWriter& writer, const TextPlan& plan) {
  const Options& options = plan.options();
  Workers workers(useful_threads(options.threads));
  const Executor executor = executor_of(workers, options.stop);
  std::vector<std::unique_ptr<PartWorker>> part_workers(workers.size());
  const std::size_t rows = rows_per_part(texts, workers.size());
  const std::size_t parts = (texts.size() + rows - 1) / rows;
  writer.start(parts);
  for_each_item({parts, 1}, workers, options.stop, [&](std::size_t thread, std::size_t part) {
    std::unique_ptr<PartWorker>& worker = part_workers[thread];
    if (!worker) worker = std::make_unique<PartWorker>(plan, texts, executor);
    worker->run(part, part * rows, std::min((part + 1) * rows, texts.size()), writer);
  });
  CallReport report;
  for (const auto& worker : part_workers) {
    if (worker) report.add(worker->report());
  }
  report.deliver(plan, texts.size());
}

}  // namespace
}  // namespace api

void decode_column(const TextColumn& texts, ColumnWriter& results, const Options& options,
                   const ColumnOptions& column_options) {
  api::with_public_errors([&] {
    api::map_column(texts, results, {texts, options, column_options, Direction::decode});
  });
}

void encode_column(const TextColumn& texts, ColumnWriter& results, const Options& options,
                   const ColumnOptions& column_options) {
  api::with_public_errors([&] {
    api::map_column(texts, results, {texts, options, column_options, Direction::encode});
  });
}

}  // namespace untwist
