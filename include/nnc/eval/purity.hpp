#pragma once

#include <algorithm>
#include <cmath>
#include <functional>
#include <nnc/core/error.hpp>
#include <nnc/core/labels.hpp>
#include <nnc/core/matrix.hpp>
#include <nnc/core/parallel.hpp>
#include <nnc/core/random.hpp>
#include <nnc/linalg/clustering.hpp>
#include <nnc/stats/distributions.hpp>
#include <nnc/stats/sample.hpp>
#include <utility>
#include <vector>

namespace nnc {

/// The share of items that belong to the commonest class of their cluster.
inline double purity(const Labels& clusters, const Labels& classes) {
    require(!classes.empty() && clusters.size() == classes.size(),
            "purity needs a cluster for each of 1 or more items, but has ", clusters.size(), " for ", classes.size());
    std::vector<std::pair<Label, Label>> cells;
    for (std::size_t i = 0; i < classes.size(); ++i) cells.emplace_back(clusters[i], classes[i]);
    std::sort(cells.begin(), cells.end());
    double total = 0, run = 0, longest = 0;
    for (std::size_t i = 0; i < cells.size(); ++i) {
        run = i > 0 && cells[i] == cells[i - 1] ? run + 1 : 1;
        longest = std::max(longest, run);
        if (i + 1 == cells.size() || cells[i + 1].first != cells[i].first) total += std::exchange(longest, 0);
    }
    return total / static_cast<double>(cells.size());
}

/// A purity and its 95% interval.
struct Purity {
    double value = 0;   ///< From 0 to 1.
    double low = 0;     ///< The lower end of an interval that holds the value.
    double high = 0;    ///< Its upper end.
    Labels clusters{};  ///< Empty for the random baseline.
    /// The 2.5th percentile of resamples, as in Baroni and Zamparelli. Copies of an item cluster together, so it can
    /// lie above the value.
    double resampled_low = 0;
    double resampled_high = 0;  ///< The 97.5th percentile.
};

namespace detail {

/// The number of independent items whose share would vary as much as the resampled shares do, and at most `items`.
inline double effective_items(const Sample& resampled, double items) {
    const double deviation = resampled.size() < 2 ? 0 : standard_deviation(resampled), share = mean(resampled);
    return deviation == 0 ? items : std::min(items, share * (1 - share) / (deviation * deviation));
}

/// Wilson's 95% interval for a share of so many items, with the correction for continuity.
inline std::pair<double, double> wilson_interval(double share, double items) {
    const double z = normal_quantile(0.975), pull = z * z / items;
    const auto end = [&](double side) {
        const double moved = std::clamp(share + side / (2 * items), 0.0, 1.0);
        return (moved + pull / 2 + side * std::sqrt(pull * (moved * (1 - moved) + pull / 4))) / (1 + pull);
    };
    return {std::clamp(end(-1), 0.0, share), std::clamp(end(1), share, 1.0)};
}

}  // namespace detail

/// Clusters items into as many clusters as they have classes, and scores the result.
///
///     const auto found = nnc::PurityTest{}.test(rows, classes);
struct PurityTest {
    Index resamples = 10'000;  ///< For the intervals, and for the baseline.
    Seed seed = 0;             ///< Of the clustering and the resampling.

    /// Each resample of the rows is clustered afresh. The interval is Wilson's, widened as far as the resamples vary
    /// more than a binomial share, since items change cluster together.
    template <Real T>
    Purity test(const Matrix<T>& rows, const Labels& classes) const {
        require(rows.rows() == std::ssize(classes), rows.rows(), " rows need as many classes, but have ",
                classes.size());
        const Index count = std::ssize(distinct(classes));
        const Matrix<double> cosines = detail::cosine_matrix(rows);
        Labels clusters = RepeatedBisection{.clusters = count, .seed = seed}.fit_cosines(cosines).clusters;
        const Sample resampled = draw([&](Random& random) {
            std::vector<Index> drawn(classes.size());
            for (Index& row : drawn) row = random.below(rows.rows());
            const RepeatedBisection bisection{.clusters = count, .seed = random.bits()};
            return purity(bisection.fit_cosines(Matrix<double>(cosines(drawn, drawn))).clusters, take(classes, drawn));
        });
        const Sample bounds = interval(resampled);
        const double value = purity(clusters, classes);
        const auto [low, high] =
            detail::wilson_interval(value, detail::effective_items(resampled, static_cast<double>(classes.size())));
        return {value, low, high, std::move(clusters), bounds[0], bounds[1]};
    }

    /// The mean purity of assignments drawn evenly from all those that leave no cluster empty. The interval is
    /// that of one such assignment.
    Purity baseline(const Labels& classes) const {
        const Index items = std::ssize(classes), count = std::ssize(distinct(classes));
        const auto share = [&](Index empty) { return static_cast<double>(empty) / static_cast<double>(count); };
        // The chance that r more items fill e empty clusters. Drawing until none is empty could take for ever.
        Matrix<double> fills = Matrix<double>::Zero(items + 1, count + 1);
        fills.col(0).setOnes();
        for (Index r = 1; r <= items; ++r) {
            for (Index e = 1; e <= count; ++e)
                fills(r, e) = share(e) * fills(r - 1, e - 1) + (1 - share(e)) * fills(r - 1, e);
        }
        require(fills(items, count) > 1e-300, count, " classes are too many for a random baseline on ", items,
                " items");
        const Sample purities = draw([&](Random& random) {
            Labels clusters;
            for (Index r = items, e = count; r > 0; --r) {
                const bool opens = e > 0 && random.uniform() * fills(r, e) <= share(e) * fills(r - 1, e - 1);
                clusters.push_back(opens ? count - e-- : random.below(count - e));
            }
            return purity(clusters, classes);
        });
        const Sample bounds = interval(purities);
        const double value = mean(purities);
        return {value, std::min(bounds[0], value), std::max(bounds[1], value), {}, bounds[0], bounds[1]};
    }

private:
    Sample draw(const std::function<double(Random&)>& one) const {
        require(resamples > 0, "an interval needs at least 1 resample, but was given ", resamples);
        Sample purities(as_size(resamples));
        parallel_for(resamples, [&](Index i) {
            Random random(seed, i);
            at(purities, i) = one(random);
        });
        return purities;
    }

    static Sample interval(const Sample& purities) { return quantiles(purities, {0.025, 0.975}); }
};

}  // namespace nnc
