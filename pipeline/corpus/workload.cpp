#include "pipeline/corpus/workload.hpp"

#include <sys/mman.h>

#include <algorithm>

#include "core/error.hpp"
#include "pipeline/job.hpp"
#include "stages/io/writer.hpp"
#include "stages/text/copier.hpp"

namespace untwist {

CipherOptions with_example_key(CipherOptions options) {
  const Cipher& cipher = find_cipher(options.cipher);
  if (cipher.needs_key() && !has_document_form(cipher) && !options.key.has_key()) {
    options.key.key = cipher.example_key;
  }
  return options;
}

Workload::Workload(Texts texts, MakeDecoders decoders)
    : file_(memfd_create("untwist-workload", MFD_CLOEXEC)),
      bytes_(texts.cipher.size()),
      answer_(std::move(texts.plain)),
      records_(std::ranges::count(answer_, '\n')),
      decoders_(std::move(decoders)) {
  Stop never;
  Writer writer(Descriptor::copy_of(file_.get()), "the input in memory", never);
  writer.write(texts.cipher);
  writer.close();
}

Workload::Workload(const CipherOptions& cipher, const CorpusOptions& corpus)
    : Workload(whole_corpus(cipher, corpus),
               [cipher](const Kernels& kernels) { return choose_decoder(cipher, kernels); }) {}

Workload Workload::copy(const CorpusOptions& corpus) {
  std::string text;
  for (Random random(corpus.seed); text.size() < corpus.size; text += '\n')
    append_words(text, corpus.shape, random);
  return {{text, text}, [](const Kernels& /*kernels*/) { return copying(); }};
}

void Workload::check(JobOptions job) const {
  std::string_view rest = answer_;
  bool same = true;
  run_into(job, [&](std::string_view lines) {
    same = same && rest.starts_with(lines);
    if (same) rest.remove_prefix(lines.size());
  });
  if (!same || !rest.empty()) throw Failure("the benchmark's result is wrong, so it is not timed");
}

void Workload::run(JobOptions job) const {
  run_into(job, [](std::string_view) {});
}

std::string Workload::path() const { return fmt::format("/proc/self/fd/{}", file_.get()); }

void Workload::run_into(JobOptions& job, std::function<void(std::string_view)> take) const {
  job.operands = {Operand{path()}};
  job.output.sink = std::make_shared<FunctionSink>(std::move(take));
  Job(job, decoders_(*job.kernels), [](std::string_view, const Note&) {}).run();
}

}  // namespace untwist
