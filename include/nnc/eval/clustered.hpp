#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <concepts>
#include <nnc/core/labels.hpp>
#include <nnc/data/dataset.hpp>
#include <nnc/eval/metrics.hpp>
#include <nnc/eval/word_clusters.hpp>
#include <nnc/stats/correlation.hpp>
#include <nnc/stats/logistic.hpp>
#include <nnc/stats/sample.hpp>
#include <nnc/stats/ties.hpp>
#include <numeric>
#include <vector>

namespace nnc {

/// The score on which two systems are compared.
enum class Measure { accuracy, weighted_f1, macro_f1 };

/// The second system less the first, as a share of 1. The interval holds the difference, and leaves out 0 exactly when
/// p is below 1 - confidence.
struct Difference {
    double difference = 0;  ///< From -1 to 1.
    double low = 0;         ///< The lower end of the confidence interval.
    double high = 0;        ///< Its upper end.
    double p = 1;           ///< Two-sided, and not corrected for other tests.
};

namespace detail {

inline Average average_of(Measure f1) { return f1 == Measure::macro_f1 ? Average::macro : Average::weighted; }

inline ClusterScoreTest mean_test(const WordClusters& clusters, const Sample& values) {
    const double total = std::accumulate(values.begin(), values.end(), 0.0);
    const auto without = [&](const Cluster& rows) {
        double sum = total;
        for (const Index row : rows) sum -= at(values, row);
        return sum / static_cast<double>(values.size() - rows.size());
    };
    return {clusters, without, [&](Index row) { return at(values, row) != 0; }};
}

inline ClusterScoreTest f1_test(const WordClusters& clusters, Labels gold, Labels first, Labels second,
                                Average average) {
    const Index classes = renumber({&gold, &first, &second});
    ClassCounts first_counts(classes), second_counts(classes);
    const auto add = [&](Index row, Index times) {
        first_counts.add(at(gold, row), at(first, row), times);
        second_counts.add(at(gold, row), at(second, row), times);
    };
    for (Index row = 0; row < std::ssize(gold); ++row) add(row, 1);
    const auto without = [&](const Cluster& rows) {
        for (const Index row : rows) add(row, -1);
        const double difference = second_counts.f1(average) - first_counts.f1(average);
        for (const Index row : rows) add(row, 1);
        return difference;
    };
    return {clusters, without, [&](Index row) { return at(first, row) != at(second, row); }};
}

/// At mean 0 and within -1 and 1, so that products of the values neither cancel nor overflow. They must vary.
inline Sample centred_in_unit_range(Sample values) {
    const auto [least, most] = std::ranges::minmax(values);
    const double centre = mean(values);
    for (double& value : values) value = (value - centre) / (most - least);
    return values;
}

/// The p-value for no covariance.
inline double covariance_p(const WordClusters& clusters, const Sample& raw_x, const Sample& raw_y) {
    const Sample x = centred_in_unit_range(raw_x), y = centred_in_unit_range(raw_y);
    const double products = std::inner_product(x.begin(), x.end(), y.begin(), 0.0);
    const auto without = [&](const Cluster& rows) {
        double sum_x = 0, sum_y = 0, sum_xy = products;
        for (const Index row : rows) {
            sum_x -= at(x, row);
            sum_y -= at(y, row);
            sum_xy -= at(x, row) * at(y, row);
        }
        const auto count = static_cast<double>(x.size() - rows.size());
        return (sum_xy - sum_x * sum_y / count) / count;
    };
    return ClusterScoreTest(clusters, without, [](Index) { return true; }).p();
}

template <std::same_as<double> T>
Correlation clustered_spearman(const WordClusters& clusters, const std::vector<T>& x, const std::vector<T>& y) {
    if (x.size() < 3) return {.pairs = std::ssize(x)};
    const std::vector<T> x_ranks = midranks(x), y_ranks = midranks(y);
    Correlation found = pearson(x_ranks, y_ranks);
    if (!std::isnan(found.r)) found.p = covariance_p(clusters, x_ranks, y_ranks);
    return found;
}

/// The jackknife standard error of a logistic slope, with one Newton step from the fit in place of each refit.
inline double slope_error(const WordClusters& clusters, const Sample& x, const Sample& y, const LogisticFit& fit) {
    const double centre = mean(x);
    // A row's terms in the gradient, for intercept and slope, and in the three distinct entries of the Hessian.
    using RowTerms = std::array<double, 5>;
    std::vector<RowTerms> terms;
    RowTerms total{};
    for (std::size_t i = 0; i < x.size(); ++i) {
        const double chance = 1 / (1 + std::exp(-fit.intercept.value - fit.slopes.front().value * x[i]));
        const double residual = y[i] - chance, weight = chance * (1 - chance), dx = x[i] - centre;
        terms.push_back({residual, residual * dx, weight, weight * dx, weight * dx * dx});
        std::ranges::transform(total, terms.back(), total.begin(), std::plus{});
    }
    bool hangs_on_one_word = false;
    const TwoWayVariance variance = clusters.variance([&](const Cluster& rows) {
        RowTerms rest = total;
        for (const Index row : rows) std::ranges::transform(rest, at(terms, row), rest.begin(), std::minus{});
        const auto [g0, g1, h00, h01, h11] = rest;
        const double determinant = h00 * h11 - h01 * h01;
        if (is_rounding(determinant, total[2] * total[4])) hangs_on_one_word = true;
        return (h00 * g1 - h01 * g0) / determinant;
    });
    return hangs_on_one_word ? HUGE_VAL : std::sqrt(variance(0));
}

}  // namespace detail

/// Tests that take rows with a shared modifier or head, ignoring case, as dependent. Each is a score test with a
/// two-way cluster-robust variance, on Student's t with one degree of freedom less than there are modifiers or heads,
/// whichever are fewer. On accuracy, and with no word shared, the statistic is McNemar's. Nothing in it is random.
///
///     const nnc::Difference gain = nnc::ClusteredTest{}.test(data.test, baseline, ours, nnc::Measure::weighted_f1);
struct ClusteredTest {
    double confidence = 0.95;  ///< Of the intervals.

