#pragma once

#include <algorithm>
#include <cmath>
#include <limits>
#include <nnc/core/matrix.hpp>
#include <nnc/core/parallel.hpp>
#include <nnc/core/product.hpp>
#include <utility>

namespace nnc::detail {

/// A symmetric matrix as Q T Q', with T tridiagonal and Q a product of reflections I - u u'. As in LAPACK, and unlike
/// in Eigen, reflections are applied a panel at a time, by matrix products.
template <Real T>
class Householder {
    using Packet = typename Eigen::internal::packet_traits<T>::type;
    using Span = Eigen::Map<Vector<T>>;
    static constexpr Index lanes = Eigen::internal::packet_traits<T>::size;
    static constexpr Index panel = 16;

public:
    Vector<T> diagonal, below;

    /// Room for a matrix of that size, in zeros.
    static Matrix<T> padded(Index size) {
        const Index room = block_count(size, 2 * panel) * 2 * panel;
        return Matrix<T>::Zero(room, room);
    }

    /// `lower` comes from `padded`, and holds the lower triangle, whose cells must be at most about 1 in size.
    Householder(Matrix<T> lower, Index size)
        : diagonal(size), below(Vector<T>::Zero(size)), size_(size), cells_(std::move(lower)) {
        // The reflections so far owe the matrix an update of -left' right.
        Matrix<T> left(2 * panel, cells_.cols()), right(2 * panel, cells_.cols());
        Index owed = 0;
        for (Index i = size - 1; i >= 0; --i) {
            Span row(&cells_(i, 0), i + 1);
            for (Index k = 0; k < owed; ++k) row -= left(k, i) * Span(&right(k, 0), i + 1);
            diagonal[i] = std::exchange(row[i], 0);
            if (i == 0) break;
            Span u(row.data(), i), w(&right(owed, 0), i);
            below[i - 1] = make_reflector(u);
            symmetric_product(i, u.data(), w.data());
            for (Index k = 0; k < owed; ++k) w -= u.dot(Span(&left(k, 0), i)) * Span(&right(k, 0), i);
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
                Span own(&along(i, 0), width);
                for (Index k = 0; k < i; ++k) own -= overlaps_(first + i, k) * Span(&along(k, 0), width);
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

    /// w = A u over the first `size` rows. The zeros above the diagonal and after u spare the loops their remainders.
    void symmetric_product(Index size, const T* u, T* w) const {
        using namespace Eigen::internal;
        constexpr Index group = 4;
        std::fill_n(w, cells_.cols(), T{0});
        for (Index first = 0; first < size; first += group) {
            // NOLINTNEXTLINE(modernize-avoid-c-arrays): std::array would drop the packet's alignment attribute.
            Packet sums[group], weights[group];
            const T* rows = &cells_(first, 0);
            const Index step = cells_.cols();
#pragma GCC unroll 4
            for (Index r = 0; r < group; ++r) {
                sums[r] = pset1<Packet>(0);
                weights[r] = pset1<Packet>(u[first + r]);
            }
            for (Index j = 0; j < first + group; j += lanes) {
                const Packet factor = ploadu<Packet>(u + j);
                Packet total = ploadu<Packet>(w + j);
#pragma GCC unroll 4
                for (Index r = 0; r < group; ++r) {
                    const Packet cell = ploadu<Packet>(rows + r * step + j);
                    sums[r] = pmadd(cell, factor, sums[r]);
                    total = pmadd(cell, weights[r], total);
                }
                pstoreu(w + j, total);
            }
#pragma GCC unroll 4
            for (Index r = 0; r < group; ++r)
                w[first + r] += predux(sums[r]) - rows[r * step + first + r] * u[first + r];
        }
    }

    /// Takes left' right from the lower triangle of the first `size` rows.
    void settle(const Matrix<T>& left, const Matrix<T>& right, Index size) {
        const ThreadLimit limit(size < 800 ? 1 : ThreadLimit::current());
        parallel_blocks(size, 96, [&](Index first, Index height) {
            const Index end = first + height;
            multiply_add(cells_.block(first, 0, height, end), left.middleCols(first, height).transpose(),
                         right.leftCols(end), -1);
            for (Index i = first; i < end; ++i) std::fill_n(&cells_(i, i) + 1, end - i - 1, T{0});
        });
    }

    Index size_;
    Matrix<T> cells_;     // Row i ends as the u of the reflection that cleared it.
    Matrix<T> overlaps_;  // The inner products of each u with those of its block.
};

}  // namespace nnc::detail
