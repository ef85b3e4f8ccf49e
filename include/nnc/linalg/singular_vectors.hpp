#pragma once

#include <cmath>
#include <limits>
#include <nnc/core/matrix.hpp>
#include <nnc/core/product.hpp>
#include <nnc/detail/symmetric_eigen.hpp>
#include <nnc/detail/top_eigen.hpp>
#include <type_traits>
#include <utility>

// What PCA and the truncated SVD share: the top right singular vectors of X, from the smaller of X' X and X X'.
namespace nnc::detail {

/// The power of two that brings `largest` to about 1, so that squares neither overflow nor vanish.
template <Real T>
T unit_scale(T largest) {
    return largest >= std::numeric_limits<T>::min() ? std::ldexp(T{1}, -std::ilogb(largest)) : 1;
}

/// `side_in(Work{})` gives X times its `scale`, in that precision, as an object with `wide` (fewer rows than columns),
/// `size` (of the smaller side), `square(block)` (the smaller Gram matrix times a block) and, for when it is wide,
/// `combine(weights)` (weights times X). The result holds singular values, and stops at the rank of X.
template <Real T, Real Work = T, class SideIn>
Eigenpairs<T> singular_vectors(const SideIn& side_in, Index count, const EigenSearch& search) {
    {
        const auto side = side_in(Work{});
        auto pairs = top_eigen<Work>(
            side.size, count, [&](const Matrix<Work>& block) { return side.square(block); }, search);
        // Squaring halves the digits, so single precision serves only while the values stay within this ratio.
        constexpr double single_range = 1e-5;
        if (std::is_same_v<Work, double> || pairs.values[count - 1] > single_range * pairs.values[0]) {
            constexpr double rounding = std::is_same_v<T, double> ? 1e-14 : 1e-13;
            Index rank = 0;
            while (rank < count && pairs.values[rank] > rounding * pairs.values[0]) ++rank;
            pairs.vectors.conservativeResize(rank, Eigen::NoChange);
            if (side.wide) pairs.vectors = unit_rows(side.combine(pairs.vectors));
            Eigenpairs<T> result;
            result.values = (pairs.values.head(rank).cwiseSqrt() / side.scale).template cast<T>();
            if constexpr (std::is_same_v<T, Work>) {
                result.vectors = std::move(pairs.vectors);
            } else {
                result.vectors = pairs.vectors.template cast<T>();
            }
            make_largest_positive(result.vectors);
            return result;
        }
    }
    return singular_vectors<T, double>(side_in, count, search);
}

}  // namespace nnc::detail
