// The libFuzzer entry point. The variable UNTWIST_FUZZ selects the target. All targets except
// `crack` and `model` compare the vector kernels with the scalar ones.

#include <fuzzer/FuzzedDataProvider.h>

#include <array>
#include <cstdlib>
#include <iostream>

#include "core/crack/cracker.hpp"
#include "core/error.hpp"
#include "core/language/model_file.hpp"
#include "core/scan/finding.hpp"
#include "core/text/size.hpp"
#include "core/text/text.hpp"
#include "stages/crack/cracking.hpp"
#include "stages/scan/scanning.hpp"
#include "tests/mapping.hpp"
#include "tests/support.hpp"

namespace untwist::test {
namespace {

void require_same(const auto& got, const auto& expected) {
  if (got == expected) return;
  std::cerr << got << "\n== differs from ==\n" << expected << '\n';
  std::abort();
}

const Kernels* any_kernels(FuzzedDataProvider& data) {
  return available_kernels()[data.ConsumeIntegralInRange<std::size_t>(
      0, available_kernels().size() - 1)];
}

void fuzz_job(CipherOptions cipher, FuzzedDataProvider& data) {
  const Strategy strategy{1, 1U + data.ConsumeIntegral<std::uint8_t>() * 3, any_kernels(data),
                          data.ConsumeIntegral<std::uint8_t>()};
  const JobOptions job{
      .results = {static_cast<Layout>(data.ConsumeIntegralInRange(0, 2)), data.ConsumeBool()},
      .text = {1U + data.ConsumeIntegral<std::uint16_t>(), data.ConsumeBool(),
               data.ConsumeBool() && !reads_contest_input(cipher)}};
  cipher.exact = job.text.exact;
  const std::string bytes = data.ConsumeRemainingBytesAsString();
  const Outcome got = run(cipher, bytes, strategy, job);
  const Outcome expected = run(cipher, bytes, {}, job);
  // How far a decompressor gets into corrupt data depends on the sizes of the reads. So does
  // whether the garbage that it outputs in the meantime ends the run first.
  const bool damaged_archive = std::ranges::any_of(
      std::array{"the gzip data", "the zstd data", "the xz data", "the bzip2 data", "archive",
                 "member"},
      [&](const char* words) {
        return (got.diagnostics + expected.diagnostics).find(words) != std::string::npos;
      });
  const bool is_compressed = find_cipher(cipher.cipher).kind == CipherKind::compression;
  if ((damaged_archive && strategy.read_size > 0) || (is_compressed && expected.status > 0))
    return require_same(std::min(got.status, expected.status) > 0, true);
  // A file may start with a run of NULs that exceeds the line limit, but a stream may not.
  const bool had_hole = expected.diagnostics.find("copytruncate") != std::string::npos;
  if (had_hole && strategy.read_size > 0 && got.status == 2) return;
  require_same(got, expected);
}

void fuzz_keys(FuzzedDataProvider& data) {
  const auto maybe = [&] {
    return data.ConsumeBool() ? std::optional(data.ConsumeRandomLengthString(200)) : std::nullopt;
  };
  const Cipher& cipher =
      *all_ciphers()[data.ConsumeIntegralInRange<std::size_t>(0, all_ciphers().size() - 1)];
  KeyOptions options;
  // Composing accents would break the round trip, because decoding does not decompose them.
  options.accents = Accents::apart;
  for (const Parameter* option : all_parameters()) options[*option] = maybe();
  const Kernels& kernels = *any_kernels(data);
  const std::string text = data.ConsumeRemainingBytesAsString();
  if (const auto size = parse_size(text))
    require_same(parse_size(std::to_string(*size)).value_or(1), *size);
  require_same(escaped(escaped(text)), escaped(text));
  try {
    const auto map = [&](Direction direction, std::string_view lines, const Kernels& with) {
      return map_input(cipher, *cipher.key(options, direction).transform, lines, with);
    };
    const auto plain = map(Direction::decode, text, plain_kernels);
    require_same(map(Direction::decode, text, kernels).value_or("bad"), plain.value_or("bad"));
    // Several ciphertexts may decode to the same plaintext, so encoding it again need not give
    // `text`. Compare the plaintexts instead.
    const auto encrypted = map(Direction::encode, plain.value_or(""), kernels);
    const std::string back = map(Direction::decode, encrypted.value(), kernels).value();
    // Skip the comparison for lossy ciphers, which add filler letters or drop case and spaces.
    const auto jazz = map(Direction::encode, "Jazz a", kernels);
    if (!jazz || map(Direction::decode, *jazz, kernels) == "Jazz a")
      require_same(back, plain.value_or(""));
  } catch (const Failure& refusal) {
    require_same(std::string_view(refusal.what()).find('\n'), std::string_view::npos);
  }
}

/// Fuzzes field selection. `hex` is among the ciphers because it can output any bytes, and a key
/// that continues across fields checks that every field is counted.
void fuzz_fields(FieldOptions fields, FuzzedDataProvider& data) {
  fields.header = data.ConsumeIntegralInRange(0, 3) / 2;
  if (fields.field || fields.csv_field)
    fields.delimiter = data.PickValueInArray<std::optional<std::string>>({std::nullopt, ",", " "});
  fields.max_record = 1U + data.ConsumeIntegral<std::uint16_t>();
  CipherOptions cipher = data.PickValueInArray<CipherOptions>({{"hex"},
                                                               {"twist", {{parameter::key, "5"}}},
                                                               {"vigenere",
                                                                {{parameter::key, "a,"},
                                                                 {parameter::alphabet, "[:print:]"},
                                                                 {parameter::advance, "all"},
                                                                 {parameter::restart, "file"}}},
                                                               {"beaufort"}});
  if (cipher.cipher == "beaufort") cipher.key[parameter::key_field] = "1";
  cipher.fields = std::move(fields);
  fuzz_job(std::move(cipher), data);
}

/// The byte codes can give any result, so the later steps see arbitrary bytes and line endings.
void fuzz_recipe(FuzzedDataProvider& data) {
  const auto any_step = [&] {
    return data.PickValueInArray<StepOptions>(
        {{"base64"},
         {"hex"},
         {"hex", {{parameter::unit, "file"}}},
         {"reverse"},
         {"symbols", {{parameter::key, "11=a 12=é 1==  ab=\\s"}}},
         {"symbols", {{parameter::key, "11=a 12=b é1=b"}}},
         {"vigenere", {{parameter::key, "lemon"}}},
         {"railfence", {{parameter::key, "3"}, {parameter::unit, "paragraph"}}}});
  };
  const StepOptions first = any_step();
  CipherOptions cipher{first.cipher, first.key};
  for (int more = data.ConsumeIntegralInRange(0, 2); more > 0; --more)
    cipher.then.push_back(any_step());
  fuzz_job(std::move(cipher), data);
}

/// Fuzzes the parser of one code, on lines, on a whole file and on fields. A low limit keeps
/// decompression fast.
void fuzz_code(FuzzedDataProvider& data) {
  CipherOptions cipher{
      data.PickValueInArray({"base32", "base58", "base85", "url", "escapes", "decimal", "binary",
                             "a1z26", "hexdump", "gzip", "deflate", "utf16"})};
  const int way = data.ConsumeIntegralInRange(0, 3);
  if (way == 1) cipher.key[parameter::unit] = "file";
  if (way == 2) cipher.fields.json_field = "m,*[]";
  if (way == 3) cipher.direction = Direction::encode;
  cipher.fields.max_record = 1U + data.ConsumeIntegral<std::uint16_t>();
  fuzz_job(std::move(cipher), data);
}

void fuzz_crack(FuzzedDataProvider& data) {
  CrackOptions options{.per_line = data.ConsumeBool(), .max_key_length = 4};
  if (data.ConsumeBool()) options.top = 3;
  if (data.ConsumeBool()) options.cribs = {data.ConsumeRandomLengthString(8)};
  CipherOptions cipher{data.PickValueInArray({"caesar,rot47", "vigenere", "jayviru", "twist",
                                              "hex,base64,morse,reverse,caesar",
                                              "railfence,columnar,permutation", "autokey,hill"})};
  // The other searches would take too long if they tried every language.
  if (!cipher.cipher.ends_with("caesar"))
    cipher.key[parameter::lang] = data.PickValueInArray({"en", "ru"});
  // The search for a reordered alphabet can take minutes under the sanitizers.
  if (cipher.cipher == "vigenere" && cipher.key[parameter::lang] == "en")
    cipher.key[parameter::alphabet] = "abcdefghijklmnopqrstuvwxyz";
  const Strategy strategy{1, 1U + data.ConsumeIntegral<std::uint8_t>()};
  const std::string start = data.PickValueInArray({"The ", "5468", ".- ", "Тулезх плу "});
  const std::string bytes = start + data.ConsumeRemainingBytesAsString();
  const DecoderFactory decoders = cracking(cipher, options, plain_kernels);
  require_same(run(decoders, bytes, strategy).output, run(decoders, bytes, {}).output);
}

/// The fuzzer would seldom find valid layers by itself, so the input is also encoded.
void fuzz_scan(FuzzedDataProvider& data) {
  ScanOptions options{.replaces = data.ConsumeBool()};
  if (data.ConsumeBool())
    options.words = {data.PickValueInArray({"a", "key", "пароль", "password"})};
  const Strategy strategy{1, 1U + data.ConsumeIntegral<std::uint8_t>(), any_kernels(data)};
  const Step code = step_of(find_cipher(data.PickValueInArray({"base64", "hex", "url", "escapes"})),
                            "", Direction::encode);
  const std::string given = data.ConsumeRemainingBytesAsString();
  const std::string bytes = "log " + given + ' ' + result_of(code, given);
  const JobOptions job{.text = {.binary = true}};
  require_same(run(scanning(options, *strategy.kernels), bytes, strategy, job),
               run(scanning(options, plain_kernels), bytes, {}, job));
}

/// Fuzzes the model loader. Random input never has a valid checksum, so most inputs are either
/// loaded without verifying it or given a correct one.
void fuzz_model(FuzzedDataProvider& data) {
  const int way = data.ConsumeIntegralInRange(0, 2);
  const std::string text = data.ConsumeRandomLengthString(100);
  const char* names =
      data.PickValueInArray({"caesar", "vigenere", "autokey", "substitution", "railfence"});
  try {
    std::string file;
    if (way == 2) {
      const Alphabet letters(data.ConsumeRandomLengthString(8));
      std::string tables = data.ConsumeRemainingBytesAsString() + 'x';
      while (tables.size() < 2 * Quadgrams(letters.size()).size()) tables += tables;
      const std::string_view bytes = tables;
      file = model_file(letters,
                        {bytes.substr(0, 100), bytes.substr(0, 40),
                         bytes.substr(0, Quadgrams(letters.size()).size())},
                        tables);
    } else {
      file = data.ConsumeRemainingBytesAsString();
    }
    const LanguageModel model = way == 0 ? trusted_model(file, {}) : checked_model(file, {});
    const Cracker cracker(
        names, {.known = {{parameter::alphabet, model.letters().spelling()}}, .max_key_length = 4},
        {&model});
    require_same(cracker.crack(text).size(), 1U);
  } catch (const Failure& refusal) {
    require_same(std::string_view(refusal.what()).find('\n'), std::string_view::npos);
  }
}

void fuzz(const std::string& target, FuzzedDataProvider data) {
  if (target == "keys") return fuzz_keys(data);
  if (target == "recipe") return fuzz_recipe(data);
  if (target == "codes") return fuzz_code(data);
  if (target == "crack") return fuzz_crack(data);
  if (target == "scan") return fuzz_scan(data);
  if (target == "model") return fuzz_model(data);
  if (target == "fields")
    return fuzz_fields({.field = data.PickValueInArray({"2", "1-3,5", "2-"})}, data);
  if (target == "csv")
    return fuzz_fields({.csv_field = data.PickValueInArray({"2", "1-", "m,3"})}, data);
  if (target == "json")
    return fuzz_fields({.json_field = data.PickValueInArray({"m", ".", "0,m.1.m", "*.m,[][0]"})},
                       data);
  if (target == "matches")
    return fuzz_fields(
        {.match = data.PickValueInArray({R"((\w*)=(.*))", R"((?=(\S))(\D\b)?)", "(?:(a)|(é+))+"})},
        data);
  if (target == "text")
    return fuzz_job({"vigenere", {{parameter::key, "lemon"}, {parameter::advance, "all"}}}, data);
  fuzz_job({.cipher = target, .strict = data.ConsumeBool(), .concatenated = data.ConsumeBool()},
           data);
}

}  // namespace
}  // namespace untwist::test

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* bytes, std::size_t size) {
  static const char* const target = secure_getenv("UNTWIST_FUZZ");
  untwist::test::fuzz(target == nullptr ? "text" : target, {bytes, size});
  return 0;
}
