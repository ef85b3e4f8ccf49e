#pragma once

#include <concepts>
#include <nnc/core/error.hpp>
#include <nnc/core/matrix.hpp>
#include <nnc/core/memory.hpp>
#include <nnc/core/parallel.hpp>
#include <nnc/core/product.hpp>
#include <nnc/core/vector_product.hpp>
#include <nnc/linalg/linear_map.hpp>
#include <nnc/linalg/scaling.hpp>
#include <type_traits>

namespace nnc {

/// Fits a map from the rows of x to the rows of y. LeastSquares, Ridge and Pls also have `leave_one_out(x, y)`: each
/// row of y as predicted by a fit on all the others.
template <class R, class T>
concept Regression = requires(const R& regression, const Matrix<T>& rows) {
    { regression.fit(rows, rows) } -> std::convertible_to<LinearMap<T>>;
};

namespace detail {

template <class R, class T>
concept LeavesOneOut = requires(const R& regression, const Matrix<T>& rows) {
    regression.leave_one_out(rows, rows);
};

/// The checked data of a regression in the precision of the work, centred if it has an intercept. Data that need
/// neither change are not copied, and must outlive this.
template <Real Work = double>
class RegressionData {
    Matrix<Work> x_copy_, y_copy_;

public:
    bool centred;
    Vector<double> x_mean, y_mean;
    const Matrix<Work>&x, &y;
    double y_squares;

    template <Real T>
    RegressionData(const Matrix<T>& inputs, const Matrix<T>& outputs, bool intercept)
        : centred(intercept),
          x(load(inputs, x_copy_, x_mean)),
          y(load(outputs, y_copy_, y_mean)),
          y_squares(precise_dot(y, y)) {
        require(x.rows() == y.rows(), "a regression needs a row of outputs for each row of inputs, but has ", y.rows(),
                " for ", x.rows());
        // PLS takes fourth powers. NaN fails this test too. Single precision is only ever a first attempt.
        require(std::is_same_v<Work, float> || precise_dot(x, x) + y_squares < 1e80,
                "a regression needs finite numbers, of less than about 1e38");
    }
    RegressionData(const RegressionData&) = delete;
    RegressionData& operator=(const RegressionData&) = delete;

    /// The map whose weights are left' right.
    template <Real T>
    LinearMap<T> map(const Matrix<Work>& left, const Matrix<Work>& right) const {
        LinearMap<T> result{.rank = left.rows()};
        if (left.size() + right.size() < left.cols() * right.cols()) {
            result.factors.emplace_back(left.transpose().template cast<T>());
            result.factors.emplace_back(right.template cast<T>());
        } else {
            result.factors.emplace_back(multiply(left.transpose(), right).template cast<T>());
        }
        Vector<double> offset = y_mean;
        for (Index k = 0; centred && k < left.rows(); ++k) {
            offset -=
                view_row(left, k).template cast<double>().dot(x_mean) * view_row(right, k).template cast<double>();
        }
        result.offset = offset.cast<T>();
        return result;
    }

private:
    template <Real T>
    const Matrix<Work>& load(const Matrix<T>& from, Matrix<Work>& copy, Vector<double>& mean) const {
        require(from.size() > 0, "a regression needs at least one row and one column");
        mean = centred ? column_means(from) : Vector<double>::Zero(from.cols());
        if constexpr (std::is_same_v<T, Work>) {
            if (!centred) return from;
        }
        copy = fresh_matrix<Work>(from.rows(), from.cols());
        each_row(copy, [&](Index i) {
            copy.row(i) = (view_row(from, i).template cast<double>() - mean).template cast<Work>();
        });
        return copy;
    }
};

inline void require_others(Index rows) { require(rows > 1, "leave-one-out needs at least 2 rows, but has ", rows); }

}  // namespace detail
}  // namespace nnc
