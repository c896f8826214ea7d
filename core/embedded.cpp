#include "core/embedded.hpp"

// The assembler's .incbin includes a file almost instantly, whereas compiling the same bytes as an
// array would take seconds.
#define UNTWIST_EMBED(name, file)                                                                \
  asm(".pushsection .rodata\n.balign 64\n"                                                       \
      ".hidden " #name "_begin, " #name                                                          \
      "_end\n"                                                                                   \
      ".globl " #name "_begin, " #name "_end\n" #name "_begin: .incbin \"" UNTWIST_DATA "/" file \
      "\"\n" #name "_end:\n.popsection");                                                        \
  extern "C" const char name##_begin[], name##_end[]

UNTWIST_EMBED(untwist_en, "models/en.model");
UNTWIST_EMBED(untwist_de, "models/de.model");
UNTWIST_EMBED(untwist_fr, "models/fr.model");
UNTWIST_EMBED(untwist_es, "models/es.model");
UNTWIST_EMBED(untwist_it, "models/it.model");
UNTWIST_EMBED(untwist_ru, "models/ru.model");
UNTWIST_EMBED(untwist_words, "words.txt");
UNTWIST_EMBED(untwist_keywords, "keywords.txt");

namespace untwist::embedded {

std::array<Model, 6> models() {
  return {{{"en", "English", {untwist_en_begin, untwist_en_end}},
           {"de", "German", {untwist_de_begin, untwist_de_end}, "abcdefghijklmnopqrstuvwxyzäöüß"},
           {"fr", "French", {untwist_fr_begin, untwist_fr_end}},
           {"es", "Spanish", {untwist_es_begin, untwist_es_end}, "abcdefghijklmnñopqrstuvwxyz"},
           {"it", "Italian", {untwist_it_begin, untwist_it_end}},
           {"ru", "Russian", {untwist_ru_begin, untwist_ru_end}}}};
}

std::string_view word_counts() { return {untwist_words_begin, untwist_words_end}; }

std::string_view keywords() { return {untwist_keywords_begin, untwist_keywords_end}; }

}  // namespace untwist::embedded
