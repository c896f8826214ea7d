// Benchmarks non-ASCII alphabets on a corpus in which a to z are replaced by other letters.

#include <array>

#include "bench/support.hpp"
#include "core/text/unicode.hpp"
#include "pipeline/corpus/workload.hpp"

namespace untwist::bench {
namespace {

struct Script {
  const char* name;
  std::u32string_view letters;

  std::string written(std::string_view latin) const {
    std::string text;
    for (const char c : latin) {
      const char32_t small = is_letter(c) ? letters[to_lower(c) - 'a'] : c;
      text += unicode::utf8(is_upper(c) ? unicode::uppercase(small) : small);
    }
    return text;
  }
};

constexpr std::array kScripts{Script{"ascii", U"abcdefghijklmnopqrstuvwxyz"},
                              Script{"cyrillic", U"абвгдежзийклмнопрстуфхцчшщ"},
                              Script{"mixed", U"abcdefghijklmñopqrstuvwxyz"}};

void time_script(benchmark::State& state, const Script& script, const std::string& name) {
  CipherOptions cipher = with_example_key({name});
  const Texts latin = whole_corpus(cipher, {.size = scaled(32 << 20)});
  cipher.key[parameter::key] = script.written(cipher.key.key_text());
  cipher.key[parameter::alphabet] = script.written(Alphabet::latin().spelling());
  const Workload workload({script.written(latin.cipher), script.written(latin.plain)},
                          [&](const Kernels& kernels) { return choose_decoder(cipher, kernels); });
  time_workload(state, workload);
}

[[maybe_unused]] const bool kAlphabetsAdded = [] {
  for (const Script& script : kScripts) {
    for (const std::string name : {"caesar", "vigenere", "autokey"}) {
      add(fmt::format("alphabet/{}/{}", script.name, name),
          [=](auto& state) { time_script(state, script, name); });
    }
  }
  return true;
}();

}  // namespace
}  // namespace untwist::bench
