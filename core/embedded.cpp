#include "core/embedded.hpp"

// The assembler copies a file in at once, where the compiler would take seconds over an array.
#define UNTWIST_EMBED(name, file)                                                                \
  asm(".pushsection .rodata\n.balign 64\n"                                                       \
      ".hidden " #name "_begin, " #name                                                          \
      "_end\n"                                                                                   \
      ".globl " #name "_begin, " #name "_end\n" #name "_begin: .incbin \"" UNTWIST_DATA "/" file \
      "\"\n" #name "_end:\n.popsection");                                                        \
  extern "C" const char name##_begin[], name##_end[]

UNTWIST_EMBED(untwist_english, "models/en.model");
UNTWIST_EMBED(untwist_words, "words.txt");

namespace untwist::embedded {

std::string_view english_model() { return {untwist_english_begin, untwist_english_end}; }
std::string_view word_counts() { return {untwist_words_begin, untwist_words_end}; }

}  // namespace untwist::embedded
