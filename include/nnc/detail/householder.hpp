#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <nnc/core/matrix.hpp>
#include <nnc/core/parallel.hpp>
#include <nnc/core/product.hpp>
#include <nnc/detail/memory.hpp>
#include <nnc/detail/simd.hpp>
#include <nnc/detail/vector_product.hpp>
#include <utility>

namespace nnc::detail {

/// A symmetric matrix as Q T Q', with T tridiagonal and Q a product of reflections I - u u'. As in LAPACK, and unlike
/// in Eigen, reflections are applied a panel at a time, by matrix products.
template <Real T>
class Householder {
    using Span = Eigen::Map<Vector<T>>;
    static constexpr Index panel = 16, most_shares = 4;

public:
    Vector<T> diagonal, below;

    /// Room for a matrix of that size, in zeros.
    static Matrix<T> padded(Index size) {
        const Index room = block_count(size, 2 * panel) * 2 * panel;
        return zero_matrix<T>(room, room);
    }

    /// `lower` comes from `padded`, and holds the lower triangle, whose cells must be at most about 1 in size.
    Householder(Matrix<T> lower, Index size)
        : diagonal(size), below(Vector<T>::Zero(size)), size_(size), cells_(std::move(lower)) {
        // The reflections so far owe the matrix an update of -left' right.
        Matrix<T> left(2 * panel, cells_.cols()), right(2 * panel, cells_.cols());
        Matrix<T> shares(most_shares, cells_.cols());
        Index owed = 0;
        for (Index i = size - 1; i >= 0; --i) {
            T* const row = &cells_(i, 0);
            subtract_rows(row, i + 1, right, owed, [&](Index k) { return left(k, i); });
            diagonal[i] = std::exchange(row[i], 0);
            if (i == 0) break;
            Span u(row, i), w(&right(owed, 0), i);
            below[i - 1] = make_reflector(u);
            symmetric_product(i, row, shares);
            w = view_row(shares, 0).head(i);
            subtract_rows(w.data(), i, right, owed,
                          [&](Index k) { return precise_dot(VectorView<T>(row, i), VectorView<T>(&left(k, 0), i)); });
            w -= u.dot(w) / 2 * u;
            std::copy_n(u.data(), i, &left(owed, 0));
            std::copy_n(u.data(), i, &right(owed + 1, 0));
            std::copy_n(w.data(), i, &left(owed + 1, 0));
            if ((owed += 2) < left.rows()) continue;
            settle(left, right, i);
            owed = 0;
        }
        overlaps_.resize(cells_.rows(), 2 * panel);
        for (Index first = 0; first < size; first += 2 * panel) {
            const auto reflectors = cells_.block(first, 0, 2 * panel, std::min(size, first + 2 * panel));
            multiply_into(overlaps_.middleRows(first, 2 * panel), reflectors, reflectors.transpose());
        }
    }

    /// Multiplies columns by Q.
    void apply(Matrix<T>& columns) const {
        const Index width = columns.cols();
        Matrix<T> along(2 * panel, width);
        for (Index first = 0; first < size_; first += 2 * panel) {
            const Index length = std::min(size_, first + 2 * panel);
            const auto reflectors = cells_.block(first, 0, 2 * panel, length);
            multiply_into(along, reflectors, columns.topRows(length));
            for (Index i = 1; i < along.rows(); ++i) {
                subtract_rows(&along(i, 0), width, along, i, [&](Index k) { return overlaps_(first + i, k); });
            }
            multiply_add(columns.topRows(length), reflectors.transpose(), along, -1);
        }
    }

private:
    /// Replaces x by its reflector, and returns what the reflection leaves in the last cell.
    static T make_reflector(Span x) {
        const Index last = x.size() - 1;
        const T end = x[last];
        const T rest = Span(x.data(), last).squaredNorm();
        if (rest < std::numeric_limits<T>::min() / std::numeric_limits<T>::epsilon()) {
            x.setZero();
            return end;
        }
        const T length = std::copysign(std::sqrt(rest + end * end), end);
        x[last] += length;
        x /= std::sqrt(length * x[last]);
        return -length;
    }

