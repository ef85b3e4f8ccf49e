#pragma once

#include <algorithm>
#include <array>
#include <nnc/classify/pair/rows_by_word.hpp>
#include <nnc/classify/pair/side.hpp>
#include <nnc/core/labels.hpp>
#include <nnc/core/matrix.hpp>
#include <nnc/core/parallel.hpp>
#include <nnc/core/product.hpp>
#include <nnc/detail/memory.hpp>
#include <nnc/detail/simd.hpp>
#include <utility>
#include <vector>

namespace nnc::detail {

/// The kernel K(i, j) = modifiers(m[i], m[j]) heads(h[i], h[j]) between target rows i and training rows j, the sources,
/// which is never formed. For one target head, the sources are first summed by modifier, and each target with that head
/// then needs one term a modifier. A product so costs rows x words, and not rows x rows. Its loops are regular when
/// words are numbered by their count of rows, as RoleWords does. It is a form of the generalised vec trick (Airola and
/// Pahikkala, 2018).
template <Real T>
class PairProduct {
    static constexpr Index tile = WidestSimd<T>::tile_rows;
    static constexpr Index panel = 48;  // The heads of one task.
    // A chunk of sources fits in a core's second cache, and a run of their sums in its first.
    static constexpr Index chunk_words = 256;
    static constexpr Index chunk_rows = 1024;
    static constexpr Index run_words = 16;
    static constexpr Index rows_ahead = 32;  // The tables are read in an order that the processor cannot foresee.

public:
    PairProduct(const KernelFactor<T>& modifiers, const KernelFactor<T>& heads)
        : target_heads_(heads.coordinates.rows()),
          modifiers_(modifiers.table()),
          heads_(panels(heads)),
          sources_(modifiers.side.rows, modifiers_.cols()),
          source_heads_(take(heads.side.rows, sources_.rows)),
          slots_(heads.rows.size()) {
        source_heads_.resize(source_heads_.size() + rows_ahead);
        for (Index word = 1; word <= sources_.words(); ++word) {
            const bool full = word == sources_.words() || word - chunks_.back() == chunk_words ||
                              sources_.start(word + 1) - sources_.start(chunks_.back()) > chunk_rows;
            if (full) chunks_.push_back(word);
        }
        group_targets(RowsByWord(heads.rows, target_heads_), modifiers.rows);
    }

    /// K x, where x has a row for each source.
    Matrix<T> times(const Matrix<T>& x) const {
        Index lanes = 0;
        with_simd<T>([&]<class S>(S) NNC_INLINE { lanes = S::lanes; });
        auto result = fresh_matrix<T>(std::ssize(slots_), x.cols());
        for (Index first = 0, width = 0; first < x.cols(); first += width) {
            // The columns go in passes of like width, of at most three packets each.
            const Index left = block_count(x.cols() - first, lanes);
            const Index packets = block_count(left, block_count(left, 3));
            const Index cols = packets * lanes;
            width = std::min(cols, x.cols() - first);
            AlignedCells<T> room((x.rows() + std::ssize(groups_) * tile) * cols);
            T *const sorted = room.data(), *const out = sorted + x.rows() * cols;
            std::fill(sorted, out + std::ssize(groups_) * tile * cols, T{0});
            for (Index j = 0; j < x.rows(); ++j) {
                std::copy_n(&x(at(sources_.rows, j), first), width, sorted + j * cols);
            }
            parallel_each(heads_.rows(), x.rows() * packets, [&](Index p) {
                with_simd<T>([&]<class S>(S) NNC_INLINE {
                    if (packets == 1) add_panel<S, 1>(p, sorted, out);
                    if (packets == 2) add_panel<S, 2>(p, sorted, out);
                    if (packets == 3) add_panel<S, 3>(p, sorted, out);
                });
            });
            for (Index i = 0; i < result.rows(); ++i) {
                std::copy_n(out + at(slots_, i) * cols, width, &result(i, first));
            }
        }
        return result;
    }

private:
    /// Target rows whose totals share the registers: all of one head, or one of each head of a tile.
    struct Group {
        static constexpr Index each = -1;
        Index head;                                    ///< Within the tile.
        std::array<Index, as_size(tile)> modifiers{};  ///< An empty slot gets a total that nobody reads.
    };

    /// The heads' table, with a row for each panel of target heads: their kernel with each source head in turn.
    static Matrix<T> panels(const KernelFactor<T>& heads) {
        const Matrix<T>& sources = heads.side.words;
        auto table = fresh_matrix<T>(block_count(heads.coordinates.rows(), panel), sources.rows() * panel);
        parallel_blocks(heads.coordinates.rows(), panel, [&](Index first, Index count) {
            Eigen::Map<Matrix<T>> cells(&table(first / panel, 0), sources.rows(), panel);
            if (count < panel) cells.setZero();
            multiply_into(cells.leftCols(count), sources, heads.coordinates.middleRows(first, count).transpose());
        });
        return heads.side.exponential(std::move(table));
    }

