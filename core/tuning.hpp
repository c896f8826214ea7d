// The tunable numbers of `crack` and `scan`, apart from those that belong to a single cipher. Costs
// are in bits, so one more bit means half the probability. After changing one, run
// tests/run-accuracy.
#pragma once

#include <cstddef>

namespace untwist::tuning {

// Words.

/// The share of a known word's cost that comes from the lexicon. The rest comes from the n-grams.
inline constexpr double kLexiconWeight = 0.8;
/// The most by which the lexicon's cost of a word may be below its cost under the n-grams.
inline constexpr double kMaxLexiconBits = 20;
/// The penalty for a word that is not in the lexicon, until such words prove common in a text.
inline constexpr double kUnknownWordBits = 8;
/// How many words it takes for a text's own rate of unknown words to outweigh that penalty.
inline constexpr std::size_t kAdaptationWords = 8;
/// The extra cost, including its length, of a word that is priced letter by letter.
inline constexpr double kIrregularWordBits = 5;
/// Such words also favour the common letters, but this share of their letters is uniform.
inline constexpr double kUniformLetterShare = 0.4;
/// The penalty for a 5-gram or 6-gram that training did not see.
inline constexpr double kBackOffBits = 0.7;
/// In text without spaces, the penalty for a letter that is in no known word.
inline constexpr double kStrayLetterBits = 4;
/// In such text, the cost of saying that the last word was cut off.
inline constexpr double kCutOffBits = 2;
/// Dividing a text into words is assumed to save at most this, or half a bit on each letter.
inline constexpr double kMaxSegmentationBits = 24;
/// The cost of saying that a word or a punctuation mark has occurred before.
inline constexpr double kRecallBits = 1.5;
/// Prose saves more than this on each letter, compared with random letters.
inline constexpr double kFluentBitsPerLetter = 1.5;

// Other characters. core/language/punctuation.hpp has the cost of each punctuation mark.

inline constexpr double kCapitalBits = 3;      ///< A word that starts with an upper-case letter.
inline constexpr double kAllCapitalsBits = 7;  ///< A change to words in upper case.
inline constexpr double kAccentBits = 3;       ///< An accent that is not part of the alphabet.
inline constexpr double kLongerGapBits = 2;    ///< Each byte of a gap after the first.
inline constexpr double kJoinBits = 4;         ///< Two words or numbers without a gap between them.
inline constexpr double kLengthBits = 3.5;  ///< The length of a group of letters that is no word.
inline constexpr double kLiteralBits = 5;   ///< The kind and length of a number or an identifier.
inline constexpr double kFormatBits = 2;    ///< The cost of naming a date or time format.
inline constexpr double kFormatSeparatorBits = 6;  ///< What a format saves on each later field.
/// The cost of saying that random letters have the frequencies of the language.
inline constexpr double kUnevenNoiseBits = 4;

// The priors of a recipe. A cipher may add to its own with `Cipher::prior_bits`.

inline constexpr double kCipherBits = 2;    ///< Any cipher or layer, as opposed to plaintext.
inline constexpr double kLanguageBits = 8;  ///< A language other than the first in its script.
inline constexpr double kTitleBits = 2;     ///< The input starts with lines of plaintext.
/// The name of a flag is not enciphered. A short name often looks like a word by chance.
inline constexpr double kPlainFlagNameBits = 4;
/// The lines of an encoding are not messages in the way that their layout suggests.
inline constexpr double kOtherLayoutBits = 8;
/// What a code must save on the start of a text to justify a simple cipher around it.
inline constexpr double kHiddenCodeBits = 16;
/// A keyword from the dictionary, which has about 2^16 words.
inline constexpr double kDictionaryWordBits = 18;
inline constexpr double kMissingCribBits = 10;  ///< A crib that is wrong, or is beyond the sample.

// The priors of the rivals that stand for "none of these".

inline constexpr double kNearMissBits = 10;  ///< A key that is only partly right.
/// What such a key saves on each letter of a text without spaces.
inline constexpr double kNearMissBitsPerLetter = 0.9;
/// The evidence for such a key from each word that is less likely than noise. Any other word or a
/// symbol gives -1.
inline constexpr double kUnlikelyWordBits = 3;
inline constexpr double kExchangeBits = 24;  ///< Two particular letters are exchanged.
/// In a text longer than this, a digit or a punctuation mark may also stand for a missing letter,
/// at the cost `kExchangeBits`. A shorter text is more likely to be a flag.
inline constexpr std::size_t kLongestFlag = 100;
inline constexpr double kOtherSymbolBits = 6;  ///< A particular unknown symbol is not a letter.
inline constexpr double kShuffleBits = 7;      ///< Pieces of one size are out of order.
inline constexpr double kBreakBits = 3;  ///< The least that a break costs in text that is in order.
inline constexpr double kBreakWeight = 0.5;  ///< How far the n-grams are trusted about one break.
inline constexpr double kOppositeOrderBits = 8;  ///< Words or lines are in the opposite order.

inline constexpr double kPlainPassageBits = 2;     ///< A passage was never enciphered.
inline constexpr double kShiftedPassageBits = 10;  ///< A passage has another shift.
inline constexpr double kUnknownPassageBits = 28;  ///< A passage has an unknown cipher.
/// Lines of a log that repeat no earlier word have an unknown cipher. This includes their position.
inline constexpr double kUnfamiliarLinesBits = 15;
inline constexpr double kEncodedPassageBits = 20;  ///< A passage is in a code such as base64.
/// The evidence for that from each decoded word that also occurs in another line.
inline constexpr double kRepeatedWordBits = 14;
inline constexpr double kPlainWordBits = 6;  ///< One word, such as a name, was never enciphered.
/// The most that such a word costs for having the same case as many others, which makes it less
/// likely to be a name.
inline constexpr double kUsualCaseBits = 3;
/// A word that saves this much over random letters is seldom there by chance.
inline constexpr double kReadableWordBits = 6;
/// A word with fewer letters than this is often there by chance, so it is no evidence by itself.
inline constexpr std::size_t kShortestWord = 3;

// Where such a passage starts and ends.

inline constexpr double kFlagBoundaryBits = 1;  ///< It ends after the name of a CTF flag.
/// It starts or ends at a line ending, a colon or a quotation mark.
inline constexpr double kLineBoundaryBits = 4;
inline constexpr double kWordBoundaryBits = 15;  ///< It starts or ends anywhere else.
inline constexpr double kWorstWordBits = 8;  ///< The most evidence that a word gives against a key.
inline constexpr double kWordlessBitsPerByte = 0.5;  ///< The same for a line without any word.

// Confidence.

inline constexpr double kSureConfidence = 0.95;  ///< A lower confidence is doubtful.
inline constexpr double kNegligibleBits = 16;    ///< A rival that is further behind is ignored.
// In a cryptogram with fewer symbols than this, many letters occur only once, and the scores
// understate the competing keys by about this much.
inline constexpr std::size_t kShortCryptogram = 44;
inline constexpr double kShortCryptogramBits = 2.3;
/// The scores of a cryptogram without word gaps understate the competing keys by this many bits,
/// divided by its number of symbols. The result is at most `kShortCryptogramBits`.
inline constexpr double kUnspacedCryptogramBits = 130;
/// A candidate gets an exact score if its fast score is within this distance of the best.
inline constexpr double kFinalistBits = 40;
/// At most this many of those candidates are kept. A text of a few letters would have thousands.
inline constexpr std::size_t kMaxFinalists = 64;

// The order of the search.

/// Each bit of an edge's prior counts as this many doublings of its time.
inline constexpr double kPriorWeight = 0.5;
/// The estimate of a node is rough, so it counts as at most this far behind the best.
inline constexpr double kMaxNodeBits = 13;
inline constexpr double kOuterKeyBits = 4;  ///< How far an estimated key puts a node behind.
/// The assumed time to remove a layer. With `--per-line`, it puts the layers after the ciphers that
/// have a few thousand keys, because a line of letters is valid in many codes that lead nowhere.
inline constexpr double kLayerMilliseconds = 0.03;
/// This is added to a solver's time when it runs on a whole sample, and not on one line.
inline constexpr double kSampleMilliseconds = 0.5;
/// A slower solver shows its progress, and waits until the whole sample has been read.
inline constexpr double kSlowMilliseconds = 10;
// Solvers up to this time run even if the text seems solved, since their keys can give nearly the
// same plaintext. The second value applies to `--per-line`.
inline constexpr double kRequiredMilliseconds = 2;
inline constexpr double kRequiredLineMilliseconds = 0.05;
// An edge is skipped if its time, scaled up by its prior, exceeds this. The limit shrinks with the
// square of the probability that the text is still unsolved.
inline constexpr double kLimitMilliseconds = 5000;
inline constexpr double kLineLimitMilliseconds = 20;
/// In its likeliest language and node, a solver counts as taking at most this share of the limit.
inline constexpr double kLikeliestShare = 0.25;
/// The limit on the total time at nodes with a guessed key. A text of a few different characters
/// has dozens of those, because many keys make it valid in some code.
inline constexpr double kGuessedMilliseconds = 8000;

// The solvers.

/// A filter keeps the keys whose estimated cost is within this distance of the best.
inline constexpr double kShortlistBits = 24;
/// A log can mislead the letter frequencies, so this many keys pass that filter anyway, except with
/// `--per-line`.
inline constexpr std::size_t kMinKeys = 26;
/// With `--per-line`, a cipher without a key goes first if its quadgrams cost less than this.
inline constexpr double kProseBitsPerByte = 3.8;
// The letter frequencies of prose save half a bit on each letter. A transposition is searched for
// only if they save `kUsualLetterBits`, and the output of an outer key must save
// `kOuterKeyLetterBits`.
inline constexpr double kUsualLetterBits = 0.15;
inline constexpr double kOuterKeyLetterBits = 0.42;
/// The number of annealing runs that must agree before a solver stops early.
inline constexpr std::size_t kAgreeingRuns = 3;
/// How many neighbours of the best key get the full score.
inline constexpr std::size_t kScoredNeighbours = 12;
/// The hypotheses about a periodic key's length that the first pass solves.
inline constexpr std::size_t kPeriodsSolved = 12;
/// The second pass multiplies that number and its margin by this.
inline constexpr std::size_t kSecondPassBreadth = 3;
// Letter frequencies understate the advantage of a short key by this much per letter. The second
// pass assumes a log, in which they are less reliable.
inline constexpr double kKeyLetterBits = 0.3;
inline constexpr double kSecondPassKeyLetterBits = 4;
inline constexpr std::size_t kAnnealedSymbols = 300;  ///< How much of a cryptogram is annealed.
/// The number of annealing runs is this divided by the number of annealed symbols.
inline constexpr std::size_t kAnnealingBudget = 6000;
inline constexpr double kExploredKeys = 40;  ///< How many alphabets have their neighbours scored.

// The check of the rest of the input.

/// At most this share of garbled lines may have one of the common trigrams of a log by chance.
inline constexpr double kTrigramChance = 0.02;
/// The trigrams are used only if at most this share of the lines have none of them.
inline constexpr double kMaxShareWithoutTrigrams = 0.1;
/// A pair is unusual if it is this many times as common in garbled text as in the input.
inline constexpr float kUsualPairWeight = 18;
/// In that garbled text, this is added to the frequency of each letter, of the digits, and of a
/// pair of digits.
inline constexpr float kAddedFrequency = 0.008F;
// A window with unusual pairs is examined only if this many of this many consecutive tests find a
// quadgram that the input has not had.
inline constexpr int kUnknownQuadgrams = 5;
inline constexpr int kQuadgramTests = 10;
// A screen gives up on a text that has more than one unusual line in this many bytes, apart from a
// burst of this many lines. The same holds for the suspicious lines among them.
inline constexpr std::size_t kBytesPerUnusualLine = 512;
inline constexpr std::size_t kUnusualLineBurst = 32;
inline constexpr std::size_t kBytesPerSuspiciousLine = 16 << 10;
inline constexpr std::size_t kSuspiciousLineBurst = 12;
// The screens learn at most this many kinds of text, each from this many bytes.
inline constexpr std::size_t kMaxTextKinds = 8;
inline constexpr std::size_t kLearnedBytes = 256 << 10;
/// The distance between the probes for a passage without words, or for a long line in a log.
inline constexpr std::size_t kProbeInterval = 2048;
// Outside a log, a line is scored only if its estimated cost is more than
// `kUnreadableCharacterBits` for each character, plus `kUnreadableLineBits`.
inline constexpr double kUnreadableCharacterBits = 4.5;
inline constexpr double kUnreadableLineBits = 12;
// A full check is slow, so the budget is one check for this many bytes of input. Each check beyond
// the budget raises the suspicion that a line needs by `kSuspicionPerCheck`, up to `kMaxSuspicion`.
inline constexpr std::size_t kBytesPerCheck = 4 << 20;
inline constexpr double kSuspicionPerCheck = 1;
inline constexpr double kMaxSuspicion = 100;
/// A line is taken for a quotation in another language if it saves this much in that language.
inline constexpr double kQuotationBits = 28;
/// The cost of the position of a passage that is neither in the sample nor at the end.
inline constexpr double kDistantBoundaryBits = 10;

// The finds of `scan`.

inline constexpr std::size_t kScannedSample = 256;  ///< How many bytes of a text are scored.
/// What a text must save over random bytes. One random run in a million saves this much.
inline constexpr double kFindBits = 20;
/// No key is tried on a text that saves this much.
inline constexpr double kClearTextBitsPerByte = 3;
inline constexpr double kKeyedStepBits = 10;  ///< The cost of XOR with one byte as a layer.
/// The bits that the words of a text under XOR must save over random letters. A text that may be a
/// shell command may instead cost this much more than random letters.
inline constexpr double kKeyedWordBits = 10;
/// The evidence that is needed to report a word of `--find` under a cipher.
inline constexpr double kHiddenWordBits = 16;
/// The most that unlikely text at the word's place reduces that evidence. With this limit, a word
/// of eight bytes is always reported.
inline constexpr double kWorstHitBits = 12;
/// The search for the text around such a word stops when its gain is this far below its best.
inline constexpr double kContextBits = 16;

}  // namespace untwist::tuning
