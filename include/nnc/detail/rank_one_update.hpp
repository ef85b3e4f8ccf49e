#pragma once

#include <algorithm>
#include <cmath>
#include <limits>
#include <nnc/core/matrix.hpp>
#include <nnc/core/parallel.hpp>
#include <nnc/detail/memory.hpp>
#include <nnc/detail/simd.hpp>
#include <utility>
#include <vector>

namespace nnc::detail {

/// The eigenproblem of diag(poles) + rho z' z, where the poles ascend strictly, no z is zero and rho is positive.
/// Its eigenvalues are the roots of the secular equation 1 / rho + sum(z^2 / (poles - x)) = 0.
template <Real T>
struct RankOneUpdate {
    Vector<T> poles, z;
    T rho;

    /// Writes the eigenvalues, which ascend, and returns a row for each. From row `first` on, these are the
    /// eigenvectors, with their cells in the given order.
    Matrix<T> solve(T* values, const std::vector<Index>& order, Index first) const {
        const Index size = poles.size(), block = 1 + 4096 / size;
        auto rows = fresh_matrix<T>(size, size);
        parallel_blocks(size, block, [&](Index top, Index count) {
            for (Index i = top; i < top + count; ++i) values[i] = root(i, {&rows(i, 0), size});
        });
        // Gu and Eisenstat (1995): the z for which the computed roots are exact gives vectors that are orthogonal.
        Vector<T> exact = Vector<T>::Ones(size), pole_gaps(size);
        for (Index i = 0; i < size; ++i) {
            pole_gaps = poles.array() - poles[i];
            pole_gaps[i] = 1;
            exact.array() *= view_row(rows, i).array() / pole_gaps.array();
        }
        for (Index j = 0; j < size; ++j) exact[j] = std::copysign(std::sqrt(std::abs(exact[j])), z[j]);
        parallel_blocks(size - first, block, [&](Index top, Index count) {
            Vector<T> vector(size);
            for (Index i = first + top; i < first + top + count; ++i) {
                vector = exact.cwiseQuotient(view_row(rows, i));
                const T factor = 1 / vector.norm();
                for (Index j = 0; j < size; ++j) rows(i, j) = factor * vector[at(order, j)];
            }
        });
        return rows;
    }

private:
    /// The sum of z^2 / (poles - x) over some poles, and its slope, at x = origin + offset.
    std::pair<T, T> terms(Index first, Index end, T origin, T offset) const {
        T sum = 0, slope = 0;
        if (const Index whole = (end - first) / WidestSimd<T>::lanes * WidestSimd<T>::lanes; whole > 0) {
            with_simd<T>([&]<class S>(S) NNC_INLINE {
                typename S::Packet sums{}, slopes{}, gaps, weights;
                for (Index j = first; j < first + whole; j += S::lanes) {
                    S::load(gaps, &poles[j]);
                    S::load(weights, &z[j]);
                    const typename S::Packet ratios = weights / (gaps - origin - offset);
                    sums += ratios * weights;
                    slopes += ratios * ratios;
                }
                sum = S::sum(sums);
                slope = S::sum(slopes);
            });
            first += whole;
        }
        for (Index j = first; j < end; ++j) {
            const T ratio = z[j] / (poles[j] - origin - offset);
            sum += ratio * z[j];
            slope += ratio * ratio;
        }
        return {sum, slope};
    }

    /// The root after pole i, as in LAPACK's dlaed4. It is sought as an offset from the nearer pole, so
    /// that `gaps`, the poles less the root, keep all their digits.
    T root(Index i, Eigen::Map<Vector<T>> gaps) const {
        constexpr int most_steps = 400, interpolated_steps = 20;
        // A root may be many orders of magnitude nearer its pole than the bracket is wide, where halving is slow.
        constexpr T toward_pole = 64;
        const Index size = poles.size(), split = std::min(i + 1, size - 1);
        const bool last = i + 1 == size;
        Index origin = i;
        T low = 0, high = last ? 2 * rho * z.squaredNorm() : poles[i + 1] - poles[i];
        T offset = high / 2;
        for (int step = 0; step < most_steps; ++step) {
            const auto [left, left_slope] = terms(0, split, poles[origin], offset);
            const auto [right, right_slope] = terms(split, size, poles[origin], offset);
            const T value = 1 / rho + left + right, slope = left_slope + right_slope;
            if (step == 0 && !last && value < 0) {
                origin = i + 1;
                offset -= high;
                high = 0;
            }
            const T rounding = 8 * (std::abs(left) + std::abs(right)) + 2 / rho + std::abs(offset) * slope;
            if (size == 1 || std::abs(value) <= std::numeric_limits<T>::epsilon() * rounding) break;
            (value < 0 ? low : high) = offset;

            // Li's "middle way" (1994): the root of a rational function with two poles, this value and these slopes.
            const T p = poles[split - 1] - poles[origin] - offset;
            const T q = poles[split] - poles[origin] - offset;
            const T a = (p + q) * value - p * q * slope;
            const T b = p * q * value;
            const T c = value - p * left_slope - q * right_slope;
            const T radical = (last ? 1 : -1) * std::sqrt(std::abs(a * a - 4 * b * c));
            offset += a * radical >= 0 ? (a + radical) / (2 * c) : 2 * b / (a - radical);

            // Bisect if that leaves the bracket, and at every other step once it has proved slow.
            if (offset > low && offset < high && (step < interpolated_steps || step % 2 == 0)) continue;
            const bool ends_at_pole = low == 0 || high == 0;
            offset = (low + high) / (ends_at_pole ? toward_pole : 2);
        }
        gaps = poles.array() - poles[origin] - offset;
        return poles[origin] + offset;
    }
};

}  // namespace nnc::detail
