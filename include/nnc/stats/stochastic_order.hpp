#pragma once

#include <algorithm>
#include <nnc/core/parallel.hpp>
#include <nnc/core/random.hpp>
#include <nnc/stats/distributions.hpp>
#include <nnc/stats/rank_sum.hpp>
#include <nnc/stats/sample.hpp>
#include <nnc/stats/ties.hpp>
#include <vector>

namespace nnc {

/// The outcome of AlmostStochasticOrder.
struct StochasticOrder {
    double violation = 0.5;  ///< 0 if the first system is ahead at every quantile, 1 if the second is.
    double bound = 0.5;      ///< The bootstrap's upper bound on it, which few runs leave too low.
    double p = 1;            ///< Of the two-sided rank-sum test, not corrected for other tests.
    bool better = false;     ///< Whether the first system is the better, at the stated confidence.
};

namespace detail {

/// Both quantile functions are steps, so the integrals are sums over the stretches on which neither changes.
inline double violation_ratio(const Sample& first_sorted, const Sample& second_sorted) {
    const std::size_t n = first_sorted.size();
    const std::size_t m = second_sorted.size();
    double ahead = 0;
    double all = 0;
    for (std::size_t i = 0, j = 0, start = 0; i < n;) {
        const std::size_t end = std::min((i + 1) * m, (j + 1) * n);  // In units of 1 / (n m).
        const double gap = second_sorted[j] - first_sorted[i];
        const double area = gap * gap * static_cast<double>(end - start);
        all += area;
        ahead += area * static_cast<double>(gap > 0);
        i += static_cast<std::size_t>(end == (i + 1) * m);
        j += static_cast<std::size_t>(end == (j + 1) * n);
        start = end;
    }
    return all == 0 ? 0.5 : ahead / all;
}

/// A resample in ascending order, made by counting how often each value is drawn.
inline void draw_sorted(const Sample& sorted, Random& random, std::vector<Index>& counts, Sample& drawn) {
    counts.assign(sorted.size(), 0);
    for (std::size_t i = 0; i < sorted.size(); ++i) ++at(counts, random.below(std::ssize(sorted)));
    drawn.clear();
    for (std::size_t i = 0; i < sorted.size(); ++i) drawn.insert(drawn.end(), as_size(counts[i]), sorted[i]);
}

}  // namespace detail

/// Almost Stochastic Order (Dror et al. 2019), for two systems' scores over several runs, higher being better.
/// With d(t) the second's quantile function less the first's, the violation is the integral of max(d, 0)^2 over that
/// of d^2, and its bound adds z bootstrap standard deviations. A bound below 0.5 alone would often call one of two
/// equal systems better, so the rank-sum test must agree. It cannot with fewer than 4 runs each, at 95%.
struct AlmostStochasticOrder {
    double confidence = 0.95;  ///< The least chance that neither of two equal systems is called better.
    Index comparisons = 1;     ///< The family size, for a Bonferroni correction of the confidence.
    Index draws = 1000;        ///< The number of resamples.
    Seed seed = 0;             ///< Of the resampling.

    /// Each system needs 2 or more scores.
    StochasticOrder test(Sample first, Sample second) const {
        detail::require_confidence(confidence);
        require(comparisons >= 1, "the number of comparisons must be positive, but is ", comparisons);
        require(draws >= 2, "the bootstrap needs at least 2 draws, but got ", draws);
        Sample pooled;
        for (Sample* scores : {&first, &second}) {
            detail::require_sample(*scores, 2, "Almost Stochastic Order");
            std::sort(scores->begin(), scores->end());
            pooled.insert(pooled.end(), scores->begin(), scores->end());
        }
        pooled = detail::with_exact_ties(pooled, pooled);
        first.assign(pooled.begin(), pooled.begin() + std::ssize(first));
        second.assign(pooled.begin() + std::ssize(first), pooled.end());

        Sample ratios(as_size(draws));
        const Index draws_per_task = 1 + 50'000 / (std::ssize(first) + std::ssize(second));
        detail::parallel_blocks(draws, draws_per_task, [&](Index start, Index count) {
            std::vector<Index> counts;
            Sample first_drawn;
            Sample second_drawn;
            for (Index draw = start; draw < start + count; ++draw) {
                Random random(seed, draw);
                detail::draw_sorted(first, random, counts, first_drawn);
                detail::draw_sorted(second, random, counts, second_drawn);
                at(ratios, draw) = detail::violation_ratio(first_drawn, second_drawn);
            }
        });
        const double violation = detail::violation_ratio(first, second);
        const double level = (1 - confidence) / static_cast<double>(comparisons);
        const double z = -detail::normal_quantile(level);
        const double bound = std::clamp(violation + z * standard_deviation(ratios), 0.0, 1.0);
        const detail::RankSum ranked = detail::rank_sum_test(midranks(pooled), std::ssize(first));
        return {violation, bound, ranked.p, bound < 0.5 && ranked.first_ahead && ranked.p < level};
    }
};

}  // namespace nnc
