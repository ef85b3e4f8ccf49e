#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <mutex>
#include <nnc/core/matrix.hpp>
#include <nnc/core/parallel.hpp>
#include <nnc/corpus/contexts.hpp>
#include <nnc/corpus/selection.hpp>
#include <nnc/linalg/sparse.hpp>
#include <numeric>
#include <vector>

// What the passes over a corpus add up.
namespace nnc::detail {

/// Whether each row has met each column.
class MeetingTable {
public:
    MeetingTable(Index rows, Index cols) : cols_(cols), words_(block_count(cols, 64)) {
        const Index size = pile_size(rows, width()) / 64;
        parallel_each(pile_count, size, [&](Index pile) { at(piles_, pile).resize(as_size(size)); });
    }

    Index width() const { return 64 * words_; }

    void add(Index pile, Cells cells) {
        std::uint64_t* bits = at(piles_, pile).data();
        for (const std::uint32_t cell : cells) bits[cell / 64] |= std::uint64_t{1} << (cell % 64);
    }

    /// For each column, how many of the rows from `from` up to `to` have met it.
    std::vector<Index> rows_met(Index from, Index to) const {
        std::vector<Index> met(as_size(cols_));
        parallel_blocks(words_, 16, [&](Index first, Index count) {
            for (Index row = from; row < to; ++row) {
                const std::uint64_t* words = at(piles_, row % pile_count).data() + row / pile_count * words_;
                for (Index j = first; j < first + count; ++j) {
                    for (std::uint64_t bits = words[j]; bits != 0; bits &= bits - 1) {
                        ++at(met, 64 * j + std::countr_zero(bits));
                    }
                }
            }
        });
        return met;
    }

private:
    Index cols_, words_;
    std::array<std::vector<std::uint64_t>, pile_count> piles_;
};

/// Counts in 16 bits a cell, with a note of each time that a cell ran over.
class CountTable {
public:
    CountTable(Index rows, Index cols) : rows_(rows), cols_(cols) {
        const Index size = pile_size(rows, cols);
        parallel_each(pile_count, size, [&](Index pile) { at(piles_, pile).cells.resize(as_size(size)); });
    }

    void add(Index pile, Cells cells) {
        std::uint16_t* counts = at(piles_, pile).cells.data();
        for (const std::uint32_t cell : cells) {
            if (++counts[cell] == 0) [[unlikely]] {
                // Starting again from 1 keeps a cell that has been met from ever reading 0.
                counts[cell] = 1;
                at(piles_, pile).carries.push_back(cell);
            }
        }
    }

    template <class = void>
    SparseRows<double> compress() const {
        SparseRows<double> counts{.cols = cols_, .starts = std::vector<Index>(as_size(rows_ + 1))};
        parallel_each(rows_, cols_, [&](Index i) {
            const std::uint16_t* cells = row(i);
            // Pieces of a fixed size are vectorised at -O2.
            Index j = 0, filled = 0;
            for (; j + 64 <= cols_; j += 64) {
                std::uint16_t piece = 0;
                for (Index k = 0; k < 64; ++k) piece = static_cast<std::uint16_t>(piece + (cells[j + k] != 0 ? 1 : 0));
                filled += piece;
            }
            at(counts.starts, i + 1) = filled + (cols_ - j) - std::count(cells + j, cells + cols_, 0);
        });
        std::partial_sum(counts.starts.begin(), counts.starts.end(), counts.starts.begin());
        parallel_each(2, counts.entries(), [&](Index part) {
            part == 0 ? counts.values.resize(as_size(counts.entries()))
                      : counts.columns.resize(as_size(counts.entries()));
        });
        parallel_each(rows_, cols_, [&](Index i) {
            const std::uint16_t* cells = row(i);
            std::uint32_t* columns = counts.columns.data();
            const Index start = at(counts.starts, i), end = at(counts.starts, i + 1);
            for (Index e = start, j = 0; e < end; e += cells[j++] != 0 ? 1 : 0)
                columns[e] = static_cast<std::uint32_t>(j);
            for (Index e = start; e < end; ++e) at(counts.values, e) = cells[columns[e]];
        });
        for (Index pile = 0; pile < pile_count; ++pile) {
            for (const Index cell : at(piles_, pile).carries) {
                const Index i = cell / cols_ * pile_count + pile;
                const auto columns = counts.columns_of(i);
                const Index place = std::lower_bound(columns.begin(), columns.end(), cell % cols_) - columns.begin();
                at(counts.values, at(counts.starts, i) + place) += 65535;
            }
        }
        return counts;
    }

private:
    struct Pile {
        std::vector<std::uint16_t> cells;
        std::vector<std::uint32_t> carries;
    };

    const std::uint16_t* row(Index i) const { return &at(at(piles_, i % pile_count).cells, i / pile_count * cols_); }

    Index rows_, cols_;
    std::array<Pile, pile_count> piles_;
};

/// The frequencies of phrases, which any thread may add to.
class PhraseTally {
public:
    void add(RowSelection::Pair pair) {
        Shard& shard = shards_[pair % shards_.size()];
        const std::lock_guard lock(shard.guard);
        ++shard.counts[pair];
    }

    RowSelection::PairCounts take() {
        RowSelection::PairCounts all;
        for (Shard& shard : shards_) all.merge(shard.counts);
        return all;
    }

private:
    struct Shard {
        std::mutex guard;
        RowSelection::PairCounts counts;
    };
    std::array<Shard, 251> shards_;
};

}  // namespace nnc::detail
