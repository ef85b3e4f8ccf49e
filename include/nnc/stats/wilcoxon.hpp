#pragma once

#include <algorithm>
#include <cmath>
#include <nnc/stats/distributions.hpp>
#include <nnc/stats/sample.hpp>
#include <nnc/stats/ties.hpp>
#include <numeric>
#include <vector>

namespace nnc {

/// The outcome of `wilcoxon`.
struct Wilcoxon {
    Index pairs = 0;          ///< Those that differ.
    double first_above = 0;   ///< The sum of the ranks of the pairs in which the first value is the greater.
    double second_above = 0;  ///< The sum of the other ranks.
    double statistic = 0;     ///< The smaller sum.
    double p = 1;             ///< Two-sided.
};

namespace detail {

/// The chance that the ranks that a fair coin picks add up to `most` or less. Midranks are whole when doubled.
inline double signed_rank_tail(const Sample& ranks, double most) {
    std::vector<double> ways(static_cast<std::size_t>(2 * most) + 1);
    ways.front() = 1;
    for (const double rank : ranks) {
        const auto step = static_cast<std::size_t>(2 * rank);
        for (std::size_t sum = ways.size() - 1; sum >= step; --sum) ways[sum] += ways[sum - step];
    }
    return std::ldexp(std::accumulate(ways.begin(), ways.end(), 0.0), -static_cast<int>(ranks.size()));
}

/// Two-sided, for the smaller of the two sums of ranks.
inline double signed_rank_p(const Sample& ranks, double smaller) {
    if (ranks.size() <= 50) return std::min(1.0, 2 * signed_rank_tail(ranks, smaller));
    const double total = std::accumulate(ranks.begin(), ranks.end(), 0.0);
    return normal_p((total - 2 * smaller) /
                    std::sqrt(std::inner_product(ranks.begin(), ranks.end(), ranks.begin(), 0.0)));
}

}  // namespace detail

/// The signed-rank test of independent pairs of values. Equal pairs are dropped, and what is equal but for rounding
/// counts as equal. The p-value is exact for up to 50 pairs, with or without ties; beyond that it is the normal
/// approximation, corrected for ties and not for continuity.
inline Wilcoxon wilcoxon(const Sample& first, const Sample& second) {
    detail::require_pairs(first, second, 1, "the Wilcoxon test");
    Sample sizes, magnitudes;
    std::vector<bool> first_is_above;
    for (std::size_t i = 0; i < first.size(); ++i) {
        const double gap = detail::real_difference(first[i], second[i]);
        if (gap == 0) continue;
        sizes.push_back(std::abs(gap));
        magnitudes.push_back(std::max(std::abs(first[i]), std::abs(second[i])));
        first_is_above.push_back(gap > 0);
    }
    const Sample ranks = midranks(detail::with_exact_ties(sizes, magnitudes));
    Wilcoxon test{.pairs = std::ssize(ranks)};
    for (std::size_t i = 0; i < ranks.size(); ++i)
        (first_is_above[i] ? test.first_above : test.second_above) += ranks[i];
    test.statistic = std::min(test.first_above, test.second_above);
    test.p = detail::signed_rank_p(ranks, test.statistic);
    return test;
}

}  // namespace nnc
