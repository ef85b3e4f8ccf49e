#pragma once

#include <cmath>
#include <nnc/core/error.hpp>
#include <nnc/core/matrix.hpp>
#include <nnc/core/product.hpp>
#include <optional>

namespace nnc {
namespace detail {

/// Replaces a = L L', given by its lower triangle, by the inverse of L. Halving turns the work into matrix products.
template <Real T>
bool invert_factor(Eigen::Ref<Matrix<T>> a) {
    const Index size = a.rows();
    if (size <= 24) {
        // Eliminating below each pivot of [a, I] leaves the inverse factor in place of I.
        Matrix<T> inverse = Matrix<T>::Identity(size, size);
        for (Index k = 0; k < size; ++k) {
            for (Index i = k + 1; i < size; ++i) a(k, i) = a(i, k);
        }
        for (Index k = 0; k < size; ++k) {
            if (!(a(k, k) > 0) || !std::isfinite(a(k, k))) return false;
            for (Index i = k + 1; i < size; ++i) {
                const T ratio = a(k, i) / a(k, k);
                a.row(i) -= ratio * a.row(k);
                inverse.row(i) -= ratio * inverse.row(k);
            }
            inverse.row(k) /= std::sqrt(a(k, k));
        }
        a = inverse;
        return true;
    }
    const Index half = size / 2;
    auto first = a.topLeftCorner(half, half);
    auto second = a.bottomRightCorner(size - half, size - half);
    auto below = a.bottomLeftCorner(size - half, half);
    if (!invert_factor<T>(first)) return false;
    const Matrix<T> factor = multiply(below, first.transpose());
    lower_product(second, factor, factor.transpose(), -1, true);
    if (!invert_factor<T>(second)) return false;
    below.setZero();
    multiply_add(below, second, multiply(factor, first), -1);
    a.topRightCorner(half, size - half).setZero();
    return true;
}

}  // namespace detail

/// The lower triangular W with W a W' = I, so that W' W is the inverse of the symmetric matrix a.
/// Nothing, if a is not positive definite at this precision.
template <Real T>
std::optional<Matrix<T>> inverse_cholesky(Matrix<T> a) {
    require(a.rows() == a.cols(), "a Cholesky factor needs a square matrix, but got ", a.rows(), " x ", a.cols());
    if (!detail::invert_factor<T>(a)) return std::nullopt;
    return a;
}

}  // namespace nnc
