#pragma once

#include <algorithm>
#include <cstddef>
#include <filesystem>
#include <functional>
#include <nnc/core/error.hpp>
#include <nnc/core/matrix.hpp>
#include <nnc/core/parallel.hpp>
#include <nnc/core/vocabulary.hpp>
#include <nnc/embed/table.hpp>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace nnc {

/// Numbers in a vector, and bytes in a word, of any vector file.
inline constexpr Index max_dimension = 250000;
inline constexpr std::size_t max_word_length = 10000;

enum class VectorFormat {
    automatic,  ///< Told from the content when reading, and from the extension when writing.
    binary,     ///< word2vec binary.
    text,       ///< Text under a header of count and dimension: word2vec, fastText's .vec.
    glove,      ///< Text with no header: GloVe, DISSECT's .dm.
    npy,        ///< A NumPy matrix, with a word list beside it.
    json,       ///< An object from word to array.
};

struct ReadOptions {
    VectorFormat format = VectorFormat::automatic;
    std::optional<Vocabulary> keep{};  ///< If set, other words are checked but take no memory.
    std::filesystem::path words{};     ///< The word list of a .npy file; by default NAME.words.txt beside NAME.npy.
};

namespace detail {

/// Readers take about this many bytes, or numbers, at a time: enough to share among threads, and little memory.
inline constexpr std::size_t batch_bytes = 1U << 22U;
inline constexpr Index batch_numbers = 1 << 20;

/// Rows in one thread's task.
constexpr Index rows_per_task(Index dimension) { return 1 + (1 << 15) / dimension; }

/// The rules that all vector files share: limits, finite numbers, the first of a repeated word, the words to keep.
/// It grows as rows arrive, so a false header costs no memory. Huge pages would slow a first load on virtual machines.
template <Real T>
class TableBuilder {
public:
    using Place = std::function<std::string(Index)>;

    TableBuilder(const std::string& name, Index dimension, const ReadOptions& options) : keep_(&options.keep) {
        require(dimension >= 1 && dimension <= max_dimension, name, ": the dimension is ", dimension,
                ", but must be from 1 to the limit of ", max_dimension);
        vectors_.resize(0, dimension);
    }

    Index dimension() const { return vectors_.cols(); }
    Index rows_seen() const { return seen_; }

    /// For each word of a batch, the row of `vectors()` to fill, or -1. `place(i)` says where `words[i]` stands.
    const std::vector<Index>& claim(const std::vector<std::string_view>& words, const Place& place) {
        rows_.clear();
        for (const std::string_view word : words) {
            if (word.empty()) fail(place(std::ssize(rows_)), ": the word is empty");
            if (word.size() > max_word_length) {
                fail(place(std::ssize(rows_)), ": the word is longer than the limit of ", max_word_length, " bytes");
            }
            rows_.push_back(row_for(word));
        }
        seen_ += std::ssize(words);
        return rows_;
    }

    Matrix<T>& vectors() {
        // Large blocks are remapped rather than copied, and their unused end is never touched.
        if (words_.size() > vectors_.rows()) vectors_.conservativeResize(words_.size() * 3 / 2, dimension());
        return vectors_;
    }

    /// Claims and fills rows. `fill(i, row)` writes the vector of `words[i]`, on any thread.
    void add(const std::vector<std::string_view>& words, const std::function<void(Index, T*)>& fill,
             const Place& place) {
        const Index count = std::ssize(claim(words, place));
        Matrix<T>& kept = vectors();
        parallel_blocks(count, 4 * rows_per_task(dimension()), [&](Index first, Index length) {
            Vector<T> spare(dimension());
            for (Index i = first; i < first + length; ++i) {
                T* row = at(rows_, i) == unwanted ? spare.data() : kept.row(at(rows_, i)).data();
                fill(i, row);
                if (!all_finite(VectorView<T>(row, dimension()))) {
                    fail(place(i), ": the vector of ", in_quotes(at(words, i)),
                         " holds NaN, infinity or a number too large");
                }
            }
        });
    }

    EmbeddingTable<T> finish() && {
        vectors_.conservativeResize(words_.size(), dimension());
        return {std::move(words_), std::move(vectors_), repeats_};
    }

private:
    static constexpr Index unwanted = -1;

    Index row_for(std::string_view word) {
        if (*keep_ && !(*keep_)->contains(word)) return unwanted;
        const Index fresh = words_.size();
        if (words_.add(word) == fresh) return fresh;
        ++repeats_;
        return unwanted;
    }

    const std::optional<Vocabulary>* keep_;
    Vocabulary words_;
    Matrix<T> vectors_;
    std::vector<Index> rows_;
    Index seen_ = 0;
    Index repeats_ = 0;
};

}  // namespace detail
}  // namespace nnc
