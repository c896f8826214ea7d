#include "pipeline/corpus/workload.hpp"

#include <isa-l/crc64.h>
#include <sys/mman.h>

#include <algorithm>

#include "core/error.hpp"
#include "pipeline/job/job.hpp"
#include "stages/decode/copying_decoder.hpp"
#include "stages/write/writer.hpp"

namespace untwist {

CipherOptions with_example_key(CipherOptions options) {
  const Cipher& cipher = find_cipher(options.cipher);
  if (cipher.needs_key() && !has_contest_format(cipher) && !options.key.has_key()) {
    options.key[parameter::key] = cipher.example_key;
  }
  return options;
}

Workload::MakeDecoders Workload::decoding(const CipherOptions& cipher) {
  return [cipher](const Kernels& kernels) { return choose_decoder(cipher, kernels); };
}

DecoderFactory Workload::copying(const Kernels& /*kernels*/) { return untwist::copying(); }

Workload::Workload(const Texts& texts, MakeDecoders decoders)
    : memory_(memfd_create("untwist-workload", MFD_CLOEXEC)),
      operands_{{descriptor_path(memory_.get())}},
      decoders_(std::move(decoders)),
      totals_{.text_bytes = texts.cipher.size()} {
  Stop never;
  Writer writer(Descriptor::copy_of(memory_.get()), "the input in memory", never);
  writer.write(texts.cipher);
  writer.close();
  answer_.add(texts.plain);
}

Workload::Workload(const CipherOptions& cipher, const CorpusOptions& corpus)
    : Workload(whole_corpus(cipher, corpus), decoding(cipher)) {}

Workload Workload::copy(const CorpusOptions& corpus) {
  std::string text;
  for (Random random(corpus.seed); text.size() < corpus.size; text += '\n')
    append_words(text, corpus.shape, random);
  return {{text, text}, copying};
}

Workload::Workload(std::vector<Operand> operands, MakeDecoders decoders,
                   const DiagnosticHandler& report)
    : operands_(std::move(operands)), decoders_(std::move(decoders)) {
  for (const Input& input : list_inputs(operands_, {})) {
    if (input.kind == Input::Kind::live || input.is_standard_input())
      throw Failure("{}: a benchmark reads its input many times, so save it to a file", input.name);
  }
  const auto take = [this](std::string_view lines) { answer_.add(lines); };
  totals_ = run_into({.threads = 1, .kernels = &plain_kernels}, take, report);
}

void Workload::check(const JobOptions& job) const {
  Digest results;
  run_into(job, [&](std::string_view lines) { results.add(lines); });
  if (results == answer_) return;
  throw Failure("the benchmark decoded its input incorrectly{}, so it was not timed",
                memory_ ? "" : ", or the input has changed");
}

void Workload::run(const JobOptions& job) const {
  run_into(job, [](std::string_view) {});
}

void Workload::Digest::add(std::string_view text) {
  lines += std::ranges::count(text, '\n');
  crc = crc64_ecma_refl(crc, reinterpret_cast<const unsigned char*>(text.data()), text.size());
}

Totals Workload::run_into(JobOptions job, std::function<void(std::string_view)> take,
                          const DiagnosticHandler& report) const {
  job.operands = operands_;
  job.output.sink = std::make_shared<FunctionSink>(std::move(take));
  return Job(job, decoders_(*job.kernels), report).run();
}

}  // namespace untwist
