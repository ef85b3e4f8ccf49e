#pragma once

#include <algorithm>
#include <cmath>
#include <nnc/classify/linear/feature_operator.hpp>
#include <nnc/core/matrix.hpp>
#include <nnc/core/product.hpp>
#include <nnc/detail/cholesky.hpp>
#include <nnc/detail/packets.hpp>
#include <utility>
#include <vector>

namespace nnc::detail {

/// A rough inverse of the Hessian I + curvature X' X, from a sample of the rows of X. It starts from their mean and
/// variances alone, which cost next to nothing, and takes in the whole Gram matrix when that becomes worth its cost.
template <Real T>
class Preconditioner {
public:
    Preconditioner(const FeatureOperator<T>& x, double curvature)
        : x_(x), curvature_(curvature), mean_(as_size(x.cols())), diagonal_(mean_), scaled_mean_(mean_) {
        Matrix<T> rows = weighted_sample(256);
        const double share = 1 / std::sqrt(static_cast<double>(rows.rows()));
        for (Index i = 0; i < rows.rows(); ++i) combine(1, mean_, share, rows_of(rows, i));
        for (Index i = 0; i < rows.rows(); ++i) {
            combine(1, rows_of(rows, i), -share, mean_);
            for (Index j = 0; j < rows.cols(); ++j) at(diagonal_, j) += rows(i, j) * rows(i, j);
        }
        for (std::size_t j = 0; j < mean_.size(); ++j) {
            diagonal_[j] = 1 / (1 + diagonal_[j] + jitter * mean_[j] * mean_[j]);
            scaled_mean_[j] = mean_[j] * diagonal_[j];
        }
    }

    /// Takes in the Gram matrix if that costs fewer multiplications than the solver is thought to spend. True if it
    /// did so just now.
    bool refine(double multiplications) {
        const auto size = static_cast<double>(x_.cols());
        const Index sampled = std::min(x_.rows(), 4 * x_.cols());
        const double cost = size * size * (static_cast<double>(sampled) / 2 + 2 * size);
        if (refined_ || x_.cols() > widest || cost > multiplications) return false;
        refined_ = true;
        Matrix<T> hessian = gram(weighted_sample(sampled));
        for (Index j = 0; j < hessian.rows(); ++j) hessian(j, j) = 1 + (1 + jitter) * hessian(j, j);
        if (const auto factor = inverse_cholesky(std::move(hessian))) inverse_ = gram(*factor);
        return inverse_.size() > 0;
    }

    /// Applied to each row.
    Matrix<T> operator()(const Matrix<T>& gradients) const {
        if (inverse_.size() > 0) return multiply(inverse_, gradients.transpose()).transpose();
        // Sherman and Morrison's formula, for a diagonal plus the mean's outer product.
        const double divisor = 1 + inner(mean_, scaled_mean_);
        Matrix<T> scaled = gradients;
        for (Index k = 0; k < scaled.rows(); ++k) {
            const auto row = rows_of(scaled, k);
            const double along = inner(row, scaled_mean_) / divisor;
            for (std::size_t j = 0; j < row.size(); ++j) row[j] *= diagonal_[j];
            combine(1, row, -along, scaled_mean_);
        }
        return scaled;
    }

private:
    static constexpr Index widest = 4100;
    /// Added to the diagonal in proportion, so that rounding cannot make the inverse indefinite.
    static constexpr T jitter = sizeof(T) == 4 ? T(1e-4) : T(1e-10);

    Matrix<T> weighted_sample(Index count) const {
        Matrix<T> rows = x_.sample(count);
        const double share = static_cast<double>(x_.rows()) / static_cast<double>(rows.rows());
        scale(rows_of(rows, 0, rows.rows()), std::sqrt(curvature_ * share));
        return rows;
    }

    const FeatureOperator<T>& x_;
    double curvature_;
    std::vector<T> mean_, diagonal_, scaled_mean_;
    bool refined_ = false;
    Matrix<T> inverse_;
};

}  // namespace nnc::detail
