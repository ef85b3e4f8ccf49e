#pragma once

#include <algorithm>
#include <cmath>
#include <functional>
#include <limits>
#include <nnc/core/error.hpp>
#include <nnc/core/matrix.hpp>
#include <nnc/core/product.hpp>
#include <nnc/core/progress.hpp>
#include <nnc/core/random.hpp>
#include <nnc/detail/symmetric_eigen.hpp>
#include <nnc/detail/vector_product.hpp>

namespace nnc::detail {

/// The `search` setting of Pca and TruncatedSvd.
struct EigenSearch {
    double tolerance = 1e-3;  ///< On |A v - value v| / value. The values themselves are far closer than this.
    Seed seed = 0;
    Progress progress{};
};

/// Block Lanczos with full reorthogonalisation (Golub and Underwood, 1977): an orthonormal basis of the Krylov space
/// of B, A B, A A B, ... and the projection of A onto it.
template <Real T>
class KrylovBasis {
public:
    KrylovBasis(Index size, Index width, Seed seed)
        : random_(seed), basis_(0, size), next_(random_.normal<T>(size, width)) {}

    Index dimension() const { return basis_.rows(); }

    void grow(const std::function<Matrix<T>(const Matrix<T>&)>& times) {
        orthonormalise_next();
        const Index width = next_.cols(), grown = dimension() + width;
        basis_.conservativeResize(grown, Eigen::NoChange);
        basis_.bottomRows(width) = next_.transpose();
        next_ = times(next_);
        projected_.conservativeResizeLike(Matrix<T>::Zero(grown, grown));
        projected_.bottomRows(width) = project_out_basis().transpose();
    }

    /// The Rayleigh-Ritz estimates of the top eigenpairs, with the vectors in the basis's coordinates.
    Eigenpairs<T> ritz_pairs(Index count) const { return symmetric_eigen(projected_, count); }

    /// How many of the estimates are within the tolerance, or lost in the rounding of the largest.
    Index converged(const Eigenpairs<T>& pairs, double tolerance) const {
        const Matrix<T> residuals = multiply(pairs.vectors.rightCols(next_.cols()), next_.transpose());
        const double noise = 16 * std::numeric_limits<T>::epsilon() * pairs.values[0];
        Index count = 0;
        for (Index i = 0; i < residuals.rows(); ++i) {
            const double allowed = pairs.values[i] <= noise ? noise : tolerance * pairs.values[i];
            if (precise_length(view_row(residuals, i)) <= allowed) ++count;
        }
        return count;
    }

    Matrix<T> expand(const Matrix<T>& coordinates) const { return multiply(coordinates, basis_); }

private:
    Matrix<T> project_out_basis() {
        Matrix<T> along = multiply(basis_, next_);
        multiply_add(next_, basis_.transpose(), along, -1);
        return along;
    }

    /// SVQB (Stathopoulos and Wu, 2002): whitens the block by the eigenpairs of its Gram matrix until a round changes
    /// little. A direction that is still null after one round is a breakdown, and restarts at random.
    void orthonormalise_next() {
        const T largest = next_.cwiseAbs().maxCoeff();
        if (largest > 0) next_ /= largest;
        constexpr T empty = 16 * std::numeric_limits<T>::epsilon();
        for (int round = 0;; ++round) {
            if (round > 0 && dimension() > 0) project_out_basis();
            auto pairs = symmetric_eigen(gram(next_));
            const T least = empty * std::max(pairs.values[0], T{1});
            for (Index j = 0; j < next_.cols(); ++j)
                pairs.vectors.row(j) /= std::sqrt(std::max(pairs.values[j], least));
            next_ = multiply(next_, pairs.vectors.transpose());
            if (round == 0) continue;
            if (pairs.values.minCoeff() > std::max(pairs.values[0], T{1}) / 4) return;
            for (Index j = 0; j < next_.cols(); ++j) {
                for (Index i = 0; pairs.values[j] < least && i < next_.rows(); ++i) {
                    next_(i, j) = static_cast<T>(random_.normal() / std::sqrt(next_.rows()));
                }
            }
        }
    }

    Random random_;
    Matrix<T> basis_;      // A vector a row.
    Matrix<T> next_;       // A vector a column: the part of A times the last block that lies outside the basis.
    Matrix<T> projected_;  // The lower triangle of basis A basis'.
};

/// The `count` largest eigenpairs of a positive semidefinite matrix A of the given size, known only by `times`, which
/// returns A X for a block X of columns. It always converges, since at worst it solves the whole matrix. A value that
/// occurs over 48 times may be found fewer times than it occurs.
template <Real T>
Eigenpairs<T> top_eigen(Index size, Index count, const std::function<Matrix<T>(const Matrix<T>&)>& times,
                        const EigenSearch& search = {}) {
    require(count >= 1 && count <= size, "a matrix of size ", size, " does not have ", count, " top eigenvalues");
    require(search.tolerance > 0, "the tolerance must be positive, but is ", search.tolerance);
    const auto report = [&](Index done, Index all) {
        search.progress("finding the main dimensions", static_cast<double>(done) / static_cast<double>(all));
    };
    const Index width = count <= 16 ? 16 : 48;
    // The basis usually ends at 3 to 5 times `count`, so below this size the whole matrix is cheaper.
    if (size > 4 * count + 256) {
        report(0, count);
        KrylovBasis<T> basis(size, width, search.seed);
        for (Index goal = 5 * count / 2 + width; goal + 2 * width <= size;) {
            while (basis.dimension() < goal) basis.grow(times);
            auto pairs = basis.ritz_pairs(count);
            const Index converged = basis.converged(pairs, search.tolerance);
            report(converged, count);
            // Each convergence test costs a dense solution, and each further pair about two more vectors.
            goal = basis.dimension() + std::max(2 * (count - converged), basis.dimension() / 10);
            if (converged < count) continue;
            pairs.vectors = basis.expand(pairs.vectors);
            make_largest_positive(pairs.vectors);
            return pairs;
        }
    }
    Matrix<T> whole(size, size);
    for (Index j = 0; j < size; j += 4 * width) {
        report(j, size);
        Matrix<T> units = Matrix<T>::Zero(size, std::min(4 * width, size - j));
        for (Index k = 0; k < units.cols(); ++k) units(j + k, k) = 1;
        whole.middleCols(j, units.cols()) = times(units);
    }
    auto pairs = symmetric_eigen(whole, count);
    report(size, size);
    return pairs;
}

}  // namespace nnc::detail
