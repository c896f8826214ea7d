// Names, keys and alphabets as people type them, and the warnings for those that mislead.

#include "core/error.hpp"
#include "tests/stages/expect.hpp"

namespace untwist::test {
namespace {

TEST(Typing, ANameMayHaveAnyCaseAndAccents) {
  for (const char* name : {"Vigenere", "vigenère", "VIGENÈRE", "Vigene\u0300re", "vigen\xE8re"})
    EXPECT_EQ(find_cipher(name).name, "vigenere");
  EXPECT_EQ(find_cipher("ROT13").name, "rot13");
  EXPECT_THROW(find_cipher("vigenžre"), Failure);
}

}  // namespace
}  // namespace untwist::test
