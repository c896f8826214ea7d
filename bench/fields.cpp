// Benchmarks field selection on rows of about 100 bytes. The baseline is a simple loop that only
// reads the same file.

#include <unistd.h>

#include <chrono>
#include <vector>

#include "bench/support.hpp"
#include "core/text/text.hpp"
#include "pipeline/corpus/words.hpp"
#include "pipeline/corpus/workload.hpp"
#include "stages/read/file_source.hpp"

namespace untwist::bench {
namespace {

struct FieldsJob {
  const char* name;
  FieldOptions fields;
  /// The format string for a row. Its arguments are a time, a host, a key and a message.
  const char* row;
  const char* key_field = nullptr;
};

/// Encrypts the lower-case letters with a Vigenere key. The key `n` gives ROT13.
std::string shifted_letters(std::string text, std::string_view key) {
  for (std::size_t used = 0; char& c : text) {
    if (is_lower(c)) c = static_cast<char>('a' + (c - 'a' + key[used++ % key.size()] - 'a') % 26);
  }
  return text;
}

Texts rows_for(const FieldsJob& job, std::uint64_t size) {
  Texts texts;
  if (job.fields.csv_field) texts.cipher = texts.plain = "time,host,text,code\n";
  for (Random random(0); texts.cipher.size() < size;) {
    const std::string time = fmt::format("2031-05-04T10:{}:00Z", 10 + random.below(50));
    const std::string host = fmt::format("web{}", random.below(300));
    std::string key = job.key_field != nullptr ? "" : "n";
    for (std::size_t length = key.empty() ? 3 + random.below(10) : 1; key.size() < length;)
      key += static_cast<char>('a' + random.below(26));
    std::string text;
    append_words(text, Shape::short_lines, random);
    texts.plain += fmt::format(fmt::runtime(job.row), time, host, key, text) + '\n';
    texts.cipher +=
        fmt::format(fmt::runtime(job.row), time, host, key, shifted_letters(text, key)) + '\n';
  }
  return texts;
}

void read_all(const std::string& path) {
  const Descriptor file = open_for_reading(path);
  std::vector<char> block(128 << 10);
  for (ssize_t count = 1; count != 0; require(count >= 0))
    count = read(file.get(), block.data(), block.size());
}

void time_fields(benchmark::State& state, const FieldsJob& job) {
  using Clock = std::chrono::steady_clock;
  CipherOptions cipher{.cipher = job.key_field != nullptr ? "vigenere" : "rot13",
                       .fields = job.fields};
  if (job.key_field != nullptr) cipher.key[parameter::key_field] = job.key_field;
  const Workload workload(rows_for(job, scaled(128 << 20)), Workload::decoding(cipher));
  workload.check({});
  Clock::duration decoding{};
  Clock::duration reading{};
  while (state.KeepRunning()) {
    const auto start = Clock::now();
    workload.run({});
    const auto middle = Clock::now();
    state.PauseTiming();
    read_all(workload.path());
    decoding += middle - start;
    reading += Clock::now() - middle;
    state.ResumeTiming();
  }
  state.counters["over_read"] = 1.0 * decoding / reading;
  report(state, workload.bytes(), workload.records());
}

[[maybe_unused]] const bool kFieldsAdded = [] {
  for (const FieldsJob& job : std::vector<FieldsJob>{
           {"field", {.field = "4-"}, "{0} INFO {1} {3}"},
           {"field/non_ascii", {.field = "4-"}, "{0} INFO {1} é {3}"},
           {"csv", {.csv_field = "text"}, R"({0},{1},"{3}",200)"},
           {"csv/two_lines", {.csv_field = "text"}, "{0},{1},\"\"\"1\"\"\n{3}\",200"},
           {"json", {.json_field = "text"}, R"({{"time":"{0}","host":"{1}","text":"{3}"}})"},
           {"json/escapes",
            {.json_field = "text"},
            R"({{"time":"{0}","host":"{1}","text":"\"1\"\n{3}"}})"},
           {"match", {.match = "text=(.*)"}, "{0} INFO {1} text={3}"},
           {"match/non_ascii", {.match = "text=(.*)"}, "{0} INFO {1} text=é {3}"},
           {"key_field", {.field = "3-"}, "{0} {2} {3}", "2"},
       })
    add(fmt::format("fields/{}", job.name), [job](auto& state) { time_fields(state, job); });
  return true;
}();

}  // namespace
}  // namespace untwist::bench
