#pragma once

#include <algorithm>
#include <cstddef>
#include <filesystem>
#include <functional>
#include <nnc/core/error.hpp>
#include <nnc/core/matrix.hpp>
#include <nnc/core/parallel.hpp>
#include <nnc/core/vocabulary.hpp>
#include <nnc/detail/memory.hpp>
#include <nnc/embed/key_pattern.hpp>
#include <nnc/embed/table.hpp>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace nnc {

/// Numbers in a vector, and bytes in a word, of any vector file.
inline constexpr Index max_dimension = 250000;
namespace detail {

inline constexpr std::size_t max_word_length = 10000;

}  // namespace detail

/// The formats of vector files.
enum class VectorFormat {
    automatic,  ///< Told from the content when reading, and from the extension when writing.
    binary,     ///< word2vec binary.
    text,       ///< Text under a header of count and dimension: word2vec, fastText's .vec.
    glove,      ///< Text with no header: GloVe, DISSECT's .dm, and the tables of R and pandas.
    npy,        ///< A NumPy matrix, with a word list beside it.
    json,       ///< An object from word to array.
};

/// How a vector file is read.
struct ReadOptions {
    VectorFormat format = VectorFormat::automatic;  ///< Overrides what the content shows.
    std::optional<Vocabulary> keep{};               ///< If set, other words are checked but take no memory.
    std::filesystem::path words{};  ///< The word list of a .npy file; by default NAME.words.txt beside NAME.npy.
    /// Such as "{}_NOUN" or "/c/en/{}": only keys that fit are read, each as the word in place of {}.
    std::string key_pattern{};
};

namespace detail {

/// Readers take about this many bytes, or numbers, at a time: enough to share among threads, and little memory.
inline constexpr std::size_t batch_bytes = 1U << 22U;
inline constexpr Index batch_numbers = 1 << 20;

/// Ends the message that refuses a vector or an array.
inline constexpr std::string_view not_finite = " holds NaN, infinity or a number too large";

/// Rows in one thread's task.
constexpr Index rows_per_task(Index dimension) { return 1 + (1 << 15) / dimension; }

/// The rules that all vector files share: limits, finite numbers, the first of a repeated word, the words to keep.
/// Unless room is reserved, it grows as rows arrive, so a false header costs no memory.
template <Real T>
class TableBuilder {
public:
    /// Says where a word stands in its file.
    using Place = std::function<std::string(Index)>;
    static constexpr Index unwanted = -1;

    TableBuilder(const std::string& name, Index dimension, const ReadOptions& options)
        : name_(name), options_(&options), pattern_(options.key_pattern) {
        require(dimension >= 1 && dimension <= max_dimension, name, ": the dimension is ", dimension,
                ", but must be from 1 to the limit of ", max_dimension);
        vectors_.resize(0, dimension);
    }

    Index dimension() const { return vectors_.cols(); }
    Index rows_seen() const { return seen_; }
    Index rows_kept() const { return words_.size(); }

    /// These make room for a whole file at once, if all of it is wanted. Its size must bear the count out.
    void reserve_words(Index count) { words_.reserve(options_->keep ? 0 : count); }
    void reserve(Index count) {
        reserve_words(count);
        vectors_ = fresh_matrix<T>(options_->keep ? 0 : count, dimension());
    }

    /// Where to write the next `count` rows. Unless one is left out, that is their final place.
    T* room(Index count) {
        // Large blocks are remapped rather than copied, and their unused end is never touched.
        const Index needed = words_.size() + count;
        if (needed > vectors_.rows()) vectors_.conservativeResize(needed * 3 / 2, dimension());
        return vectors_.data() + words_.size() * dimension();
    }

