// Measures how often `crack` finds the exact plaintext, by text length, and prints CSV. Every sixth
// book in a directory is held out for the trials, and the model is trained on the rest.

#include <chrono>
#include <future>
#include <iostream>

#include "bench/books.hpp"
#include "bench/random_key.hpp"
#include "core/crack/cracker.hpp"
#include "core/language/training.hpp"

namespace untwist::bench {
namespace {

struct Series {
  std::string_view cipher;
  std::size_t word_length;  ///< The key length. For `auto`, it is the maximum.
  std::vector<std::size_t> lengths;
  int trials;
  bool spaces_count = false;  ///< Whether spaces count towards the length, or only letters.
};

/// Returns a random excerpt of `book` that starts at the beginning of a word.
std::string passage(std::string_view book, std::size_t length, bool spaces_count, bool spaced,
                    Random& random) {
  std::string text;
  for (std::size_t at = book.find(' ', random.below(book.size() * 9 / 10)), count = 0;
       count < length; ++at) {
    const char c = is_letter(book.at(at)) ? book[at] : ' ';
    if (c == ' ' && (!spaced || text.empty() || text.back() == ' ')) continue;
    text += spaced ? c : to_lower(c);
    if (spaces_count || c != ' ') ++count;
  }
  return text;
}

std::string measure(const Series& series, bool spaced, const std::vector<std::string>& books,
                    const LanguageModel& model) {
  const Cracker crack(series.cipher, {}, model);
  std::vector<const Cipher*> crackable(all_ciphers().begin(), all_ciphers().end());
  std::erase_if(crackable,
                [](const Cipher* cipher) { return cipher->in_auto != InAuto::for_lines_too; });
  std::string rows;
  for (const std::size_t length : series.lengths) {
    Random random(length);
    const auto start = std::chrono::steady_clock::now();
    int right = 0;
    int sure = 0;
    int sure_and_wrong = 0;
    for (int trial = 0; trial < series.trials; ++trial) {
      const bool any = series.cipher == "auto";
      const Cipher& cipher =
          any ? *crackable[trial % crackable.size()] : find_cipher(series.cipher);
      const std::string written = as_written(
          cipher,
          passage(books[random.below(books.size())], length, series.spaces_count, spaced, random));
      const std::size_t word_length =
          any ? 1 + random.below(series.word_length) : series.word_length;
      const auto [text, plain] = encrypted_at_random(cipher, written, word_length, random);
      const Candidate best = crack(text).front();
      right += best.plaintext == plain ? 1 : 0;
      sure += best.is_doubtful() ? 0 : 1;
      sure_and_wrong += best.is_doubtful() || best.plaintext == plain ? 0 : 1;
    }
    const std::chrono::duration<double, std::milli> time = std::chrono::steady_clock::now() - start;
    rows += fmt::format("{},{},{},{},{},{},{},{},{:.1f}\n", series.cipher, series.word_length,
                        spaced ? "spaced" : "unspaced", length, series.trials, right, sure,
                        sure_and_wrong, time.count() / series.trials);
  }
  return rows;
}

void run(const std::string& directory) {
  Training training;
  std::vector<std::string> held_out;
  for (std::size_t i = 0; std::string & book : read_books(directory)) {
    if (i++ % 6 == 0) {
      held_out.push_back(std::move(book));
    } else {
      training.add(book);
    }
  }
  const std::string tables = training.tables();
  const LanguageModel model(Alphabet::latin(), tables);

  std::vector<Series> all{{"auto", 10, {25, 40, 60, 100, 200}, 300}};
  const std::vector<std::size_t> brief{6, 8, 10, 15, 20, 25, 40};
  for (const char* cipher : {"caesar", "affine"}) all.push_back({cipher, 0, brief, 2000});
  for (const char* cipher : {"affine53", "twist"}) all.push_back({cipher, 0, brief, 2000, true});
  for (const char* cipher : {"vigenere", "beaufort", "jayviru"}) {
    all.push_back({cipher, 5, {20, 30, 40, 60, 100}, 300});
    all.push_back({cipher, 20, {60, 100, 140, 200, 300}, 200});
  }
  all.insert(all.end(), {{"substitution", 0, {60, 100, 300}, 100},
                         {"autokey", 7, {50}, 100},
                         {"railfence", 0, {40}, 100},
                         {"permutation", 7, {100}, 100},
                         {"columnar", 12, {200}, 100},
                         {"hill", 0, {300}, 100},
                         {"playfair", 25, {400}, 100}});
  std::cout << "cipher,key_length,text,length,trials,right,sure,sure_and_wrong,ms_each\n";
  for (const Series& series : all) {
    auto spaced =
        std::async(std::launch::async, [&] { return measure(series, true, held_out, model); });
    std::cout << measure(series, false, held_out, model) << spaced.get();
  }
}

}  // namespace
}  // namespace untwist::bench

int main(int argc, char** argv) try {
  if (argc != 2) throw untwist::Failure("usage: accuracy BOOKS_FOLDER");
  untwist::bench::run(argv[1]);
  return 0;
} catch (const std::exception& error) {
  std::cerr << "accuracy: " << error.what() << '\n';
  return 2;
}