    /// Takes weight(k) times row k from `out`, for the first `count` rows, which are at most a block.
    template <class Weight>
    static void subtract_rows(T* out, Index size, const Matrix<T>& rows, Index count, const Weight& weight) {
        std::array<T, 2 * panel> weights;
        for (Index k = 0; k < count; ++k) at(weights, k) = -weight(k);
        add_rows(out, size, weights.data(), count, rows.data(), rows.cols());
    }

    /// Calls task(share, first row, end) on shares of a triangle that have like areas, and returns their number. They
    /// depend on the size alone, and a thread meets much the same rows at each step, which keeps them in its cache.
    template <class Task>
    static Index share_rows(Index size, const Task& task) {
        const Index count = size < 400 ? 1 : size < 1200 ? 2 : most_shares;
        const auto start = [&](Index share) {
            const double rows =
                static_cast<double>(size) * std::sqrt(static_cast<double>(share) / static_cast<double>(count));
            return share == count ? size : std::lround(rows / panel) * panel;
        };
        parallel_for(count, [&](Index share) { task(share, start(count - share - 1), start(count - share)); });
        return count;
    }

    /// Leaves A u, over the first `size` rows, in the first row of `shares`.
    void symmetric_product(Index size, const T* u, Matrix<T>& shares) const {
        const Index count = share_rows(size, [&](Index share, Index first, Index end) {
            T* const w = &shares(share, 0);
            std::fill_n(w, block_count(size, panel) * panel, T{0});
            with_simd<T>([&]<class S>(S) NNC_INLINE {
                for (Index i = first; i < end; i += S::tile_rows) add_both_ways<S>(i, u, w);
            });
        });
        for (Index share = 1; share < count; ++share) shares.row(0).head(size) += shares.row(share).head(size);
    }

    /// Adds to w what a few rows of the triangle give A u, as rows and as columns. The zeros above the diagonal and
    /// after u spare the loop its remainder.
    template <class S>
    NNC_INLINE void add_both_ways(Index first, const T* u, T* w) const {
        const T* const rows = &cells_(first, 0);
        const Index step = cells_.cols();
        Tile<S, S::tile_rows, 1> sums;
        sums.clear();
        std::array<T, as_size(S::tile_rows)> weights;
        std::copy_n(u + first, S::tile_rows, weights.begin());
        for (Index j = 0; j < first + S::tile_rows; j += S::lanes) {
            typename S::Packet factor, total;
            S::load(factor, u + j);
            S::load(total, w + j);
            sums.each([&](Index i, Index, auto& sum) NNC_INLINE {
                typename S::Packet cells;
                S::load(cells, rows + i * step + j);
                sum += cells * factor;
                total += cells * at(weights, i);
            });
            S::store(total, w + j);
        }
        sums.each([&](Index i, Index, const auto& sum)
                      NNC_INLINE { w[first + i] += S::sum(sum) - rows[i * step + first + i] * at(weights, i); });
    }

    /// Takes left' right from the lower triangle of the first `size` rows.
    void settle(const Matrix<T>& left, const Matrix<T>& right, Index size) {
        const Product<T> update{strided(cells_), strided(left).transpose(), strided(right), -1, true, 0};
        share_rows(size, [&](Index, Index first, Index end) {
            update.block(first, 0, end - first, end).run();
            // The product overshoots the diagonal by less than a tile.
            for (Index i = first; i < end; ++i) std::fill_n(&cells_(i, i) + 1, std::min(end - i - 1, 4 * panel), T{0});
        });
    }

    Index size_;
    Matrix<T> cells_;     // Row i ends as the u of the reflection that cleared it.
    Matrix<T> overlaps_;  // The inner products of each u with those of its block.
};

}  // namespace nnc::detail
