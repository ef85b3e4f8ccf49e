#pragma once

#include <algorithm>
#include <cmath>
#include <nnc/core/matrix.hpp>
#include <numeric>
#include <vector>

// Numbers that are equal but for rounding, as 0.81 - 0.82 and 0.53 - 0.54 are, must tie in a test of ranks.
namespace nnc::detail {

/// Whether a gap is only the rounding of a few hundred operations on numbers of this magnitude.
inline bool is_rounding(double gap, double magnitude) { return std::abs(gap) <= 1e-13 * std::abs(magnitude); }

/// a - b, or 0 if they are equal but for rounding.
inline double real_difference(double a, double b) { return is_rounding(a - b, a) ? 0 : a - b; }

/// Makes values equal that are so but for rounding. Each was computed from numbers of the given magnitude.
inline std::vector<double> with_exact_ties(std::vector<double> values, const std::vector<double>& magnitudes) {
    std::vector<std::size_t> order(values.size());
    std::iota(order.begin(), order.end(), std::size_t{0});
    std::stable_sort(order.begin(), order.end(), [&](std::size_t a, std::size_t b) { return values[a] < values[b]; });
    for (std::size_t i = 1; i < order.size(); ++i) {
        const std::size_t lower = order[i - 1], upper = order[i];
        const double magnitude = std::max(std::abs(magnitudes[lower]), std::abs(magnitudes[upper]));
        if (is_rounding(values[upper] - values[lower], magnitude)) values[upper] = values[lower];
    }
    return values;
}

}  // namespace nnc::detail
