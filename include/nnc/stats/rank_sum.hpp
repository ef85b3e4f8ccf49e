#pragma once

#include <algorithm>
#include <cmath>
#include <nnc/stats/distributions.hpp>
#include <nnc/stats/sample.hpp>
#include <numeric>
#include <vector>

// The rank-sum test of Wilcoxon, Mann and Whitney, for two independent samples.
namespace nnc::detail {

struct RankSum {
    bool first_ahead = false;
    double p = 1;  ///< Twice the smaller tail.
};

/// The chance that `count` of the ranks, drawn at random, add up to `most` or less. Midranks are whole when doubled.
inline double rank_sum_tail(const Sample& ranks, Index count, double most) {
    // ways[k][sum] counts the subsets of k ranks with that doubled sum.
    std::vector<Sample> ways(as_size(count + 1), Sample(static_cast<std::size_t>(2 * most) + 1));
    ways[0][0] = 1;
    for (const double rank : ranks) {
        const auto step = static_cast<std::size_t>(2 * rank);
        for (std::size_t k = as_size(count); k > 0; --k) {
            for (std::size_t sum = step; sum < ways[k].size(); ++sum) ways[k][sum] += ways[k - 1][sum - step];
        }
    }
    double tail = std::accumulate(ways.back().begin(), ways.back().end(), 0.0);
    for (Index k = 0; k < count; ++k) tail *= static_cast<double>(k + 1) / static_cast<double>(std::ssize(ranks) - k);
    return tail;
}

/// `ranks` are the midranks of both samples together, with the first's `first_size` in front. The p-value is exact,
/// ties included, for up to 70 values each or as much work, and beyond that normal.
inline RankSum rank_sum_test(Sample ranks, Index first_size) {
    const auto all = static_cast<double>(ranks.size());
    const auto first = static_cast<double>(first_size);
    const double centre = (all + 1) / 2;
    const double excess = std::accumulate(ranks.begin(), ranks.begin() + first_size, 0.0) - first * centre;
    if (excess == 0) return {};
    const double fewer = std::min(first, all - first);
    if (fewer * all > 10'000) {
        const double error = standard_deviation(ranks) * std::sqrt(first * (all - first) / all);
        return {excess > 0, normal_p(excess / error)};
    }
    // The smaller sample is the less work. If it is ahead, its upper tail is the lower tail of the ranks reversed.
    if ((fewer == first) == (excess > 0)) {
        for (double& rank : ranks) rank = all + 1 - rank;
    }
    const double tail = rank_sum_tail(ranks, static_cast<Index>(fewer), fewer * centre - std::abs(excess));
    return {excess > 0, std::min(1.0, 2 * tail)};
}

}  // namespace nnc::detail
