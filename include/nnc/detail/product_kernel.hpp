#pragma once

#include <algorithm>
#include <array>
#include <nnc/core/matrix.hpp>
#include <nnc/detail/memory.hpp>
#include <nnc/detail/simd.hpp>
#include <type_traits>

// A blocked product after Goto and van de Geijn (2008). Eigen's packs both factors, which for a tall matrix times a few
// dozen columns costs more than the arithmetic. This one packs only b, and reads the tall factor in place.
namespace nnc::detail {

/// A matrix in either storage order, so that one compiled kernel serves every block and transpose.
template <class T>
struct Strided {
    T* data;
    Index rows, cols, row_step, col_step;

    T& operator()(Index i, Index j) const { return data[i * row_step + j * col_step]; }
    Strided block(Index i, Index j, Index height, Index width) const {
        return {&(*this)(i, j), height, width, row_step, col_step};
    }
    Strided transpose() const { return {data, cols, rows, col_step, row_step}; }
    operator Strided<const T>() const requires(!std::is_const_v<T>) { return {data, rows, cols, row_step, col_step}; }
};

/// c = scale a b, plus c if `add`. Each cell is summed in the same order wherever it lies in c.
template <Real T>
struct Product {
    Strided<T> c;
    Strided<const T> a, b;
    T scale = 1;
    bool add = false;
    Index reach = c.cols;  ///< Cells further than this to the right of the diagonal may be skipped.

    // A panel of b of this size stays in a core's own cache.
    static constexpr Index depth = 320;
    static constexpr Index panel_cols = 1536 / sizeof(T);

    /// The part of the work that gives this block of c.
    Product block(Index i, Index j, Index height, Index width) const {
        return {c.block(i, j, height, width),
                a.block(i, 0, height, a.cols),
                b.block(0, j, b.rows, width),
                scale,
                add,
                reach + i - j};
    }

    /// The part that takes these columns of a and rows of b.
    Product layer(Index k, Index count) const {
        return {c, a.block(0, k, a.rows, count), b.block(k, 0, count, b.cols), scale, add || k > 0, reach};
    }

    /// On this thread.
    void run() const {
        AlignedCells<T> room(std::min(depth, a.cols) * std::min(panel_cols, c.cols + WidestSimd<T>::lanes));
        T* const panel = room.data();
        for (Index j = 0; j < c.cols; j += panel_cols) {
            for (Index k = 0; k < a.cols; k += depth) {
                const Product part =
                    block(0, j, c.rows, std::min(panel_cols, c.cols - j)).layer(k, std::min(depth, a.cols - k));
                with_simd<T>([&]<class S>(S) NNC_INLINE { part.template pack<S>(panel); });
                part.macro_kernel(panel);
            }
        }
    }

private:
    /// Lays b out as strips of three packets, the last padded with zeros to a whole packet.
    template <class S>
    NNC_INLINE void pack(T* panel) const {
        constexpr Index strip = 3 * S::lanes, rows_at_once = 16;
        const T factor = scale;
        const Index whole = b.col_step == 1 ? b.cols / strip * strip : 0;
        for (Index k = 0; k < b.rows; ++k) {
            for (Index j = 0; j < whole; j += strip) {
                Tile<S, 1, 3> cells;
                cells.clear();
                cells.add([&](Index) NNC_INLINE { return factor; }, &b(k, j));
                cells.store(panel + j * b.rows + k * strip, 0);
            }
        }
        for (Index j = whole; j < b.cols; j += strip) {
            const Index width = std::min(strip, b.cols - j);
            const Index padded = (width + S::lanes - 1) / S::lanes * S::lanes;
            // A few rows at a time, so that neither side of a transposition leaves the cache.
            for (Index first = 0; first < b.rows; first += rows_at_once) {
                const Index count = std::min(rows_at_once, b.rows - first), step = b.row_step;
                T* const out = panel + j * b.rows + first * padded;
                for (Index k = 1; k <= count; ++k) S::store(typename S::Packet{}, out + k * padded - S::lanes);
                for (Index i = 0; i < width; ++i) {
                    const T* const cells = &b(first, j + i);
#pragma GCC unroll 4
                    for (Index k = 0; k < count; ++k) out[k * padded + i] = factor * cells[k * step];
                }
            }
        }
    }

