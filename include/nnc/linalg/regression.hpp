#pragma once

#include <concepts>
#include <nnc/core/error.hpp>
#include <nnc/core/matrix.hpp>
#include <nnc/core/product.hpp>
#include <nnc/detail/vector_product.hpp>
#include <nnc/linalg/linear_map.hpp>
#include <nnc/linalg/scaling.hpp>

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

/// A regression's checked data in double precision, centred if it has an intercept.
template <Real T>
struct RegressionData {
    bool centred;
    Vector<double> x_mean, y_mean;
    Matrix<double> x, y;

    RegressionData(const Matrix<T>& inputs, const Matrix<T>& outputs, bool intercept)
        : centred(intercept),
          x_mean(centre(inputs)),
          y_mean(centre(outputs)),
          x(less(inputs, x_mean)),
          y(less(outputs, y_mean)) {
        require(inputs.rows() == outputs.rows(), "a regression needs a row of outputs for each row of inputs, but has ",
                outputs.rows(), " for ", inputs.rows());
        // PLS takes fourth powers. NaN fails this test too.
        require(precise_dot(inputs, inputs) + precise_dot(outputs, outputs) < 1e80,
                "a regression needs finite numbers, of less than about 1e38");
    }

    Index rows() const { return x.rows(); }
    bool wide() const { return x.rows() < x.cols(); }

    /// The map whose weights are left' right.
    LinearMap<T> map(const Matrix<double>& left, const Matrix<double>& right, double penalty = 0) const {
        LinearMap<T> result{.rank = left.rows(), .penalty = penalty};
        if (left.size() + right.size() < left.cols() * right.cols()) {
            result.factors.emplace_back(left.transpose().template cast<T>());
            result.factors.emplace_back(right.template cast<T>());
        } else {
            result.factors.emplace_back(multiply(left.transpose(), right).template cast<T>());
        }
        Vector<double> offset = y_mean;
        if (centred) offset -= multiply(multiply(left, x_mean.transpose()).transpose(), right);
        result.offset = offset.cast<T>();
        return result;
    }

private:
    Vector<double> centre(const Matrix<T>& rows) const {
        require(rows.size() > 0, "a regression needs at least one row and one column");
        return centred ? column_means(rows) : Vector<double>::Zero(rows.cols());
    }

    static Matrix<double> less(const Matrix<T>& rows, const Vector<double>& mean) {
        auto rest = fresh_matrix<double>(rows.rows(), rows.cols());
        each_row(rest, [&](Index i) { rest.row(i) = view_row(rows, i).template cast<double>() - mean; });
        return rest;
    }
};

inline void require_others(Index rows) { require(rows > 1, "leave-one-out needs at least 2 rows, but has ", rows); }

}  // namespace detail
}  // namespace nnc
