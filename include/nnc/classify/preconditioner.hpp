#pragma once

#include <algorithm>
#include <nnc/classify/feature_operator.hpp>
#include <nnc/core/matrix.hpp>
#include <nnc/core/product.hpp>
#include <nnc/linalg/cholesky.hpp>

namespace nnc::detail {

/// A rough inverse of the Hessian I + curvature X' X, from a sample of the rows of X. It starts from their mean and
/// variances alone, which cost next to nothing, and takes in the whole Gram matrix when that becomes worth its price.
template <Real T>
class Preconditioner {
public:
    Preconditioner(const FeatureOperator<T>& x, double curvature) : x_(x), curvature_(curvature) {
        Matrix<T> rows = weighted_sample(256);
        mean_ = rows.colwise().sum() / std::sqrt(static_cast<T>(rows.rows()));
        rows.rowwise() -= mean_ / std::sqrt(static_cast<T>(rows.rows()));
        diagonal_ = (1 + rows.array().square().colwise().sum() + jitter * mean_.array().square()).inverse();
    }

    /// Takes in the Gram matrix if that costs fewer multiplications than the solver is thought to spend. True if it
    /// did so just now.
    bool refine(double multiplications) {
        const auto size = static_cast<double>(x_.cols());
        const Index sampled = std::min(x_.rows(), 4 * x_.cols());
        const double price = size * size * (static_cast<double>(sampled) / 2 + 2 * size);
        if (refined_ || x_.cols() > widest || price > multiplications) return false;
        refined_ = true;
        Matrix<T> hessian = gram(weighted_sample(sampled));
        hessian.diagonal().array() = 1 + (1 + jitter) * hessian.diagonal().array();
        if (const auto factor = inverse_cholesky(std::move(hessian))) inverse_ = gram(*factor);
        return inverse_.size() > 0;
    }

    /// Applied to each row.
    Matrix<T> operator()(const Matrix<T>& gradients) const {
        if (inverse_.size() > 0) return multiply(inverse_, gradients.transpose()).transpose();
        // Sherman and Morrison's formula, for a diagonal plus the mean's outer product.
        const Vector<T> scaled_mean = mean_.cwiseProduct(diagonal_);
        Matrix<T> scaled(gradients.rows(), gradients.cols());
        for (Index k = 0; k < scaled.rows(); ++k) {
            const Vector<T> gradient = gradients.row(k);
            const T along = gradient.dot(scaled_mean) / (1 + mean_.dot(scaled_mean));
            scaled.row(k) = gradient.cwiseProduct(diagonal_) - along * scaled_mean;
        }
        return scaled;
    }

private:
    static constexpr Index widest = 4100;
    /// Added to the diagonal in proportion, so that rounding cannot make the inverse indefinite.
    static constexpr T jitter = sizeof(T) == 4 ? T(1e-4) : T(1e-10);

    Matrix<T> weighted_sample(Index count) const {
        Matrix<T> rows = x_.sample(count);
        rows *=
            static_cast<T>(std::sqrt(curvature_ * static_cast<double>(x_.rows()) / static_cast<double>(rows.rows())));
        return rows;
    }

    const FeatureOperator<T>& x_;
    double curvature_;
    Vector<T> mean_, diagonal_;
    bool refined_ = false;
    Matrix<T> inverse_;
};

}  // namespace nnc::detail
