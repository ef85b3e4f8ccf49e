#pragma once

#include <algorithm>
#include <cmath>
#include <limits>
#include <nnc/stats/distributions.hpp>
#include <nnc/stats/sample.hpp>

namespace nnc {

/// Both figures are NaN if either sample is constant.
struct Correlation {
    double r = std::numeric_limits<double>::quiet_NaN();
    double p = std::numeric_limits<double>::quiet_NaN();  ///< Two-sided, from Student's t.
    Index pairs = 0;
};

inline Correlation pearson(const Sample& x, const Sample& y) {
    detail::require_pairs(x, y, 3, "a correlation");
    // Scaled by the range, so that no square overflows or vanishes.
    const auto range = [](const Sample& s) { return detail::as_array(s).maxCoeff() - detail::as_array(s).minCoeff(); };
    const double x_range = range(x);
    const double y_range = range(y);
    if (x_range == 0 || y_range == 0) return {.pairs = std::ssize(x)};
    const auto dx = (detail::as_array(x) - detail::as_array(x).mean()) * (1 / x_range);
    const auto dy = (detail::as_array(y) - detail::as_array(y).mean()) * (1 / y_range);
    const double r = std::clamp((dx * dy).sum() / std::sqrt(dx.square().sum() * dy.square().sum()), -1.0, 1.0);
    const auto freedom = static_cast<double>(x.size() - 2);
    return {r, std::abs(r) == 1 ? 0 : student_p(r * std::sqrt(freedom / ((1 - r) * (1 + r))), freedom), std::ssize(x)};
}

/// Pearson's correlation of the midranks.
inline Correlation spearman(const Sample& x, const Sample& y) { return pearson(midranks(x), midranks(y)); }

}  // namespace nnc
