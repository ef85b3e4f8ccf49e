#pragma once

#include <algorithm>
#include <cmath>
#include <functional>
#include <nnc/stats/distributions.hpp>
#include <nnc/stats/sample.hpp>
#include <numeric>
#include <span>
#include <vector>

namespace nnc {

struct Wilcoxon {
    Index pairs = 0;         ///< Those that differ.
    double first_above = 0;  ///< The sum of the ranks of the pairs in which the first value is the greater.
    double second_above = 0;
    double statistic = 0;  ///< The smaller sum.
    double p = 1;          ///< Two-sided.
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

}  // namespace detail

/// The signed-rank test of paired values. Equal pairs are dropped. The p-value is exact for up to 50 pairs, with or
/// without ties; beyond that it is the normal approximation, corrected for ties and not for continuity.
inline Wilcoxon wilcoxon(const Sample& first, const Sample& second) {
    detail::require_pairs(first, second, 1, "the Wilcoxon test");
    Sample gaps(first.size());
    std::transform(first.begin(), first.end(), second.begin(), gaps.begin(), std::minus{});
    std::erase(gaps, 0.0);
    if (gaps.empty()) return {};
    detail::require_sample(gaps, 1, "the Wilcoxon test");

    Wilcoxon test{.pairs = std::ssize(gaps)};
    const bool exact = test.pairs <= 50;
    Sample sizes;
    for (const double gap : gaps) sizes.push_back(std::abs(gap));
    const Sample ranks = midranks(sizes);
    double squares = 0;
    for (std::size_t i = 0; i < gaps.size(); ++i) {
        (gaps[i] > 0 ? test.first_above : test.second_above) += ranks[i];
        squares += ranks[i] * ranks[i];
    }
    test.statistic = std::min(test.first_above, test.second_above);
    test.p = exact ? std::min(1.0, 2 * detail::signed_rank_tail(ranks, test.statistic))
                   : detail::normal_p((test.first_above - test.second_above) / std::sqrt(squares));
    return test;
}

}  // namespace nnc
