// What follows the options in each help page. `-h` shows only the examples.
#pragma once

#include <string>

namespace untwist::cli::help {

struct Page {
  const char* common_options;  ///< Those that `-h` lists, with spaces between.
  const char* examples;
  const char* notes;

  std::string short_footer() const;
  std::string whole_footer(bool with_caveats) const;
};

inline constexpr Page kProgram{"--version",
                               R"(
  untwist decode vigenere --key lemon --text 'Lxfopv ef rnhr'
  untwist decode twist cases.txt
  untwist decode rot13 --field 3- app.log
  untwist decode jayviru corpus/ --out-dir plain/
  untwist crack auto mystery.txt
  untwist scan logs/
  untwist decode -h)",
                               R"(Exit status:
  0  everything was decoded; warnings do not count
  1  a record could not be decoded, a contest input was malformed, --check
     found a difference, crack's result is doubtful, or scan found nothing
  2  a usage error, an unusable key, an unreadable input or a failed write)"};

inline constexpr Page kDecode{
    "--key --alphabet --then --field --csv-field --json-field --match --text --follow --output "
    "--out-dir --json",
    R"(
  untwist decode caesar --key 3 --text 'Khoor'
  untwist decode twist cases.txt
  untwist decode vigenere --key lemon --field 3- --follow logs/
  untwist decode vigenere --csv-field text --key-field key export.csv
  untwist decode base64 --then gzip --json-field 'records[].data' log.jsonl
  untwist decode jayviru corpus/ more.zip --out-dir plain/
  untwist decode --manifest keys.csv corpus/ --out-dir plain/)",
    R"(Each line is a separate message, unless --unit says otherwise. A record is the
input for one result, usually a line. A bad record is one that cannot be
decoded; it gives a diagnostic and an empty output line. Without a key, twist,
jayviru and affine53 read the input format of the programming contest that they
come from, which includes the keys.

With no PATH, or with -, standard input is read. Directories, zip archives and
tar archives are read recursively. gzip, zstd, xz and bzip2 are decompressed,
and UTF-16 and UTF-32 are converted, unless --exact is given. A SIZE may end in
K, M or G, which are powers of 1024. Defaults are shown in [brackets].

--alphabet takes the characters in order, without ranges; or [:digit:],
[:graph:] or [:print:]; or keyed:WORD, which is the letters of WORD followed by
the rest of a to z.

--then chains ciphers into a recipe. List the steps in the order in which they
are decoded, even for encode. A key option belongs to the cipher before it.

--follow on a directory also reads the files that appear in it later. A log that
is renamed, or is rotated and compressed, is not read twice.

--manifest takes CSV with the columns file, cipher and any key options, or JSON
Lines as crack --report writes it. The file is an input's path, either as given
or relative to the input directory. An input without a row, or a row without an
input, is reported.

--check writes no output. With --check .out, the output for a.in is compared
with the file a.out.

--fragment is for tools that split a text between lines and run untwist on each
piece. It refuses the ciphers and options that depend on earlier lines.

Without --unit, base64, base32 and hex read lines that are wrapped at 64 or 76
columns (or 60, for hex) as one message. With --unit file such codes keep every
byte, and stream an input of any size and any line width. As the first step,
xor, utf16, gzip, deflate and hexdump imply --unit file, except on fields.

With --field, --csv-field, --json-field or --match, each selected field is a
message, and the key restarts for each unless --restart file is given. All other
text is copied byte for byte, and so is a bad record.)"};

inline constexpr Page kEncode{
    "--key --alphabet --then --random-key --field --csv-field --json-field --match --text --output",
    R"(
  untwist encode caesar --key 3 --text 'Hello'
  untwist encode vigenere --key lemon book.txt -o book.enc
  untwist encode base64 --unit file photo.jpg
  untwist encode affine53 --random-key --seed 7 book.txt -o cases.in)",
    R"(See 'untwist decode --help' for messages, fields and recipes. Decoding with the
same options restores the input, except that playfair, hill, polybius, morse and
a1z26 may lose case or other details, or add padding. --random-key writes each
line's key, a tab and its ciphertext; for twist and affine53 it writes the input
format of their programming contest instead.)"};

