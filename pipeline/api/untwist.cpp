#include "untwist/untwist.hpp"

#include <istream>
#include <ostream>
#include <sstream>

#include "core/error.hpp"
#include "pipeline/job.hpp"
#include "stages/text/choose.hpp"

namespace untwist {
namespace {

/// It reads the stream's buffer, so that a stream tied to the output is not flushed from here while
/// another thread writes to it.
class StreamSource final : public Source {
 public:
  explicit StreamSource(std::istream& in) : buffer_(in.rdbuf()) {
    if (!in) throw Failure("the stream cannot be read");
  }

  std::size_t read(std::span<char> out) override try {
    // A buffer that cannot tell how much it has is read up to a line end, which is safe to wait
    // for.
    if (buffer_->sgetc() == std::char_traits<char>::eof()) return 0;
    if (const std::streamsize ready = buffer_->in_avail(); ready > 0) {
      return buffer_->sgetn(out.data(), std::min(ready, std::ssize(out)));
    }
    std::size_t count = 0;
    for (int c = 0; count < out.size() && c != '\n' && (c = buffer_->sbumpc()) >= 0;)
      out[count++] = static_cast<char>(c);
    return count;
  } catch (const std::ios_base::failure& failure) {
    throw Failure("cannot read: {}", failure.code().message());
  }

 private:
  std::streambuf* buffer_;
};

class StreamSink final : public Sink {
 public:
  explicit StreamSink(std::ostream& out) : out_(&out) {}
  void write(std::string_view lines) override { check(*out_ << lines); }
  void flush() override { check(out_->flush()); }

 private:
  static void check(const std::ostream& out) {
    if (!out) throw Failure("the output stream cannot be written");
  }

  std::ostream* out_;
};

DecoderFactory decoders_for(const Options& options, Direction direction) {
  KeyOptions key;
  for (std::size_t i = 0; i < kKeyOptions<>.size(); ++i)
    key.*kKeyOptions<>[i].member = options.*kKeyOptions<Options>[i].member;
  return choose_decoder({options.cipher, key, direction, options.strict, options.concatenated},
                        best_kernels());
}

JobOptions reading(std::istream& in) {
  const auto open = [&in](const Stop& /*stop*/) { return std::make_unique<StreamSource>(in); };
  return {.input = Input{.name = "<stream>", .kind = Input::Kind::live, .open = open}};
}

Summary run_job(JobOptions job, std::ostream& out, const Options& options, Direction direction,
                const OnDiagnostic& on_diagnostic) try {
  DecoderFactory decoders = decoders_for(options, direction);
  job.threads = useful_threads(options.threads);
  job.output.sink = std::make_shared<StreamSink>(out);
  const auto report = [&](std::string_view input, const Note& note) {
    if (on_diagnostic)
      on_diagnostic({std::string(input), note.line, note.text, exit_status(note.severity)});
  };
  const Totals totals = Job(std::move(job), std::move(decoders), report).run();
  return {totals.records, totals.bad_records, exit_status(totals.worst)};
} catch (const Failure& failure) {
  throw Error(failure.what());
}

std::string map_string(std::string_view text, const Options& options, Direction direction) {
  std::istringstream in{std::string(text)};
  std::ostringstream out;
  JobOptions job = reading(in);
  job.text = {.max_line = text.size(), .binary = true};
  job.results.quiet = true;
  run_job(std::move(job), out, options, direction, [](const Diagnostic& diagnostic) {
    throw Error(fmt::format("line {}: {}", diagnostic.line, diagnostic.message));
  });
  std::string result = std::move(out).str();
  if (!result.empty() && !text.ends_with('\n') && !text.ends_with('\r')) result.pop_back();
  return result;
}

}  // namespace

std::string decode(std::string_view text, const Options& options) {
  return map_string(text, options, Direction::decode);
}

std::string encode(std::string_view text, const Options& options) {
  return map_string(text, options, Direction::encode);
}

Summary decode_files(const std::vector<std::filesystem::path>& paths, std::ostream& out,
                     const Options& options, const OnDiagnostic& on_diagnostic) {
  if (paths.empty()) return {};
  return run_job({.paths = {paths.begin(), paths.end()}}, out, options, Direction::decode,
                 on_diagnostic);
}

Summary decode_stream(std::istream& in, std::ostream& out, const Options& options,
                      const OnDiagnostic& on_diagnostic) {
  return run_job(reading(in), out, options, Direction::decode, on_diagnostic);
}

}  // namespace untwist
