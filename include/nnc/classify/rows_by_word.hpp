#pragma once

#include <nnc/core/matrix.hpp>
#include <vector>

namespace nnc::detail {

/// Rows grouped by their word: those of word w are `rows[starts[w]]` up to `rows[starts[w + 1]]`.
struct RowsByWord {
    std::vector<Index> starts, rows;

    RowsByWord(const std::vector<Index>& word_of_row, Index words)
        : starts(as_size(words + 2)), rows(word_of_row.size()) {
        for (const Index word : word_of_row) ++at(starts, word + 2);
        for (Index w = 2; w < words + 2; ++w) at(starts, w) += at(starts, w - 1);
        for (Index i = 0; i < std::ssize(rows); ++i) at(rows, at(starts, at(word_of_row, i) + 1)++) = i;
        starts.pop_back();
    }

    Index words() const { return std::ssize(starts) - 1; }
    Index start(Index word) const { return at(starts, word); }
    Index count(Index word) const { return start(word + 1) - start(word); }
};

}  // namespace nnc::detail