inline constexpr Page kCrack{
    "--lang --per-line --top --crib --key-length --field --text --output --json",
    R"(
  untwist crack auto mystery.txt
  untwist crack vigenere --top 5 --crib dawn mystery.txt
  untwist crack caesar,affine --per-line --doubtful keep mixed.txt
  untwist crack auto --spaces --known '8=e' symbols.txt
  untwist crack auto --field 3- app.log
  untwist crack auto corpus/ --out-dir plain/ --report keys.jsonl)",
    R"(The plaintext may have spaces, or none, or be in groups of five. It may also be
a log or source code. Without --lang or --model, all six built-in languages are
tried, English first. The key is found from the start of an input, after any
unencrypted title, and is checked on the rest. The plaintext goes to standard
output, and the decode command that reproduces it goes to standard error. Status
0 means that crack is confident of every byte. Otherwise the result is doubtful:
crack prints its best guess and the reason for doubt, and exits with status 1.

auto tries the fast, exhaustive searches before the slow, stochastic ones, and
stops at a confident answer. It removes up to eight layers of encodings,
compression, XOR and reversal, in any order. With --per-line, it skips the
ciphers that are slow to solve. --doubtful applies only with --per-line.

Case, accents and spaces are ignored when a --crib is matched. Give only the key
options that you know; crack searches for the others. It finds a reordered
--alphabet only for vigenere.)"};

inline constexpr Page kScan{
    "--find --replace --text --follow --glob --json",
    R"(
  untwist scan logs/
  untwist scan --find password logs/
  untwist scan --replace --follow app.log)",
    R"(scan reports each run of base64, base32, hex, %XX or backslash escapes that
decodes to at least 12 bytes of text, directly or through further encodings,
gzip, deflate, UTF-16 or single-byte XOR. Each is printed as one line with three
tab-separated fields: PATH:LINE:COLUMN, the arguments for 'untwist decode', and
the decoded text with control characters escaped. Columns count bytes from 1.
Inputs are read as decode reads them.

--find ignores case. It looks for the word in encoded text of any length, in
plain text, and in lines that are enciphered with caesar, rot47, atbash, reverse
or single-byte XOR.

The status is 0 if something was found, 1 if not, and 2 after an error. With
--replace it is 0 unless there was an error.)"};

inline constexpr Page kAnalyze{
    "--text --lang --json",
    R"(
  untwist analyze mystery.txt
  untwist analyze --json intercepts/)",
    R"(For each input, analyze charts the letter frequencies beside those of the
language, by default English, and the index of coincidence for each period. A
period whose index is near the language's is the likely length of a repeating
key. Frequencies cover the whole input; periods, up to 64, are measured on its
first 64 KiB. Directories are read recursively, and compressed files are
decompressed.

--json writes the members file, letters, counts, symbols, coincidence, periods,
kinds and next. The periods and the kinds of cipher are sorted with the
likeliest first, and next is the command to try.)"};

inline constexpr Page kTrain{
    "--output --alphabet",
    R"(
  untwist train dutch/ --output dutch.model
  untwist crack auto --model dutch.model mystery.txt)",
    R"(Use plain UTF-8 text that resembles the plaintext to be cracked; a few books are
enough. Directories are read recursively, and compressed files are decompressed.
An accented letter that the alphabet lacks counts as its base letter. An
alphabet has up to 64 symbols. --long-runs limits three tables separately: the
letter 5-grams and 6-grams, the pairs of words, and the classes of words.)"};

inline constexpr Page kGen{
    "--key --size --records --seed --shape --answers",
    R"(
  untwist gen jayviru --size 1G --shape long > corpus.txt
  untwist gen vigenere --key lemon --records 100 --answers plain.txt)",
    R"(The output is valid input for decode with the same --key. Without --key, twist,
jayviru and affine53 write the input format of their programming contest, which
includes the keys. The same seed gives the same bytes on every platform. A long
line has 3500 words, and a short line has 4 to 20.)"};

inline constexpr Page kBench{
    "--input --size --key --threads --json",
    R"(
  untwist bench
  untwist bench vigenere --key lemon --input logs/
  untwist bench jayviru twist --size 256M --json)",
    R"(bench generates its input in memory, checks the result, and then times reading
and decoding. Writing is not timed. The baseline is the same pipeline with no
cipher. There is a warning if the machine is too busy for reliable figures.

With --input it measures your own data, which it reads as decode does. It prints
the data's diagnostics once, and exits with the status that decode would.)"};

inline constexpr Page kCiphers{"", "", ""};

}  // namespace untwist::cli::help
