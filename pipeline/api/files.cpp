// The library's functions for files and streams.

#include <istream>
#include <ostream>
#include <utility>

#include "pipeline/api/call.hpp"
#include "pipeline/api/options.hpp"
#include "pipeline/api/scan.hpp"
#include "pipeline/job/job.hpp"
#include "stages/decode/choose.hpp"

namespace untwist {
namespace {

/// Reads from the stream's `streambuf` directly. Reading through the `istream` would flush a tied
/// output stream while another thread may be writing to it.
class StreamSource final : public Source {
 public:
  explicit StreamSource(std::istream& in) : buffer_(in.rdbuf()) {
    if (!in) throw Failure("the stream cannot be read");
  }

  std::size_t read(std::span<char> out) override try {
    // If the buffer cannot tell how many bytes are available, read up to the next line ending.
    // Blocking until then is safe.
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

/// Throws `Stopped` if a stop is requested. No output file is published after the request.
Totals run_job(JobOptions options, DecoderFactory decoders, DiagnosticHandler report,
               const std::stop_token& stop) try {
  Job job(std::move(options), std::move(decoders), std::move(report));
  const std::stop_callback pass_on(stop, [&job] { job.stop().request(); });
  const Totals totals = job.run();
  if (stop.stop_requested()) throw Stopped();
  return totals;
} catch (const OutputClosed& closed) {
  throw Error(closed.what());
}

/// `prepare` may change the job, and returns its decoders.
Summary run_on_inputs(JobOptions job, const Options& options, const OnDiagnostic& on_diagnostic,
                      const std::function<DecoderFactory(JobOptions&)>& prepare) {
  job.selection = {options.glob, options.exclude, options.hidden};
  job.text = {options.max_line.value_or(job.text.max_line), options.binary, options.exact};
  job.threads = useful_threads(options.threads);
  const auto report = [&](std::string_view input, const InputDiagnostic& diagnostic) {
    if (on_diagnostic) on_diagnostic(api::diagnostic_of(input, diagnostic));
  };
  return api::with_public_errors([&] {
    DecoderFactory decoders = prepare(job);
    for (const KeyWarning& warning : decoders.warnings) report("", diagnostic_for(warning));
    const Totals totals = run_job(std::move(job), std::move(decoders), report, options.stop);
    return Summary{totals.records, totals.bad_records, exit_status(totals.worst)};
  });
}

Summary decode_inputs(JobOptions job, std::ostream& out, const Options& options,
                      const OnDiagnostic& on_diagnostic) {
  job.output = {
      .file = options.output, .directory = options.out_dir, .skip_existing = options.skip_existing};
  if (!options.output && !options.out_dir) job.output.sink = std::make_shared<StreamSink>(out);
  return run_on_inputs(std::move(job), options, on_diagnostic, [&](JobOptions& prepared) {
    return choose_decoder(api::cipher_options(options, Direction::decode, &prepared.models),
                          best_kernels());
  });
}

JobOptions job_on(const std::vector<std::filesystem::path>& paths) {
  JobOptions job;
  for (const auto& path : paths) job.operands.push_back({path});
  return job;
}

}  // namespace

Summary decode_files(const std::vector<std::filesystem::path>& paths, std::ostream& out,
                     const Options& options, const OnDiagnostic& on_diagnostic) {
  if (paths.empty()) return {};
  return decode_inputs(job_on(paths), out, options, on_diagnostic);
}

Summary scan_files(const std::vector<std::filesystem::path>& paths,
                   const std::function<void(const Find&)>& on_find, const Options& options,
                   const OnDiagnostic& on_diagnostic) {
  if (paths.empty()) return {};
  return run_on_inputs(job_on(paths), options, on_diagnostic, [&](JobOptions& job) {
    job.output.sink = std::make_shared<FunctionSink>([](std::string_view /*nothing*/) {});
    return api::scan_decoders(options, [&](const Find& find) { on_find(find); });
  });
}

Summary decode_stream(std::istream& in, std::ostream& out, const Options& options,
                      const OnDiagnostic& on_diagnostic) {
  const auto open = [&in](const Stop& /*stop*/) { return std::make_unique<StreamSource>(in); };
  return decode_inputs(
      {.input = Input{.name = "<stream>", .kind = Input::Kind::live, .open = open}}, out, options,
      on_diagnostic);
}

}  // namespace untwist