    /// Checks the rows in `room`, and keeps those that are wanted. If they are not there yet, `fill(i, row)` writes the
    /// vector of `words[i]`, on any thread.
    void add(const std::vector<std::string_view>& words, const Place& place,
             const std::function<void(Index, T*)>& fill = {}) {
        const Index start = words_.size();
        const Index count = std::ssize(words);
        const Index share = std::min(count, 4 * rows_per_task(dimension()));
        T* const rows = room(count);
        std::vector<Index> targets(words.size());
        // One task takes the words while the others take the numbers.
        parallel_each(1 + block_count(count, share), share * dimension() / 4, [&](Index task) {
            if (task == 0) {
                for (Index i = 0; i < count; ++i) at(targets, i) = claim(at(words, i), place, i);
                return;
            }
            Vector<T> spare(dimension());  // A row that is only to be checked need not leave the cache.
            for (Index i = (task - 1) * share; i < std::min(count, task * share); ++i) {
                T* const row = fill && !is_wanted(at(words, i)) ? spare.data() : rows + i * dimension();
                if (fill) fill(i, row);
                if (all_finite(VectorView<T>(row, dimension()))) continue;
                fail(place(i), ": the vector of ", in_quotes(at(words, i)), not_finite);
            }
        });
        close_up(start, targets);
    }

    /// For a reader that takes the numbers apart from the words: the word's row of `vectors()`, or `unwanted`.
    Index claim(std::string_view word, const Place& place, Index i) {
        if (word.empty()) fail(place(i), ": the word is empty");
        if (word.size() > max_word_length) {
            fail(place(i), ": the word is longer than the limit of ", max_word_length, " bytes");
        }
        ++seen_;
        if (words_.size() == 0) sample_.add(word);
        if (!is_wanted(word)) {
            if (notes_.first_keys.size() < 3) notes_.first_keys.emplace_back(word);
            // A space is small, and comes in order of frequency, so a mark far into a file is chance.
            if (seen_ < 20'000 && has_class_mark(word)) notes_.class_marks = true;
            return unwanted;
        }
        const Index fresh = words_.size();
        if (words_.add(pattern_.word_in(word)) == fresh) return fresh;
        ++notes_.repeats;
        return unwanted;
    }

    /// A row for each word kept so far.
    Matrix<T>& vectors() {
        vectors_.conservativeResize(words_.size(), dimension());
        return vectors_;
    }

    /// Takes all the rows of a file at once, given what `claim` said of each.
    void adopt(Matrix<T> rows, const std::vector<Index>& targets) {
        vectors_ = std::move(rows);
        close_up(0, targets);
    }

    EmbeddingTable<T> finish() && {
        if (words_.size() == 0) check_key_pattern();
        Matrix<T> kept = std::move(vectors());
        return {std::move(words_), std::move(kept), std::move(notes_)};
    }

private:
    bool is_wanted(std::string_view key) const {
        const std::string_view word = pattern_.word_in(key);
        return !word.empty() && (!options_->keep || options_->keep->contains(word));
    }

    /// Refuses a file of which nothing was kept, if its keys are the reason.
    void check_key_pattern() const {
        const Vocabulary& keys = sample_.keys();
        const std::string& given = options_->key_pattern;
        const auto likely = suggest_key_pattern(keys);
        if (keys.size() == 0 || (options_->keep && options_->keep->size() == 0) || likely.value_or("") == given) return;
        fail(name_, " has none of the words sought", given.empty() ? "" : " under the key pattern " + given,
             ": its keys are such as ", in_quotes(keys[keys.size() / 2]), "; ",
             likely ? "give the key pattern " + *likely + " (as with --vectors-keys)" : "they may need no pattern");
    }

    /// Moves the rows from `start` on to their targets, over those that are left out.
    void close_up(Index start, const std::vector<Index>& targets) {
        for (Index row = start; const Index target : targets) {
            if (target != unwanted && target != row) vectors_.row(target) = vectors_.row(row);
            ++row;
        }
    }

    std::string name_;
    const ReadOptions* options_;
    KeyPattern pattern_;
    KeySample sample_;  ///< Of the keys, while none has been kept.
    Vocabulary words_;
    Matrix<T> vectors_;
    Index seen_ = 0;
    VectorFileNotes notes_;
};

}  // namespace detail
}  // namespace nnc
