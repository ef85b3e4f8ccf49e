#pragma once

#include <algorithm>
#include <array>
#include <nnc/classify/pair_words.hpp>
#include <nnc/core/labels.hpp>
#include <nnc/core/matrix.hpp>
#include <nnc/core/parallel.hpp>
#include <nnc/core/product_kernel.hpp>
#include <utility>
#include <vector>

namespace nnc::detail {

/// One factor of a pair kernel between target rows and source rows: a table over their distinct words.
template <Real T>
struct WordTable {
    Matrix<T> values;
    std::vector<Index> targets, sources;  ///< Each row's word.
};

/// The kernel K(i, j) = modifiers(m[i], m[j]) heads(h[j], h[i]) between target rows i and source rows j, which is never
/// formed. For one target head, the source rows are first summed by modifier, and each target row with that head then
/// needs one term a modifier. A product so costs rows x words, and not rows x rows.
template <Real T>
class PairProduct {
    using Packet = typename Eigen::internal::packet_traits<T>::type;
    static constexpr Index lanes = Eigen::internal::packet_traits<T>::size;
    static constexpr Index tile_heads = sizeof(Packet) == 64 ? 8 : 4;
    // A task's heads against a chunk of source rows fit in a core's own cache.
    static constexpr Index task_heads = 32;
    static constexpr Index chunk_words = 128;
    static constexpr Index chunk_rows = 1536;

public:
    /// The modifiers' table has a row for each target word, and the heads' a row for each source word.
    PairProduct(WordTable<T> modifier_table, WordTable<T> head_table)
        : modifiers(std::move(modifier_table)),
          heads(std::move(head_table)),
          sources_(modifiers.sources, modifiers.values.cols()),
          targets_(heads.targets, heads.values.cols()),
          source_heads_(take(heads.sources, sources_.rows)),
          target_modifiers_(take(modifiers.targets, targets_.rows)) {
        for (Index word = 1; word <= sources_.words(); ++word) {
            const bool full = word == sources_.words() || word - chunks_.back() == chunk_words ||
                              sources_.start(word + 1) - sources_.start(chunks_.back()) > chunk_rows;
            if (full) chunks_.push_back(word);
        }
    }

    /// K x, where x has a row for each source row.
    Matrix<T> times(const Matrix<T>& x) const {
        Matrix<T> result(std::ssize(targets_.rows), x.cols());
        for (Index first = 0; first < x.cols(); first += 3 * lanes) {
            const Index width = std::min(3 * lanes, x.cols() - first), packets = block_count(width, lanes);
            Matrix<T> sorted = Matrix<T>::Zero(x.rows(), packets * lanes);
            for (Index j = 0; j < x.rows(); ++j) {
                sorted.row(j).head(width) = x.row(at(sources_.rows, j)).segment(first, width);
            }
            Matrix<T> out = Matrix<T>::Zero(result.rows(), sorted.cols());
            const auto task = packets == 3   ? &PairProduct::add_heads<3>
                              : packets == 2 ? &PairProduct::add_heads<2>
                                             : &PairProduct::add_heads<1>;
            parallel_each(block_count(targets_.words(), task_heads), x.rows() * packets,
                          [&](Index t) { (this->*task)(t * task_heads, sorted, out); });
            for (Index i = 0; i < out.rows(); ++i) {
                result.row(at(targets_.rows, i)).segment(first, width) = out.row(i).head(width);
            }
        }
        return result;
    }