    /// Multiplies a by the packed panel, a register tile at a time.
    void macro_kernel(const T* panel) const {
        with_simd<T>([&]<class S>(S) NNC_INLINE {
            constexpr Index strip = 3 * S::lanes;
            std::array<T, as_size(S::tile_rows * depth)> copy;
            for (Index i = 0; i < c.rows; i += S::tile_rows) {
                const Index height = std::min(S::tile_rows, c.rows - i);
                Strided<const T> rows = a.block(i, 0, height, a.cols);
                if (a.row_step == 1 && height == S::tile_rows && c.cols > strip) {
                    // The rows of a transpose touch a cache line at each step, so several strips share one copy.
                    for (Index k = 0; k < a.cols; ++k) {
                        __builtin_memcpy(&at(copy, k * height), &rows(0, k), S::tile_rows * sizeof(T));
                    }
                    rows = {copy.data(), height, a.cols, 1, height};
                }
                for (Index j = 0; j < std::min(c.cols, i + height + reach); j += strip) {
                    if (c.cols > strip)
                        prefetch(i + S::tile_rows, S::tile_rows, j / strip, (c.cols + strip - 1) / strip);
                    const auto out = c.block(i, j, height, std::min(strip, c.cols - j));
                    if (out.cols > 2 * S::lanes) {
                        micro_kernel<S, 3>(out, rows, panel + j * a.cols);
                    } else if (out.cols > S::lanes) {
                        micro_kernel<S, 2>(out, rows, panel + j * a.cols);
                    } else {
                        micro_kernel<S, 1>(out, rows, panel + j * a.cols);
                    }
                }
            }
        });
    }

    /// Asks the cache for one of `parts` parts of these rows of a.
    NNC_INLINE void prefetch(Index first, Index height, Index part, Index parts) const {
        if (first + height > a.rows) return;
        const Index line = 64 / sizeof(T), from = a.cols * part / parts, to = a.cols * (part + 1) / parts;
        if (a.col_step == 1) {
            for (Index i = first; i < first + height; ++i) {
                for (Index k = from; k < to; k += line) __builtin_prefetch(&a(i, k), 0, 2);
            }
        } else {
            for (Index k = from; k < to; ++k) __builtin_prefetch(&a(first + height - 1, k), 0, 2);
        }
    }

    /// One tile of c, as a sum of outer products held in registers. A tile at the edge goes through a buffer.
    template <class S, Index Width>
    NNC_INLINE void micro_kernel(const Strided<T>& out, const Strided<const T>& rows, const T* terms) const {
        constexpr Index cols = Width * S::lanes;
        std::array<const T*, as_size(S::tile_rows)> starts;
#pragma GCC unroll 8
        for (Index i = 0; i < S::tile_rows; ++i) at(starts, i) = &rows(std::min(i, rows.rows - 1), 0);
        Tile<S, S::tile_rows, Width> sums;
        sums.clear();
        for (Index k = 0, step = rows.col_step, end = rows.cols * step; k != end; k += step, terms += cols) {
            sums.add([&](Index i) NNC_INLINE { return at(starts, i)[k]; }, terms);
        }
        if (out.rows == S::tile_rows && out.cols == cols) {
            if (add) sums.each([&](Index i, Index j, auto& sum) NNC_INLINE { S::add(sum, T{1}, &out(i, 0) + j); });
            return sums.store(out.data, out.row_step);
        }
        std::array<T, as_size(S::tile_rows * cols)> edge;
        sums.store(edge.data(), cols);
        for (Index i = 0; i < out.rows; ++i) {
            T *const row = &out(i, 0), *const cells = &at(edge, i * cols);
            Index j = 0;
            for (; j + S::lanes <= out.cols; j += S::lanes) {
                typename S::Packet sum;
                S::load(sum, cells + j);
                if (add) S::add(sum, T{1}, row + j);
                S::store(sum, row + j);
            }
            for (; j < out.cols; ++j) row[j] = add ? row[j] + cells[j] : cells[j];
        }
    }
};

}  // namespace nnc::detail
