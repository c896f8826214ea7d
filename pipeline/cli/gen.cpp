// `untwist gen`.

#include "core/error.hpp"
#include "pipeline/cli/commands.hpp"
#include "pipeline/cli/supervisor.hpp"
#include "stages/write/output_file.hpp"
#include "stages/write/writer.hpp"

namespace untwist::cli {

int gen(const Arguments& arguments, Console& console) {
  if (arguments.corpus.size.has_value() == arguments.corpus.records.has_value()) {
    throw Failure("gen needs exactly one of --size and --records");
  }
  if (arguments.answers == "" || arguments.answers == "-")
    throw Failure("--answers needs the name of a file, since the corpus goes to standard output");
  // The bytes for a seed must never change, but compressed bytes depend on the library and the CPU.
  if (const Cipher& cipher = find_cipher(arguments.cipher.cipher);
      cipher.kind == CipherKind::compression)
    throw Failure("gen does not compress; pipe a corpus into 'untwist encode {}'", cipher.name);
  Corpus corpus(arguments.cipher, arguments.corpus);
  console.warn(arguments.cipher.key.warnings());
  if (leaves_corpus_unchanged(arguments.cipher.key))
    console.report("", {Severity::warning, 0,
                        "gen writes English text, but the alphabet lacks its letters, so they are "
                        "left unchanged"});
  Stop stop;
  supervise(stop, [&] {
    Writer out = Writer::standard_output(stop);
    const auto answers = arguments.answers ? open_output(*arguments.answers, false, stop) : nullptr;
    while (!stop.requested() && corpus.next()) {
      out.write(corpus.ciphertext());
      if (answers) answers->write(corpus.plaintext());
    }
    out.close();
    if (answers && !stop.requested()) answers->close();
  });
  return 0;
}

}  // namespace untwist::cli
