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
        : basis_(size, size), next_(size), diagonal_(size), beside_(size), ritz_(size), work_(size), pivots_(size) {}

    /// Turns `vector` from a guess into the unit eigenvector, with a residual of at most `tolerance` times the
    /// eigenvalue, which is returned. `apply(v, out)` sets out = M v.
    template <class Apply>
    T solve(const Apply& apply, Vector<T>& vector, T tolerance) {
        basis_.row(0) = vector.normalized();
        T scale = 0;
        for (Index steps = 1, check_at = 2;; ++steps) {
            const Index j = steps - 1;
            const auto known = basis_.topRows(steps);
            apply(view_row(basis_, j), next_);
            diagonal_[j] = next_.dot(basis_.row(j));
            next_ -= diagonal_[j] * basis_.row(j);
            if (j > 0) next_ -= beside_[j - 1] * basis_.row(j - 1);
            work_.head(steps).noalias() = next_ * known.transpose();
            next_.noalias() -= work_.head(steps) * known;
            beside_[j] = next_.norm();
            scale = std::max(scale, std::abs(diagonal_[j]));

            const bool exhausted = steps == basis_.rows() || beside_[j] <= tolerance * scale;
            if (exhausted || steps >= check_at) {
                const T value = solve_tridiagonal(steps);
                const T excess = beside_[j] * ritz_[j] / (tolerance * std::abs(value));
                if (exhausted || excess <= 1) {
                    vector.noalias() = ritz_.head(steps) * known;
                    vector.normalize();
                    return value;
                }
                // A check costs several steps, and a step seldom gains more than a factor of 3.
                check_at = steps + 1 + static_cast<Index>(std::min<T>(std::log(excess), 12));
            }
            basis_.row(steps) = next_ * (1 / beside_[j]);
        }
    }

private:
    /// Noda's inverse iteration. The entries beside the diagonal are positive, so the eigenvector is too, and each
    /// shift stays above the eigenvalue, where the elimination needs no pivoting.
    T solve_tridiagonal(Index size) {
        constexpr T precision = 64 * std::numeric_limits<T>::epsilon();
        auto s = ritz_.head(size);
        auto y = work_.head(size);
        s.setOnes();
        if (size == 1) return diagonal_[0];
        T shift = std::numeric_limits<T>::lowest();
        for (Index i = 0; i < size; ++i) {
            shift = std::max(shift, diagonal_[i] + (i > 0 ? beside_[i - 1] : 0) + (i + 1 < size ? beside_[i] : 0));
        }
        const T margin = precision * (diagonal_.head(size).cwiseAbs().maxCoeff() + beside_.head(size - 1).maxCoeff());
        for (int round = 0; round < 100; ++round) {
            pivots_[0] = 1 / (shift + margin - diagonal_[0]);
            y[0] = s[0];
            for (Index i = 1; i < size; ++i) {
                const T factor = beside_[i - 1] * pivots_[i - 1];
                pivots_[i] = 1 / (shift + margin - diagonal_[i] - factor * beside_[i - 1]);
                y[i] = s[i] + factor * y[i - 1];
            }
            y[size - 1] *= pivots_[size - 1];
            for (Index i = size - 2; i >= 0; --i) y[i] = (y[i] + beside_[i] * y[i + 1]) * pivots_[i];
            shift += margin - s.cwiseQuotient(y).minCoeff();
            y *= 1 / y.maxCoeff();
            const T change = (y - s).cwiseAbs().maxCoeff();
            s = y.cwiseMax(precision * precision);
            if (change < 1000 * precision) break;
        }
        s.normalize();
        return shift;
    }

    Matrix<T> basis_;
    Vector<T> next_, diagonal_, beside_, ritz_, work_, pivots_;
};

}  // namespace nnc::detail
