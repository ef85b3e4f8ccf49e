#pragma once

#include <algorithm>
#include <nnc/core/matrix.hpp>

// Eigen's product copies both factors into panels, which for a tall matrix times a few dozen columns costs more than
// the arithmetic. This kernel, written on Eigen's portable packets, reads the tall factor in place.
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
};

template <Real T>
class ProductKernel {
    using Packet = typename Eigen::internal::packet_traits<T>::type;

public:
    static constexpr Index lanes = Eigen::internal::packet_traits<T>::size;
    // A tile of sums fills three quarters of the vector registers.
    static constexpr Index tile_rows = sizeof(Packet) == 64 ? 8 : 4;
    static constexpr Index tile_cols = 3 * lanes;
    static constexpr Index depth = 320;
    static constexpr Index panel_cols = 1536 / sizeof(T);

    /// c = scale a b, plus c if `add`. Each cell is summed in the same order wherever it lies in c.
    static void run(Strided<T> c, Strided<const T> a, Strided<const T> b, T scale, bool add) {
        const Index widest = std::min(panel_cols, c.cols + tile_cols);
        Vector<T> panel(std::min(depth, a.cols) * widest);
        for (Index j = 0; j < c.cols; j += panel_cols) {
            const Index width = std::min(panel_cols, c.cols - j);
            for (Index k = 0; k < a.cols; k += depth) {
                const Index deep = std::min(depth, a.cols - k);
                pack(b.block(k, j, deep, width), scale, panel.data());
                sweep(c.block(0, j, c.rows, width), a.block(0, k, a.rows, deep), panel.data(), add || k > 0);
            }
        }
    }

private:
    static constexpr Index padded(Index width) { return (width + lanes - 1) / lanes * lanes; }

    /// Lays b out as strips of `tile_cols` columns, the last padded with zeros.
    static void pack(Strided<const T> b, T scale, T* panel) {
        using namespace Eigen::internal;
        const Index whole = b.col_step == 1 ? b.cols / tile_cols * tile_cols : 0;
        for (Index k = 0; k < b.rows; ++k) {
            for (Index j = 0; j < whole; j += tile_cols) {
#pragma GCC unroll 3
                for (Index v = 0; v < tile_cols; v += lanes) {
                    const Packet cells = ploadu<Packet>(&b(k, 0) + j + v);
                    pstoreu(panel + j * b.rows + k * tile_cols + v, pmul(pset1<Packet>(scale), cells));
                }
            }
        }
        for (Index j = whole; j < b.cols; j += tile_cols) {
            const Index width = std::min(tile_cols, b.cols - j);
            T* out = panel + j * b.rows;
            for (Index k = 0; k < b.rows; ++k, out += padded(width)) {
                pstoreu(out + padded(width) - lanes, pset1<Packet>(0));
                const T* cell = &b(k, j);
                for (Index i = 0; i < width; ++i, cell += b.col_step) out[i] = scale * *cell;
            }
        }
    }

    static void sweep(Strided<T> c, Strided<const T> a, const T* panel, bool add) {
        for (Index i = 0; i < c.rows; i += tile_rows) {
            const Index height = std::min(tile_rows, c.rows - i);
            const auto rows = a.block(i, 0, height, a.cols);
            for (Index j = 0; j < c.cols; j += tile_cols) {
                const auto out = c.block(i, j, height, std::min(tile_cols, c.cols - j));
                const auto sum = out.cols > 2 * lanes ? tile<3> : out.cols > lanes ? tile<2> : tile<1>;
                sum(out, rows, panel + j * a.cols, add);
            }
        }
    }

    template <int Width>
    static void tile(const Strided<T>& c, const Strided<const T>& a, const T* b, bool add) {
        using namespace Eigen::internal;
        // NOLINTBEGIN(modernize-avoid-c-arrays): std::array would drop the packet's alignment attribute.
        Packet sums[tile_rows][Width];
        const T* rows[tile_rows];
        T cells[tile_rows][Width * lanes];
        // NOLINTEND(modernize-avoid-c-arrays)
#pragma GCC unroll 8
        for (Index i = 0; i < tile_rows; ++i) {
            rows[i] = &a(std::min(i, a.rows - 1), 0);
#pragma GCC unroll 3
            for (Index v = 0; v < Width; ++v) sums[i][v] = pset1<Packet>(0);
        }
        for (Index k = 0, step = a.col_step, end = a.cols * step; k != end; k += step, b += Width * lanes) {
#pragma GCC unroll 8
            for (Index i = 0; i < tile_rows; ++i) {
                const Packet x = pset1<Packet>(rows[i][k]);
#pragma GCC unroll 3
                for (Index v = 0; v < Width; ++v) sums[i][v] = pmadd(x, ploadu<Packet>(b + v * lanes), sums[i][v]);
            }
        }
        const bool whole = c.rows == tile_rows && c.cols == Width * lanes;
#pragma GCC unroll 8
        for (Index i = 0; i < tile_rows; ++i) {
#pragma GCC unroll 3
            for (Index v = 0; v < Width; ++v) {
                T* out = (whole ? &c(i, 0) : cells[i]) + v * lanes;
                pstoreu(out, whole && add ? padd(ploadu<Packet>(out), sums[i][v]) : sums[i][v]);
            }
        }
        for (Index i = 0; !whole && i < c.rows; ++i) {
            T* out = &c(i, 0);
            for (Index j = 0; j < c.cols; ++j) out[j] = add ? out[j] + cells[i][j] : cells[i][j];
        }
    }
};

}  // namespace nnc::detail
