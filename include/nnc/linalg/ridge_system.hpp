#pragma once

#include <nnc/core/matrix.hpp>
#include <nnc/core/product.hpp>
#include <nnc/detail/cholesky.hpp>
#include <nnc/linalg/regression.hpp>
#include <optional>

namespace nnc::detail {

/// Ridge at one penalty, on at least as many rows as columns, by the Cholesky factor of A = x' x + penalty I. Unlike
/// the eigenvalues of RidgePath, that loses nothing to columns of very different scales.
template <Real T>
std::optional<Matrix<double>> ridge_factor(const RegressionData<T>& data, std::optional<double> penalty) {
    // Rounding grows with A_ii (1/A)_ii, which statisticians call variance inflation.
    constexpr double most_inflation = 1e6;
    if (!penalty || data.wide()) return std::nullopt;
    auto system = gram(data.x);
    system.diagonal().array() += *penalty;
    auto factor = inverse_cholesky(system);
    for (Index i = 0; factor && i < system.rows(); ++i) {
        if (!(system(i, i) * factor->col(i).squaredNorm() <= most_inflation)) return std::nullopt;
    }
    return factor;
}

/// Given that factor. The residuals are G y, and a fit without row i misses it by (G y)_i / G_ii. Nothing, if a G_ii
/// has cancelled so far that it has few digits left.
template <Real T>
std::optional<Matrix<double>> held_out_errors(const RegressionData<T>& data, const Matrix<double>& factor) {
    constexpr double least_diagonal = 1e-3;
    const auto scores = multiply(data.x, factor.transpose());
    Matrix<double> errors = data.y;
    multiply_add(errors, scores, multiply(scores.transpose(), data.y), -1);
    const double mean_share = data.centred ? 1 / static_cast<double>(data.rows()) : 0;
    for (Index i = 0; i < data.rows(); ++i) {
        const double diagonal = 1 - mean_share - scores.row(i).squaredNorm();
        if (!(diagonal >= least_diagonal)) return std::nullopt;
        errors.row(i) /= diagonal;
    }
    return errors;
}

}  // namespace nnc::detail
