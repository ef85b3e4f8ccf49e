#pragma once

#include <algorithm>
#include <cmath>
#include <concepts>
#include <limits>
#include <nnc/stats/distributions.hpp>
#include <nnc/stats/sample.hpp>
#include <vector>

namespace nnc {

/// Both figures are NaN if either sample is constant.
struct Correlation {
    double r = std::numeric_limits<double>::quiet_NaN();
    double p = std::numeric_limits<double>::quiet_NaN();  ///< Two-sided, from Student's t.
    Index pairs = 0;
};

/// Pearson's correlation. A template, so that only a caller pays to compile its sums.
template <std::same_as<double> T = double>
Correlation pearson(const std::vector<T>& x, const std::vector<T>& y) {
    detail::require_pairs(x, y, 3, "a correlation");
    const auto xs = VectorView<T>(x.data(), std::ssize(x)).array();
    const auto ys = VectorView<T>(y.data(), std::ssize(y)).array();
    // Scaled by the range, so that no square overflows or vanishes.
    const double x_range = detail::real_difference(xs.maxCoeff(), xs.minCoeff());
    const double y_range = detail::real_difference(ys.maxCoeff(), ys.minCoeff());
    if (x_range == 0 || y_range == 0) return {.pairs = std::ssize(x)};
    const auto dx = (xs - xs.mean()) * (1 / x_range);
    const auto dy = (ys - ys.mean()) * (1 / y_range);
    const double r = std::clamp((dx * dy).sum() / std::sqrt(dx.square().sum() * dy.square().sum()), -1.0, 1.0);
    const auto freedom = static_cast<double>(x.size() - 2);
    return {r, std::abs(r) == 1 ? 0 : detail::student_p(r * std::sqrt(freedom / ((1 - r) * (1 + r))), freedom),
            std::ssize(x)};
}

/// Pearson's correlation of the midranks.
template <std::same_as<double> T = double>
Correlation spearman(const std::vector<T>& x, const std::vector<T>& y) {
    return pearson<T>(midranks(x), midranks(y));
}

}  // namespace nnc
