#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <nnc/core/error.hpp>
#include <nnc/core/matrix.hpp>
#include <nnc/stats/distributions.hpp>
#include <numbers>
#include <string_view>

namespace nnc {

/// How `mcnemar` finds its p-value.
enum class McNemarVariant {
    chi_square,  ///< With no continuity correction, as in Lang et al.
    corrected,   ///< Chi-square with Edwards' continuity correction.
    exact,       ///< The two-sided binomial test.
    mid_p,       ///< The exact test with half the weight on the observed count.
};

/// In the order of McNemarVariant.
inline constexpr std::array<std::string_view, 4> mcnemar_names{"chi-square", "corrected", "exact", "mid-p"};

/// The outcome of `mcnemar`.
struct McNemar {
    Index only_first = 0;   ///< Rows that only the first system gets right.
    Index only_second = 0;  ///< Rows that only the second gets right.
    double statistic = 0;   ///< Chi-square, or for the binomial variants the smaller count.
    double p = 1;           ///< Two-sided.
};

/// Tests whether two systems differ in accuracy on the same independent rows. Equal counts give p = 1 in every variant.
inline McNemar mcnemar(Index only_first, Index only_second, McNemarVariant variant = McNemarVariant::chi_square) {
    require(only_first >= 0 && only_second >= 0, "McNemar's counts must not be negative");
    const auto fewer = static_cast<double>(std::min(only_first, only_second));
    const auto total = static_cast<double>(only_first + only_second);
    const bool binomial = variant == McNemarVariant::exact || variant == McNemarVariant::mid_p;
    McNemar test{only_first, only_second, binomial ? fewer : 0};
    if (only_first == only_second) return test;

    if (binomial) {
        // The tail is summed relative to its largest term, which alone could underflow.
        double log_largest = -total * std::numbers::ln2;
        double tail = 1;
        for (Index k = 1; k <= std::min(only_first, only_second); ++k) {
            const double growth = (total - static_cast<double>(k - 1)) / static_cast<double>(k);
            log_largest += std::log(growth);
            tail = 1 + tail / growth;
        }
        if (variant == McNemarVariant::mid_p) tail -= 0.5;
        test.p = std::min(1.0, 2 * tail * std::exp(log_largest));
    } else {
        const double difference = total - 2 * fewer - (variant == McNemarVariant::corrected ? 1 : 0);
        test.statistic = difference * difference / total;
        test.p = detail::normal_p(std::sqrt(test.statistic));
    }
    return test;
}

}  // namespace nnc
