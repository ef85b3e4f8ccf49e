#pragma once

#include <limits>
#include <nnc/core/matrix.hpp>
#include <nnc/core/parallel.hpp>
#include <nnc/core/product.hpp>
#include <nnc/detail/cholesky.hpp>
#include <nnc/detail/memory.hpp>
#include <nnc/linalg/regression.hpp>
#include <optional>
#include <type_traits>
#include <utility>

namespace nnc::detail {

/// Ridge at one penalty needs no eigenvalues, only the Cholesky factor of A: the smaller Gram matrix plus the penalty.
/// It gives nothing where working in that precision would cost more than a few digits.
template <Real T, Real Work>
class RidgeSystem {
public:
    RidgeSystem(const Matrix<T>& x, const Matrix<T>& y, bool intercept, double penalty)
        : data_(x, y, intercept), penalty_(penalty) {
        Matrix<Work> system = data_.x.gram();
        system.diagonal().array() += static_cast<Work>(penalty);
        if (data_.x.wide && intercept) {
            // Centring leaves A nearly singular along the constant vector, which no answer depends on.
            const Work lift = system.diagonal().mean() / static_cast<Work>(x.rows());
            system.array() += lift;
            constant_ = penalty + static_cast<double>(lift) * static_cast<double>(x.rows());
        }
        const Vector<Work> diagonal = system.diagonal();
        if (!in_range(diagonal.minCoeff()) || !in_range(diagonal.maxCoeff()) || !in_range(data_.y_squares)) return;
        factor_ = inverse_cholesky(std::move(system));
        if (!factor_) return;
        inverse_diagonal_.setZero(diagonal.size());
        for (Index k = 0; k < diagonal.size(); ++k) inverse_diagonal_ += view_row(*factor_, k).cwiseAbs2();
        inflation_ = diagonal.cwiseProduct(inverse_diagonal_).template maxCoeff<Eigen::PropagateNaN>();
        if (!(inflation_ <= most_inflation)) factor_.reset();
    }

    /// False if a small sample of many rows already shows that this precision will give nothing.
    static bool is_worth_trying(const Matrix<T>& x, bool intercept, double penalty) {
        const Index stride = x.rows() / (2 * x.cols() + 1);
        if (stride < 16 || x.cols() == 0) return true;
        Matrix<T> sample(x.rows() / stride, x.cols());
        for (Index i = 0; i < sample.rows(); ++i) sample.row(i) = view_row(x, i * stride);
        // Sampling alone about doubles the inflation.
        return RidgeSystem(sample, sample, intercept, penalty / static_cast<double>(stride)).inflation_ <=
               4 * most_inflation;
    }

    std::optional<LinearMap<T>> map() const {
        if (!factor_) return std::nullopt;
        auto map = data_.x.wide ? data_.map(data_.x.whole(), dual()) : data_.map(*factor_, projected());
        map.rank -= data_.x.wide && data_.centred ? 1 : 0;
        map.penalty = penalty_;
        return map;
    }

    /// The residuals are G y for some G, and a fit without row i misses it by (G y)_i / G_ii.
    std::optional<Matrix<T>> leave_one_out() const {
        if (!factor_) return std::nullopt;
        const Index rows = data_.rows();
        const auto mean_share = static_cast<Work>(data_.centred ? 1 / (static_cast<double>(rows) * constant_) : 0);
        Matrix<Work> errors = data_.x.wide ? dual() : data_.y.whole();
        Vector<Work> whole = data_.x.wide ? inverse_diagonal_ : Vector<Work>::Ones(rows),
                     diagonal = whole.array() - mean_share;
        if (!data_.x.wide) {
            const Matrix<Work> along = projected();
            data_.x.share_slices([&](Index, Index first, const auto& slice) {
                const Matrix<Work> scores = multiply(slice.transpose(), factor_->transpose());
                multiply_add(errors.middleRows(first, scores.rows()), scores, along, -1);
                for (Index i = 0; i < scores.rows(); ++i) diagonal[first + i] -= view_row(scores, i).squaredNorm();
            });
        }
        if (!(diagonal.array() >= least_freedom * whole.array()).all()) return std::nullopt;
        auto predicted = fresh_matrix<T>(rows, errors.cols());
        each_row(predicted, [&](Index i) {
            predicted.row(i) = view_row(data_.y.x, i) - (view_row(errors, i) / diagonal[i]).template cast<T>();
        });
        return predicted;
    }

private:
    static constexpr bool single = std::is_same_v<Work, float>;
    /// Rounding grows with A_ii (1/A)_ii, which statisticians call variance inflation,
    static constexpr Work most_inflation = single ? 30 : 1e6;
    /// and as G_ii cancels toward zero.
    static constexpr Work least_freedom = single ? Work{1} / 16 : Work{1} / 1024;

    static bool in_range(double squares) { return squares > 1e-18 && squares < 1e18; }

    Matrix<Work> dual() const { return multiply(factor_->transpose(), multiply(*factor_, data_.y.whole())); }
    Matrix<Work> projected() const { return multiply(*factor_, data_.x.against(data_.y)); }

    RegressionData<T, Work> data_;
    double penalty_;
    double constant_ = 1;  // If wide and centred, A's eigenvalue along the constant vector.
    std::optional<Matrix<Work>> factor_;
    Vector<Work> inverse_diagonal_;
    Work inflation_ = std::numeric_limits<Work>::infinity();
};

}  // namespace nnc::detail
