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

/// Householder tridiagonalisation: a symmetric matrix as Q T Q', where Q is a product of reflectors I - u u'. As in
/// LAPACK's dsytrd (Dongarra, Hammarling and Sorensen, 1989), and unlike in Eigen, the reflectors are applied a panel
/// at a time, by matrix products.
template <Real T>
class Householder {
    using Span = Eigen::Map<Vector<T>>;
    static constexpr Index panel = 16, most_parts = 4;

public:
    Vector<T> diagonal, subdiagonal;

    /// Room for a matrix of that size, in zeros.
    static Matrix<T> padded(Index size) {
        const Index room = block_count(size, 2 * panel) * 2 * panel;
        return zero_matrix<T>(room, room);
    }

    /// `lower` comes from `padded`, and holds the lower triangle, whose cells must be at most about 1 in size.
    Householder(Matrix<T> lower, Index size)
        : diagonal(size), subdiagonal(Vector<T>::Zero(size)), size_(size), cells_(std::move(lower)) {
        // A reflector changes A to A - u' w - w' u. The panel's pending changes add up to -left' right.
        Matrix<T> left(2 * panel, cells_.cols()), right(2 * panel, cells_.cols());
        Matrix<T> partial_sums(most_parts, cells_.cols());
        Index pending = 0;
        for (Index i = size - 1; i >= 0; --i) {
            // Bring row i up to date, and turn it into its reflector.
            T* const row = &cells_(i, 0);
            subtract_rows(row, i + 1, right, pending, [&](Index k) { return left(k, i); });
            diagonal[i] = std::exchange(row[i], 0);
            if (i == 0) break;
            Span u(row, i), w(&right(pending, 0), i);
            subdiagonal[i - 1] = make_reflector(u);

            // w = A u - (u A u' / 2) u, where A includes the pending changes.
            symmetric_product(i, row, partial_sums);
            w = view_row(partial_sums, 0).head(i);
            subtract_rows(w.data(), i, right, pending,
                          [&](Index k) { return precise_dot(VectorView<T>(row, i), VectorView<T>(&left(k, 0), i)); });
            w -= u.dot(w) / 2 * u;

            std::copy_n(u.data(), i, &left(pending, 0));
            std::copy_n(u.data(), i, &right(pending + 1, 0));
            std::copy_n(w.data(), i, &left(pending + 1, 0));
            pending += 2;
            if (pending < left.rows()) continue;
            rank_2k_update(left, right, i);
            pending = 0;
        }
        reflector_products_.resize(cells_.rows(), 2 * panel);
        for (Index first = 0; first < size; first += 2 * panel) {
            const auto reflectors = cells_.block(first, 0, 2 * panel, std::min(size, first + 2 * panel));
            multiply_into(reflector_products_.middleRows(first, 2 * panel), reflectors, reflectors.transpose());
        }
    }

    /// Multiplies columns by Q, a block of reflectors at a time.
    void apply(Matrix<T>& columns) const {
        const Index width = columns.cols();
        Matrix<T> along(2 * panel, width);
        for (Index first = 0; first < size_; first += 2 * panel) {
            const Index length = std::min(size_, first + 2 * panel);
            const auto reflectors = cells_.block(first, 0, 2 * panel, length);
            multiply_into(along, reflectors, columns.topRows(length));
            for (Index i = 1; i < along.rows(); ++i) {
                subtract_rows(&along(i, 0), width, along, i,
                              [&](Index k) { return reflector_products_(first + i, k); });
            }
            multiply_add(columns.topRows(length), reflectors.transpose(), along, -1);
        }
    }

private:
    /// Replaces x by the u that reflects it onto the last axis, and returns what is left there (LAPACK's dlarfg).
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

    /// Calls task(part, first row, end) on parts of a triangle that have like areas, and returns their number. They
    /// depend on the size alone, and a thread meets much the same rows at each step, which keeps them in its cache.
    template <class Task>
    static Index split_triangle(Index size, const Task& task) {
        constexpr Index worth_two = 400, worth_most = 1200;
        const Index count = size < worth_two ? 1 : size < worth_most ? 2 : most_parts;
        const auto start = [&](Index part) {
            const double rows =
                static_cast<double>(size) * std::sqrt(static_cast<double>(part) / static_cast<double>(count));
            return part == count ? size : std::lround(rows / panel) * panel;
        };
        parallel_for(count, [&](Index part) { task(part, start(count - part - 1), start(count - part)); });
        return count;
    }

    /// Leaves A u, over the first `size` rows, in the first row of `partial_sums`.
    void symmetric_product(Index size, const T* u, Matrix<T>& partial_sums) const {
        const Index count = split_triangle(size, [&](Index part, Index first, Index end) {
            T* const w = &partial_sums(part, 0);
            std::fill_n(w, block_count(size, panel) * panel, T{0});
            with_simd<T>([&]<class S>(S) NNC_INLINE {
                for (Index i = first; i < end; i += S::tile_rows) add_symmetric_rows<S>(i, u, w);
            });
        });
        for (Index part = 1; part < count; ++part) partial_sums.row(0).head(size) += partial_sums.row(part).head(size);
    }

    /// Adds to w what a few rows of the triangle give A u, as rows and as columns. The zeros above the diagonal and
    /// after u spare the loop its remainder.
    template <class S>
    NNC_INLINE void add_symmetric_rows(Index first, const T* u, T* w) const {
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
        sums.each([&](Index i, Index, const auto& sum) NNC_INLINE {
            // The diagonal has been counted both ways.
            w[first + i] += S::sum(sum) - rows[i * step + first + i] * at(weights, i);
        });
    }

    /// Takes left' right from the lower triangle of the first `size` rows.
    void rank_2k_update(const Matrix<T>& left, const Matrix<T>& right, Index size) {
        const Product<T> update{strided(cells_), strided(left).transpose(), strided(right), -1, true, 0};
        split_triangle(size, [&](Index, Index first, Index end) {
            update.block(first, 0, end - first, end).run();
            // The product overshoots the diagonal by less than a tile.
            for (Index i = first; i < end; ++i) std::fill_n(&cells_(i, i) + 1, std::min(end - i - 1, 4 * panel), T{0});
        });
    }

    Index size_;
    Matrix<T> cells_;               // Row i ends as the u of the reflection that cleared it.
    Matrix<T> reflector_products_;  // The inner products of each u with those of its block.
};

}  // namespace nnc::detail
