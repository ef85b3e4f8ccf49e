#pragma once

#include <cmath>
#include <nnc/core/error.hpp>
#include <nnc/core/matrix.hpp>
#include <nnc/core/parallel.hpp>
#include <nnc/linalg/regression.hpp>
#include <nnc/linalg/ridge_path.hpp>
#include <nnc/linalg/ridge_system.hpp>
#include <optional>

namespace nnc {
namespace detail {

inline void require_penalty(const std::optional<double>& penalty) {
    const double value = penalty.value_or(0);
    require(std::isfinite(value) && value >= 0, "a ridge penalty must be finite and not negative, but is ", value);
}

}  // namespace detail

/// Minimises |y - x W - offset|^2 + penalty |W|^2.
///
///     const auto map = nnc::Ridge{}.fit(x, y);  // map.penalty is the one it chose
struct Ridge {
    std::optional<double> penalty{};  ///< By default, chosen by generalised cross-validation.
    bool intercept = false;

    template <Real T>
    LinearMap<T> fit(const Matrix<T>& x, const Matrix<T>& y) const {
        detail::require_penalty(penalty);
        const detail::RegressionData<T> data(x, y, intercept);
        if (const auto factor = detail::ridge_factor(data, penalty)) {
            return data.map(*factor, multiply(*factor, multiply(data.x.transpose(), data.y)), penalty.value_or(0));
        }
        const detail::RidgePath<T> path(data);
        return path.map(data, penalty ? *penalty : path.penalty_by_gcv());
    }

    /// In closed form. A row has no say in its own penalty either.
    template <Real T>
    Matrix<T> leave_one_out(const Matrix<T>& x, const Matrix<T>& y) const {
        detail::require_penalty(penalty);
        detail::require_others(x.rows());
        const detail::RegressionData<T> data(x, y, intercept);
        if (const auto factor = detail::ridge_factor(data, penalty)) {
            if (const auto errors = detail::held_out_errors(data, *factor)) return y - errors->template cast<T>();
        }
        const detail::RidgeResiduals<T> residuals(data);
        Matrix<T> predicted = y;
        detail::parallel_blocks(x.rows(), 128, [&](Index first, Index count) {
            const Matrix<double> errors = penalty ? residuals.held_out_errors(*penalty, first, count)
                                                  : residuals.held_out_errors_by_gcv(first, count);
            predicted.middleRows(first, count) -= errors.cast<T>();
        });
        return predicted;
    }

    void settings(auto& setting) {
        setting("penalty", penalty);
        setting("intercept", intercept);
    }
};

/// Minimises |y - x W - offset|^2, and among equally good fits takes the W of least norm.
struct LeastSquares {
    bool intercept = false;

    template <Real T>
    LinearMap<T> fit(const Matrix<T>& x, const Matrix<T>& y) const {
        return Ridge{0.0, intercept}.fit(x, y);
    }

    template <Real T>
    Matrix<T> leave_one_out(const Matrix<T>& x, const Matrix<T>& y) const {
        return Ridge{0.0, intercept}.leave_one_out(x, y);
    }

    void settings(auto& setting) { setting("intercept", intercept); }
};

}  // namespace nnc