    const WordTable<T> modifiers, heads;

private:
    template <Index Width>
    void add_heads(Index first_head, const Matrix<T>& x, Matrix<T>& out) const {
        constexpr Index cols = Width * lanes;
        const Index head_count = std::min(task_heads, targets_.words() - first_head);
        // For each tile of heads, its columns of the table, copied together so that they stay in the cache.
        Matrix<T> strips = Matrix<T>::Zero(task_heads / tile_heads, heads.values.rows() * tile_heads);
        for (Index source = 0; source < heads.values.rows(); ++source) {
            const T* values = &heads.values(source, first_head);
            for (Index h = 0; h < head_count; ++h) {
                strips(h / tile_heads, source * tile_heads + h % tile_heads) = values[h];
            }
        }
        Matrix<T> sums(tile_heads, (std::min(chunk_words, sources_.words()) + 1) * cols);
        for (std::size_t c = 1; c < chunks_.size(); ++c) {
            const Index first_word = chunks_[c - 1], words = chunks_[c] - first_word;
            for (Index tile = 0; tile < head_count; tile += tile_heads) {
                const T* strip = &strips(tile / tile_heads, 0);
                for (Index w = 0; w < words; ++w) {
                    const Index start = sources_.start(first_word + w);
                    const Index* source = source_heads_.data() + start;
                    combine<tile_heads, Width, false>(
                        [=](Index h, Index j) { return strip[source[j] * tile_heads + h]; }, x.data() + start * cols,
                        sources_.count(first_word + w), sums.data() + w * cols, sums.cols());
                }
                for (Index h = 0; h < std::min(tile_heads, head_count - tile); ++h) {
                    const Index head = first_head + tile + h;
                    add_rows<tile_heads, Width>(targets_.start(head), targets_.start(head + 1), first_word, words,
                                                &sums(h, 0), out);
                }
            }
        }
    }

    /// Adds a chunk's sums by modifier to the target rows of one head, `Rows` at a time and then in smaller tiles.
    template <Index Rows, Index Width>
    void add_rows(Index row, Index end, Index first_word, Index words, const T* sums, Matrix<T>& out) const {
        for (; row + Rows <= end; row += Rows) {
            std::array<const T*, as_size(Rows)> factors;
            for (Index i = 0; i < Rows; ++i) {
                at(factors, i) = &modifiers.values(at(target_modifiers_, row + i), first_word);
            }
            combine<Rows, Width, true>([&](Index i, Index w) { return at(factors, i)[w]; }, sums, words, &out(row, 0),
                                       Width * lanes);
        }
        if constexpr (Rows > 1) add_rows<(Rows > 4 ? 4 : Rows - 1), Width>(row, end, first_word, words, sums, out);
    }

    /// Row i of `out` becomes, or gains, the sum over k of factor(i, k) times row k of `terms`.
    template <Index Rows, Index Width, bool Add, class Factor>
    static EIGEN_ALWAYS_INLINE void combine(const Factor& factor, const T* terms, Index count, T* out, Index out_step) {
        using namespace Eigen::internal;
        // NOLINTNEXTLINE(modernize-avoid-c-arrays): std::array would drop the packet's alignment attribute.
        Packet totals[as_size(Rows * Width)];
#pragma GCC unroll 24
        for (Index n = 0; n < Rows * Width; ++n) {
            totals[n] = Add ? ploadu<Packet>(out + n / Width * out_step + n % Width * lanes) : pset1<Packet>(0);
        }
        for (Index k = 0; k < count; ++k, terms += Width * lanes) {
#pragma GCC unroll 24
            for (Index n = 0; n < Rows * Width; ++n) {
                totals[n] =
                    pmadd(pset1<Packet>(factor(n / Width, k)), ploadu<Packet>(terms + n % Width * lanes), totals[n]);
            }
        }
#pragma GCC unroll 24
        for (Index n = 0; n < Rows * Width; ++n) pstoreu(out + n / Width * out_step + n % Width * lanes, totals[n]);
    }

    RowsByWord sources_;                   // By modifier.
    RowsByWord targets_;                   // By head.
    std::vector<Index> source_heads_;      // In the order of sources_.
    std::vector<Index> target_modifiers_;  // In the order of targets_.
    std::vector<Index> chunks_{0};         // Bounds of the runs of source modifiers.
};

}  // namespace nnc::detail
