#pragma once

#include <nnc/core/matrix.hpp>
#include <numeric>
#include <vector>

namespace nnc::detail {

/// Rows grouped by their word: those of word w are `rows[starts[w]]` up to `rows[starts[w + 1]]`.
struct RowsByWord {
    std::vector<Index> starts, rows;

    /// A counting sort.
    RowsByWord(const std::vector<Index>& word_of_row, Index words)
        : starts(as_size(words + 1)), rows(word_of_row.size()) {
        for (const Index word : word_of_row) ++at(starts, word + 1);
        std::partial_sum(starts.begin(), starts.end(), starts.begin());
        std::vector<Index> next = starts;
        for (Index i = 0; i < std::ssize(rows); ++i) at(rows, at(next, at(word_of_row, i))++) = i;
    }

    Index words() const { return std::ssize(starts) - 1; }
    Index start(Index word) const { return at(starts, word); }
    Index count(Index word) const { return start(word + 1) - start(word); }
};

}  // namespace nnc::detail
