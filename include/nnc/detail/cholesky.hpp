#pragma once

#include <algorithm>
#include <cmath>
#include <nnc/core/error.hpp>
#include <nnc/core/matrix.hpp>
#include <nnc/core/product.hpp>
#include <numeric>
#include <optional>

namespace nnc::detail {

/// The same as invert_factor, for a few rows, each of which needs only those above it.
template <Real T>
bool invert_small_factor(const Strided<T>& a) {
    for (Index i = 0; i < a.rows; ++i) {
        // Row i of L is the inverse so far times row i of a; going backwards leaves the cells still needed in place.
        T pivot = a(i, i);
        for (Index j = i - 1; j >= 0; --j) {
            a(i, j) = std::inner_product(&a(j, 0), &a(j, j) + 1, &a(i, 0), T{0});
            pivot -= a(i, j) * a(i, j);
        }
        if (!(pivot > 0) || !std::isfinite(pivot)) return false;
        a(i, i) = 1 / std::sqrt(pivot);
        for (Index j = 0; j < i; ++j) {
            T sum = 0;
            for (Index k = j; k < i; ++k) sum += a(i, k) * a(k, j);
            a(i, j) = -sum * a(i, i);
        }
        std::fill(&a(i, i) + 1, &a(i, 0) + a.cols, T{0});
    }
    return true;
}

/// Replaces a = L L', given by its lower triangle, by the inverse of L. Halving turns the work into matrix products.
template <Real T>
bool invert_factor(const Strided<T>& a) {
    if (a.rows <= 16) return invert_small_factor(a);
    const Index half = a.rows / 2, rest = a.rows - half;
    const auto first = a.block(0, 0, half, half), second = a.block(half, half, rest, rest);
    const auto below = a.block(half, 0, rest, half);
    if (!invert_factor(first)) return false;
    Matrix<T> room(2 * rest, half);
    const auto factor = strided(room).block(0, 0, rest, half), product = strided(room).block(rest, 0, rest, half);
    // L21 = A21 inv(L11)', and L22 is the factor of the Schur complement A22 - L21 L21'.
    share_out<T>({factor, below, first.transpose()});
    share_out<T>({.c = second, .a = factor, .b = factor.transpose(), .scale = -1, .add = true, .reach = 0});
    if (!invert_factor(second)) return false;
    // The inverse's lower left block is -inv(L22) L21 inv(L11).
    share_out<T>({product, factor, first});
    share_out<T>({.c = below, .a = second, .b = product, .scale = -1});
    for (Index i = 0; i < half; ++i) std::fill_n(&a(i, half), rest, T{0});
    return true;
}

/// The lower triangular W with W a W' = I, so that W' W is the inverse of the symmetric matrix a.
/// Nothing, if a is not positive definite at this precision.
template <Real T>
std::optional<Matrix<T>> inverse_cholesky(Matrix<T> a) {
    require(a.rows() == a.cols(), "a Cholesky factor needs a square matrix, but got ", a.rows(), " x ", a.cols());
    if (!invert_factor(strided(a))) return std::nullopt;
    return a;
}

}  // namespace nnc::detail
