#pragma once

#include <algorithm>
#include <cmath>
#include <nnc/core/error.hpp>
#include <nnc/core/matrix.hpp>
#include <nnc/core/parallel.hpp>
#include <nnc/core/product.hpp>
#include <nnc/detail/symmetric_eigen.hpp>
#include <nnc/linalg/pls_components.hpp>
#include <nnc/linalg/regression.hpp>
#include <nnc/linalg/row_space.hpp>
#include <optional>

namespace nnc {

/// Partial least squares, centred and unscaled, as R's `pls` and scikit-learn's `PLSRegression(scale=False)`.
/// It stops early when x or y is used up; the map's `rank` is the number of components.
///
///     const auto map = nnc::Pls{.components = 50}.fit(x, y);
struct Pls {
    Index components = 50;

    template <Real T>
    LinearMap<T> fit(const Matrix<T>& x, const Matrix<T>& y) const {
        const detail::RegressionData<T> data(x, y, true);
        const auto axes = row_axes(data.x);
        const auto problem = cross_products(along(axes, data.x), data.y);
        const Matrix<double> rotations = detail::PlsComponents<T>(problem, most(problem, x.rows())).solve();
        return data.map(axes ? multiply(rotations, *axes) : rotations, multiply(rotations, problem.xy));
    }

    /// By taking each row out of the means and the cross-products.
    template <Real T>
    Matrix<T> leave_one_out(const Matrix<T>& x, const Matrix<T>& y) const {
        detail::require_others(x.rows());
        const detail::RegressionData<T> data(x, y, true);
        const Matrix<double>& outputs = data.y;
        Matrix<double> inputs = along(row_axes(data.x), data.x);
        if (inputs.cols() > 0) {
            const auto eigen = detail::symmetric_eigen(gram(multiply(outputs.transpose(), inputs)));
            inputs = multiply(inputs, eigen.vectors.transpose());
        }
        auto problem = cross_products(inputs, outputs);
        problem.xy_gram = Vector<double>(problem.xy_gram.diagonal().transpose());

        // A row lies this many times further from the mean of the others than from the mean of all.
        const double far = static_cast<double>(x.rows()) / static_cast<double>(x.rows() - 1);
        Matrix<T> predicted(y.rows(), y.cols());
        detail::parallel_blocks(x.rows(), 16, [&](Index first, Index count) {
            detail::PlsComponents<T> solver(problem, most(problem, x.rows() - 1));
            for (Index i = first; i < first + count; ++i) {
                const Vector<double> input = inputs.row(i), output = outputs.row(i);
                solver.leave_out(std::sqrt(far) * input, std::sqrt(far) * output);
                const Matrix<double> rotations = solver.solve();
                const Vector<double> scores = far * input * rotations.transpose();
                const Vector<double> combined = scores * rotations;
                const Vector<double> fitted = combined * problem.xy;
                predicted.row(i) =
                    (data.y_mean + fitted - (far - 1 + far * combined.dot(input)) * output).template cast<T>();
            }
        });
        return predicted;
    }

    void settings(auto& setting) { setting("components", components); }

private:
    Index most(const detail::PlsProblem& problem, Index rows) const {
        require(components > 0, "PLS needs at least 1 component, but was given ", components);
        return std::min({components, problem.xx.rows(), rows - 1});
    }

    /// Few rows are solved in the space that they span, since PLS does not depend on the axes.
    template <Real T>
    static std::optional<Matrix<T>> row_axes(const Matrix<T>& x) {
        if (2 * x.rows() > x.cols()) return std::nullopt;
        return detail::RowSpace<T>(x).axes;
    }

    template <Real T>
    static Matrix<T> along(const std::optional<Matrix<T>>& axes, const Matrix<T>& x) {
        return axes ? multiply(x, axes->transpose()) : x;
    }

    template <Real T>
    static detail::PlsProblem cross_products(const Matrix<T>& x, const Matrix<T>& y) {
        const Matrix<T> xy = multiply(x.transpose(), y);
        return {.xx = gram(x), .xy = xy, .xy_gram = gram(xy.transpose())};
    }
};

}  // namespace nnc
