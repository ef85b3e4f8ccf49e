#pragma once

#include <nnc/core/matrix.hpp>
#include <nnc/core/memory.hpp>
#include <nnc/core/parallel.hpp>
#include <nnc/core/product.hpp>
#include <nnc/linalg/cholesky.hpp>
#include <nnc/linalg/regression.hpp>
#include <optional>
#include <type_traits>
#include <utility>

namespace nnc::detail {

/// Ridge at one penalty needs no eigenvalues, only the Cholesky factor of A: the smaller Gram matrix plus the penalty.
/// It works in the data's own precision, and gives nothing where that would cost more than a few digits.
template <Real T>
class RidgeSystem {
public:
    RidgeSystem(const Matrix<T>& x, const Matrix<T>& y, bool intercept, double penalty)
        : data_(x, y, intercept), penalty_(penalty), wide_(x.rows() < x.cols()) {
        Matrix<T> system = wide_ ? gram(data_.x.transpose()) : gram(data_.x);
        system.diagonal().array() += static_cast<T>(penalty);
        if (wide_ && intercept) {
            // Centring leaves A nearly singular along the constant vector, which no answer depends on.
            const T lift = system.diagonal().mean() / static_cast<T>(x.rows());
            system.array() += lift;
            constant_ = penalty + static_cast<double>(lift) * static_cast<double>(x.rows());
        }
        const Vector<T> diagonal = system.diagonal();
        if (!in_range(diagonal.minCoeff()) || !in_range(diagonal.maxCoeff()) || !in_range(data_.y_squares)) return;
        factor_ = inverse_cholesky(std::move(system));
        if (!factor_) return;
        inverse_diagonal_.setZero(diagonal.size());
        for (Index k = 0; k < diagonal.size(); ++k) inverse_diagonal_ += view_row(*factor_, k).cwiseAbs2();
        if (!(diagonal.cwiseProduct(inverse_diagonal_).array() <= most_inflation).all()) factor_.reset();
    }

    std::optional<LinearMap<T>> map() const {
        if (!factor_) return std::nullopt;
        auto map = wide_ ? data_.template map<T>(data_.x, dual()) : data_.template map<T>(*factor_, projected());
        map.rank -= wide_ && data_.centred ? 1 : 0;
        map.penalty = penalty_;
        return map;
    }

    /// How far a fit without each row misses it. The residuals are G y for some G, and the miss is (G y)_i / G_ii.
    std::optional<Matrix<T>> held_out_errors() const {
        if (!factor_) return std::nullopt;
        const Index rows = data_.x.rows();
        const auto mean_share = static_cast<T>(data_.centred ? 1 / (static_cast<double>(rows) * constant_) : 0);
        Matrix<T> errors = wide_ ? dual() : fresh_matrix<T>(rows, data_.y.cols());
        Vector<T> whole = wide_ ? inverse_diagonal_ : Vector<T>::Ones(rows), diagonal = whole.array() - mean_share;
        const Matrix<T> along = wide_ ? Matrix<T>() : projected();
        parallel_blocks(rows, 512, [&](Index first, Index count) {
            if (!wide_) {
                const Matrix<T> scores = multiply(data_.x.middleRows(first, count), factor_->transpose());
                errors.middleRows(first, count) = data_.y.middleRows(first, count);
                multiply_add(errors.middleRows(first, count), scores, along, -1);
                for (Index i = 0; i < count; ++i) diagonal[first + i] -= view_row(scores, i).squaredNorm();
            }
            for (Index i = first; i < first + count; ++i) errors.row(i) /= diagonal[i];
        });
        if (!(diagonal.array() >= least_freedom * whole.array()).all()) return std::nullopt;
        return errors;
    }

private:
    static constexpr bool single = std::is_same_v<T, float>;
    /// Rounding grows with A_ii (1/A)_ii, which statisticians call variance inflation,
    static constexpr T most_inflation = single ? 30 : 1e6;
    /// and as G_ii cancels toward zero.
    static constexpr T least_freedom = single ? T{1} / 16 : T{1} / 1024;

    static bool in_range(double squares) { return squares > 1e-18 && squares < 1e18; }

    Matrix<T> dual() const { return multiply(factor_->transpose(), multiply(*factor_, data_.y)); }
    Matrix<T> projected() const { return multiply(*factor_, multiply(data_.x.transpose(), data_.y)); }

    RegressionData<T> data_;
    double penalty_;
    bool wide_;
    double constant_ = 1;  // If wide and centred, A's eigenvalue along the constant vector.
    std::optional<Matrix<T>> factor_;
    Vector<T> inverse_diagonal_;
};

}  // namespace nnc::detail
