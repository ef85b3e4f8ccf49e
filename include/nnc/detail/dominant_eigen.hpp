#pragma once

#include <algorithm>
#include <cmath>
#include <limits>
#include <nnc/core/matrix.hpp>

namespace nnc::detail {

/// The largest eigenpair of a symmetric operator by Lanczos iteration. PLS asks for millions of these, so the
/// workspace is kept between calls.
template <Real T>
class DominantEigen {
public:
    explicit DominantEigen(Index size)
        : basis_(size, size),
          next_(size),
          diagonal_(size),
          subdiagonal_(size),
          ritz_(size),
          work_(size),
          pivots_(size) {}

    /// Turns `vector` from a guess into the unit eigenvector, with a residual of at most `tolerance` times the
    /// eigenvalue, which is returned. `apply(v, out)` sets out = M v.
    template <class Apply>
    T solve(const Apply& apply, Vector<T>& vector, T tolerance) {
        basis_.row(0) = vector.normalized();
        T scale = 0;
        for (Index steps = 1, check_at = 2;; ++steps) {
            const Index j = steps - 1;
            const auto known = basis_.topRows(steps);
            // The three-term recurrence, and then full reorthogonalisation.
            apply(view_row(basis_, j), next_);
            diagonal_[j] = next_.dot(basis_.row(j));
            next_ -= diagonal_[j] * basis_.row(j);
            if (j > 0) next_ -= subdiagonal_[j - 1] * basis_.row(j - 1);
            work_.head(steps).noalias() = next_ * known.transpose();
            next_.noalias() -= work_.head(steps) * known;
            subdiagonal_[j] = next_.norm();
            scale = std::max(scale, std::abs(diagonal_[j]));

            const bool exhausted = steps == basis_.rows() || subdiagonal_[j] <= tolerance * scale;
            if (exhausted || steps >= check_at) {
                const T value = solve_tridiagonal(steps);
                const T excess = subdiagonal_[j] * ritz_[j] / (tolerance * std::abs(value));
                if (exhausted || excess <= 1) {
                    vector.noalias() = ritz_.head(steps) * known;
                    vector.normalize();
                    return value;
                }
                // A check costs several steps, and a step seldom gains more than a factor of 3.
                check_at = steps + 1 + static_cast<Index>(std::min<T>(std::log(excess), 12));
            }
            basis_.row(steps) = next_ * (1 / subdiagonal_[j]);
        }
    }

private:
    /// Noda's inverse iteration (1971). The subdiagonal is positive, so the eigenvector is too, and each
    /// shift stays above the eigenvalue, where the elimination needs no pivoting.
    T solve_tridiagonal(Index size) {
        constexpr T precision = 64 * std::numeric_limits<T>::epsilon();
        auto vector = ritz_.head(size);
        auto solved = work_.head(size);
        vector.setOnes();
        if (size == 1) return diagonal_[0];
        // The first shift is Gershgorin's bound.
        T shift = std::numeric_limits<T>::lowest();
        for (Index i = 0; i < size; ++i) {
            shift = std::max(shift,
                             diagonal_[i] + (i > 0 ? subdiagonal_[i - 1] : 0) + (i + 1 < size ? subdiagonal_[i] : 0));
        }
        const T margin =
            precision * (diagonal_.head(size).cwiseAbs().maxCoeff() + subdiagonal_.head(size - 1).maxCoeff());
        for (int round = 0; round < 100; ++round) {
            // (shift I - T) solved = vector, by the Thomas algorithm.
            pivots_[0] = 1 / (shift + margin - diagonal_[0]);
            solved[0] = vector[0];
            for (Index i = 1; i < size; ++i) {
                const T factor = subdiagonal_[i - 1] * pivots_[i - 1];
                pivots_[i] = 1 / (shift + margin - diagonal_[i] - factor * subdiagonal_[i - 1]);
                solved[i] = vector[i] + factor * solved[i - 1];
            }
            solved[size - 1] *= pivots_[size - 1];
            for (Index i = size - 2; i >= 0; --i)
                solved[i] = (solved[i] + subdiagonal_[i] * solved[i + 1]) * pivots_[i];
            shift += margin - vector.cwiseQuotient(solved).minCoeff();
            solved *= 1 / solved.maxCoeff();
            const T change = (solved - vector).cwiseAbs().maxCoeff();
            vector = solved.cwiseMax(precision * precision);
            if (change < 1000 * precision) break;
        }
        vector.normalize();
        return shift;
    }

    Matrix<T> basis_;
    Vector<T> next_, diagonal_, subdiagonal_, ritz_, work_, pivots_;
};

}  // namespace nnc::detail
