#pragma once

#include <algorithm>
#include <cmath>
#include <functional>
#include <nnc/core/error.hpp>
#include <nnc/core/matrix.hpp>
#include <nnc/stats/sort.hpp>
#include <numeric>
#include <span>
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
    double* const last = &sample.back();
    double* unsorted = sample.data();  // Nothing before it is greater than anything from it on.
    for (double& share : shares) {
        require(share >= 0 && share <= 1, "a quantile's share must be from 0 to 1, but is ", share);
        const double position = share * static_cast<double>(sample.size() - 1);
        double* const below = sample.data() + static_cast<Index>(position);
        double* const above = std::min(below + 1, last);
        detail::sort_between(std::span(below < unsorted ? sample.data() : unsorted, last + 1), below, above + 1,
                             std::identity{});
        unsorted = below;
        share = std::lerp(*below, *above, position - std::floor(position));
    }
    return shares;
}

inline double quantile(Sample sample, double share) { return quantiles(std::move(sample), {share}).front(); }

/// Each value's rank, from 1. Equal values share the mean of their ranks.
inline Sample midranks(const Sample& sample) {
    detail::require_sample(sample, 0, "ranking");
    struct Entry {
        double value;
        std::size_t position;
    };
    std::vector<Entry> entries(sample.size());
    for (std::size_t i = 0; i < sample.size(); ++i) entries[i] = {sample[i], i};
    Sample ranks(sample.size());
    const auto value = [](const Entry& entry) { return entry.value; };
    detail::for_each_ranked(std::span(entries), value,
                            [&](const Entry& one, double rank) { ranks[one.position] = rank; });
    return ranks;
}

}  // namespace nnc
