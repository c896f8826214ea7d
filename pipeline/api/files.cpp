// The library's functions for files and streams.

#include <istream>
#include <ostream>
#include <utility>

#include "core/error.hpp"
#include "pipeline/api/options.hpp"
#include "pipeline/job.hpp"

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

Summary run_job(JobOptions job, std::ostream& out, const Options& options, Direction direction,
                const OnDiagnostic& on_diagnostic) try {
  DecoderFactory decoders = choose_decoder(api::cipher_options(options, direction), best_kernels());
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

}  // namespace

Summary decode_files(const std::vector<std::filesystem::path>& paths, std::ostream& out,
                     const Options& options, const OnDiagnostic& on_diagnostic) {
  if (paths.empty()) return {};
  JobOptions job;
  for (const auto& path : paths) job.operands.push_back({path});
  return run_job(std::move(job), out, options, Direction::decode, on_diagnostic);
}

Summary decode_stream(std::istream& in, std::ostream& out, const Options& options,
                      const OnDiagnostic& on_diagnostic) {
  const auto open = [&in](const Stop& /*stop*/) { return std::make_unique<StreamSource>(in); };
  return run_job({.input = Input{.name = "<stream>", .kind = Input::Kind::live, .open = open}}, out,
                 options, Direction::decode, on_diagnostic);
}

}  // namespace untwist
