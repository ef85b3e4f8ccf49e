#pragma once

#include <algorithm>
#include <cmath>
#include <nnc/core/error.hpp>
#include <nnc/core/matrix.hpp>
#include <nnc/stats/ties.hpp>
#include <numeric>
#include <string_view>
#include <vector>

namespace nnc {

/// Measurements, such as the scores of several runs.
using Sample = std::vector<double>;

/// Any range of numbers, such as ranks or counts.
template <class Numbers>
Sample as_sample(const Numbers& numbers) {
    return Sample(std::begin(numbers), std::end(numbers));
}

namespace detail {

inline void require_sample(const Sample& sample, Index least, std::string_view user) {
    require(std::ssize(sample) >= least, user, " needs at least ", least, least == 1 ? " value" : " values",
            ", but got ", sample.size());
    require(all_finite(VectorView<double>(sample.data(), std::ssize(sample))), user,
            " needs finite values, but got NaN or infinity");
}

inline void require_pairs(const Sample& x, const Sample& y, Index least, std::string_view user) {
    require(x.size() == y.size(), user, " needs paired values, but got ", x.size(), " and ", y.size());
    require_sample(x, least, user);
    require_sample(y, least, user);
}

inline void require_confidence(double confidence) {
    require(confidence > 0 && confidence < 1, "the confidence must be between 0 and 1, but is ", confidence);
}

}  // namespace detail

/// The arithmetic mean.
inline double mean(const Sample& sample) {
    detail::require_sample(sample, 1, "a mean");
    return std::reduce(sample.begin(), sample.end()) / static_cast<double>(sample.size());
}

/// With n - 1 in the denominator.
inline double standard_deviation(const Sample& sample) {
    detail::require_sample(sample, 2, "a standard deviation");
    const double centre = mean(sample);
    double squares = 0;
    for (const double value : sample) squares += (value - centre) * (value - centre);
    return std::sqrt(squares / static_cast<double>(sample.size() - 1));
}

/// The value below which each share of the sample lies, interpolated linearly, as NumPy and R do by default.
inline Sample quantiles(Sample sample, Sample shares) {
    detail::require_sample(sample, 1, "a quantile");
    std::sort(sample.begin(), sample.end());
    const std::size_t last = sample.size() - 1;
    for (double& share : shares) {
        require(share >= 0 && share <= 1, "a quantile's share must be from 0 to 1, but is ", share);
        const double position = share * static_cast<double>(last);
        const auto below = static_cast<std::size_t>(position);
        share = std::lerp(sample[below], sample[std::min(below + 1, last)], position - std::floor(position));
    }
    return shares;
}

/// `quantiles` for one share.
inline double quantile(Sample sample, double share) { return quantiles(std::move(sample), {share}).front(); }

/// Each value's rank, from 1. Values that are equal, or equal but for rounding, share the mean of their ranks.
inline Sample midranks(const Sample& sample) {
    detail::require_sample(sample, 0, "ranking");
    const Sample tied = detail::with_exact_ties(sample, sample);
    Sample sorted = tied, ranks;
    std::sort(sorted.begin(), sorted.end());
    for (const double value : tied) {
        const auto [first, end] = std::equal_range(sorted.begin(), sorted.end(), value);
        ranks.push_back(static_cast<double>(first - sorted.begin()) + static_cast<double>(end - first + 1) / 2);
    }
    return ranks;
}

}  // namespace nnc