    /// A head's rows fill whole groups of its own, and the remainder goes to groups that its tile of heads shares.
    void group_targets(const RowsByWord& by_head, const std::vector<Index>& modifiers) {
        for (Index first = 0; first < by_head.words(); first += tile) {
            const Index end = std::min(first + tile, by_head.words());
            Index most_remainder = 0;
            for (Index head = first; head < end; ++head) {
                most_remainder = std::max(most_remainder, by_head.count(head) % tile);
            }
            const Index first_mixed = std::ssize(groups_);
            groups_.resize(as_size(first_mixed + most_remainder), {Group::each});
            for (Index head = first; head < end; ++head) {
                const Index remainder = by_head.count(head) % tile, first_own = std::ssize(groups_);
                groups_.resize(as_size(first_own + by_head.count(head) / tile), {head - first});
                for (Index r = 0; r < by_head.count(head); ++r) {
                    const Index group = r < remainder ? first_mixed + r : first_own + (r - remainder) / tile;
                    const Index position = r < remainder ? head - first : (r - remainder) % tile;
                    const Index row = at(by_head.rows, by_head.start(head) + r);
                    at(slots_, row) = group * tile + position;
                    at(at(groups_, group).modifiers, position) = at(modifiers, row);
                }
            }
            tile_groups_.push_back(std::ssize(groups_));
        }
    }

    /// Adds the products of one panel of target heads to their groups' rows of `out`.
    template <class S, Index Width>
    NNC_INLINE void add_panel(Index which, const T* x, T* out) const {
        constexpr Index cols = Width * S::lanes;
        alignas(64) std::array<T, as_size(run_words * tile * cols)> sums;
        for (std::size_t c = 1; c < chunks_.size(); ++c) {
            for (Index head = which * panel; head < std::min((which + 1) * panel, target_heads_); head += tile) {
                for (Index word = chunks_[c - 1]; word < chunks_[c]; word += run_words) {
                    const Index words = std::min(run_words, chunks_[c] - word);
                    for (Index w = 0; w < words; ++w) {
                        sum_sources<S, Width>(word + w, &heads_(which, head % panel), x, &at(sums, w * tile * cols));
                    }
                    for (Index g = at(tile_groups_, head / tile); g < at(tile_groups_, head / tile + 1); ++g) {
                        add_group<S, Width>(at(groups_, g), word, words, sums.data(), out + g * tile * cols);
                    }
                }
            }
        }
    }

    /// For each head of a tile, the sum over one modifier's sources of their rows of x times the heads' kernel.
    template <class S, Index Width>
    NNC_INLINE void sum_sources(Index modifier, const T* kernel, const T* x, T* sums) const {
        constexpr Index cols = Width * S::lanes;
        for (Index top = 0; top < tile; top += S::tile_rows) {
            Tile<S, S::tile_rows, Width> totals;
            totals.clear();
            for (Index j = sources_.start(modifier), end = sources_.start(modifier + 1); j < end; ++j) {
                __builtin_prefetch(kernel + at(source_heads_, j + rows_ahead) * panel);
                const T* factors = kernel + at(source_heads_, j) * panel + top;
                totals.add([&](Index i) NNC_INLINE { return factors[i]; }, x + j * cols);
            }
            totals.store(sums + top * cols, cols);
        }
    }

    /// Adds a run of those sums, times the modifiers' kernel, to a group's rows.
    template <class S, Index Width>
    NNC_INLINE void add_group(const Group& group, Index first_word, Index words, const T* sums, T* out) const {
        constexpr Index cols = Width * S::lanes, step = tile * cols;
        const Index ahead = std::min(2 * run_words, modifiers_.cols() - first_word);
        for (Index top = 0; top < tile; top += S::tile_rows) {
            std::array<const T*, as_size(S::tile_rows)> factors;
#pragma GCC unroll 8
            for (Index i = 0; i < S::tile_rows; ++i) {
                at(factors, i) = &modifiers_(at(group.modifiers, top + i), first_word);
                __builtin_prefetch(at(factors, i) + ahead);
            }
            Tile<S, S::tile_rows, Width> totals;
            totals.load(out + top * cols, cols);
            if (group.head == Group::each) {
                for (Index w = 0; w < words; ++w) {
                    totals.each([&](Index i, Index j, auto& total) NNC_INLINE {
                        S::add(total, at(factors, i)[w], sums + w * step + (top + i) * cols + j);
                    });
                }
            } else {
                for (Index w = 0; w < words; ++w) {
                    totals.add([&](Index i) NNC_INLINE { return at(factors, i)[w]; },
                               sums + w * step + group.head * cols);
                }
            }
            totals.store(out + top * cols, cols);
        }
    }

    Index target_heads_;
    Matrix<T> modifiers_, heads_;
    RowsByWord sources_;               // By modifier.
    std::vector<Index> source_heads_;  // In the order of sources_.
    std::vector<Index> chunks_{0};     // Bounds of the chunks of source modifiers.
    std::vector<Group> groups_;
    std::vector<Index> tile_groups_{0};  // Bounds of each tile's groups.
    std::vector<Index> slots_;           // Each target row's place among the rows of all groups.
};

}  // namespace nnc::detail
