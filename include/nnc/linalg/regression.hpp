#pragma once

#include <concepts>
#include <nnc/core/error.hpp>
#include <nnc/core/matrix.hpp>
#include <nnc/core/product.hpp>
#include <nnc/detail/vector_product.hpp>
#include <nnc/linalg/centred.hpp>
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

/// A view of a regression's checked data in the precision of the work, centred if it has an intercept.
template <Real T, Real Work = double>
struct RegressionData {
    bool centred;
    Vector<double> x_mean, y_mean;
    Centred<T, Work> x, y;
    double y_squares;

    RegressionData(const Matrix<T>& inputs, const Matrix<T>& outputs, bool intercept)
        : centred(intercept),
          x_mean(centre(inputs)),
          y_mean(centre(outputs)),
          x{inputs, x_mean.template cast<Work>()},
          y{outputs, y_mean.template cast<Work>()},
          y_squares(column_squares(outputs, y_mean).sum()) {
        require(inputs.rows() == outputs.rows(), "a regression needs a row of outputs for each row of inputs, but has ",
                outputs.rows(), " for ", inputs.rows());
        // PLS takes fourth powers. NaN fails this test too. Single precision is only ever a first attempt.
        require(std::is_same_v<Work, float> || precise_dot(inputs, inputs) + y_squares < 1e80,
                "a regression needs finite numbers, of less than about 1e38");
    }

    Index rows() const { return x.x.rows(); }

    /// The map whose weights are left' right.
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
    Vector<double> centre(const Matrix<T>& rows) const {
        require(rows.size() > 0, "a regression needs at least one row and one column");
        return centred ? column_means(rows) : Vector<double>::Zero(rows.cols());
    }
};

inline void require_others(Index rows) { require(rows > 1, "leave-one-out needs at least 2 rows, but has ", rows); }

}  // namespace detail
}  // namespace nnc
