#pragma once

#include <algorithm>
#include <functional>
#include <nnc/core/error.hpp>
#include <nnc/core/labels.hpp>
#include <nnc/core/matrix.hpp>
#include <nnc/core/parallel.hpp>
#include <nnc/core/random.hpp>
#include <nnc/linalg/clustering.hpp>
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
    double value = 0, low = 0, high = 0;
    Labels clusters{};  ///< Empty for the random baseline.
};

/// Clusters items into as many clusters as they have classes, and scores the result.
///
///     const auto found = nnc::PurityTest{}.test(rows, classes);
struct PurityTest {
    Index resamples = 10'000;
    Seed seed = 0;

    /// The interval is from clustering afresh each resample of the rows, drawn with replacement.
    template <Real T>
    Purity test(const Matrix<T>& rows, const Labels& classes) const {
        require(rows.rows() == std::ssize(classes), rows.rows(), " rows need as many classes, but have ",
                classes.size());
        const Index count = std::ssize(distinct(classes));
        const Matrix<double> cosines = detail::cosine_matrix(rows);
        Labels clusters = RepeatedBisection{.clusters = count, .seed = seed}.fit_cosines(cosines).clusters;
        const Sample bounds = interval(draw([&](Random& random) {
            std::vector<Index> drawn(classes.size());
            for (Index& row : drawn) row = random.below(rows.rows());
            const RepeatedBisection bisection{.clusters = count, .seed = random.bits()};
            return purity(bisection.fit_cosines(Matrix<double>(cosines(drawn, drawn))).clusters, take(classes, drawn));
        }));
        return {purity(clusters, classes), bounds[0], bounds[1], std::move(clusters)};
    }

    /// The mean purity of assignments drawn evenly from all those that leave no cluster empty.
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
        return {mean(purities), bounds[0], bounds[1]};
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
