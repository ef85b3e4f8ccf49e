#pragma once

#include <concepts>
#include <nnc/core/error.hpp>
#include <nnc/core/matrix.hpp>
#include <nnc/core/product.hpp>
#include <nnc/linalg/linear_map.hpp>
#include <utility>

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

/// The checked data of a regression, centred if it has an intercept. In double, since cross-products square the
/// condition number.
struct RegressionData {
    Matrix<double> x, y;
    Vector<double> x_mean, y_mean;
    bool centred;

    template <Real T>
    RegressionData(const Matrix<T>& inputs, const Matrix<T>& outputs, bool intercept) : centred(intercept) {
        require(inputs.rows() == outputs.rows(), "a regression needs a row of outputs for each row of inputs, but has ",
                outputs.rows(), " for ", inputs.rows());
        require(inputs.size() > 0 && outputs.size() > 0, "a regression needs at least one row and one column");
        load(inputs, x, x_mean);
        load(outputs, y, y_mean);
    }

    /// The map whose weights are left' right.
    template <Real T>
    LinearMap<T> map(const Matrix<double>& left, const Matrix<double>& right) const {
        LinearMap<T> result{.rank = left.rows()};
        if (left.size() + right.size() < left.cols() * right.cols()) {
            result.factors.emplace_back(left.transpose().cast<T>());
            result.factors.emplace_back(right.cast<T>());
        } else {
            result.factors.emplace_back(multiply(left.transpose(), right).template cast<T>());
        }
        Vector<double> offset = y_mean;
        for (Index k = 0; centred && k < left.rows(); ++k) offset -= left.row(k).dot(x_mean) * right.row(k);
        result.offset = offset.cast<T>();
        return result;
    }

private:
    template <Real T>
    void load(const Matrix<T>& from, Matrix<double>& to, Vector<double>& mean) const {
        to.resize(from.rows(), from.cols());
        each_row(to, [&](Index i) {
            to.row(i) = from.row(i).template cast<double>();
            // PLS takes fourth powers. NaN fails this test too.
            require(to.row(i).squaredNorm() < 1e76, "a regression needs finite numbers, of less than about 1e38");
        });
        mean.setZero(to.cols());
        if (!centred) return;
        // Measured from the first row, a constant column becomes exactly zero.
        for (Index i = 1; i < to.rows(); ++i) mean += to.row(i) - to.row(0);
        mean = to.row(0) + mean / static_cast<double>(to.rows());
        each_row(to, [&](Index i) { to.row(i) -= mean; });
    }
};

inline void require_others(Index rows) { require(rows > 1, "leave-one-out needs at least 2 rows, but has ", rows); }

}  // namespace detail
}  // namespace nnc
