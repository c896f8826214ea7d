// Builds english.bin and words.txt from any folder of text.

#include <fstream>
#include <iostream>

#include "core/language/training.hpp"
#include "data/books.hpp"

namespace {

void save(const std::string& path, const std::string& bytes) {
  std::ofstream file(path, std::ios::binary);
  if (!(file << bytes << std::flush)) throw untwist::Failure("{}: cannot write", path);
}

}  // namespace

int main(int argc, char** argv) try {
  constexpr std::size_t kWords = 4000;
  if (argc != 3) throw untwist::Failure("usage: train TEXT_FOLDER OUTPUT_FOLDER");
  untwist::Training training;
  for (const std::string& book : untwist::read_books(argv[1])) training.add(book);
  save(std::string(argv[2]) + "/english.bin", training.tables());
  save(std::string(argv[2]) + "/words.txt", training.word_counts(kWords));
  return 0;
} catch (const std::exception& error) {
  std::cerr << "train: " << error.what() << '\n';
  return 2;
}