    /// Compares two systems' predictions for the rows of `test`.
    Difference test(const Part& test, const Labels& first, const Labels& second,
                    Measure measure = Measure::accuracy) const {
        const Labels& gold = test.labels;
        detail::require_paired(gold, first);
        detail::require_paired(gold, second);
        const detail::WordClusters clusters = clusters_of(test.compounds, gold.size());
        if (measure != Measure::accuracy) {
            return summary(detail::f1_test(clusters, gold, first, second, detail::average_of(measure)));
        }
        Sample gains(gold.size());
        for (std::size_t i = 0; i < gold.size(); ++i) gains[i] = int{second[i] == gold[i]} - int{first[i] == gold[i]};
        return summary(detail::mean_test(clusters, gains));
    }

    /// Compares two methods' ranks of the same phrases. The difference is the share of phrases on which the second's
    /// rank is the higher number, less the share on which it is the lower, so it is negative if the second is better.
    Difference ranks(const Compounds& phrases, const Sample& first, const Sample& second) const {
        detail::require_pairs(first, second, 1, "a comparison of ranks");
        Sample signs(first.size());
        for (std::size_t i = 0; i < signs.size(); ++i) {
            const double gap = detail::real_difference(second[i], first[i]);
            signs[i] = int{gap > 0} - int{gap < 0};
        }
        return summary(detail::mean_test(clusters_of(phrases, signs.size()), signs));
    }

    /// Spearman's rho between two figures for each phrase. NaN if either is constant, or there are under 3 phrases.
    template <std::same_as<double> T = double>
    Correlation spearman(const Compounds& phrases, const std::vector<T>& x, const std::vector<T>& y) const {
        detail::require_pairs(x, y, 0, "a correlation");
        return detail::clustered_spearman(clusters_of(phrases, x.size()), x, y);
    }

    /// The slope of a logistic regression of the outcomes on a predictor, such as a word's concreteness. Its standard
    /// error is the cluster jackknife's, and its p the score test's. All NaN if the slope has no estimate.
    template <std::same_as<double> T = double>
    Estimate slope(const Compounds& rows, const std::vector<T>& predictor, const std::vector<bool>& outcomes) const {
        const Sample successes = as_sample(outcomes);
        detail::require_pairs(predictor, successes, 0, "a slope");
        const detail::WordClusters clusters = clusters_of(rows, predictor.size());
        if (rows.empty()) return {};
        const LogisticFit fit =
            logistic_regression<T>(Eigen::Map<const Matrix<T>>(predictor.data(), std::ssize(predictor), 1), outcomes);
        if (fit.status != LogisticStatus::converged) return {};
        // At a slope of 0, the likelihood's gradient is the covariance of predictor and outcome.
        return {fit.slopes.front().value, detail::slope_error(clusters, predictor, successes, fit),
                detail::covariance_p(clusters, predictor, successes)};
    }

private:
    static detail::WordClusters clusters_of(const Compounds& compounds, std::size_t rows) {
        require(compounds.size() == rows, "a clustered test needs the compound of each row, but got ", compounds.size(),
                " for ", rows);
        return detail::WordClusters(compounds);
    }

    Difference summary(const detail::ClusterScoreTest& found) const {
        detail::require_confidence(confidence);
        const auto [low, high] = found.interval(confidence);
        return {found.estimate(), low, high, found.p()};
    }
};

}  // namespace nnc
