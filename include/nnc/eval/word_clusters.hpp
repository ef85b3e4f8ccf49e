#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <functional>
#include <nnc/core/unicode.hpp>
#include <nnc/core/vocabulary.hpp>
#include <nnc/data/compound.hpp>
#include <nnc/stats/distributions.hpp>
#include <utility>
#include <vector>

// The two-way cluster-robust score test behind ClusteredTest.
namespace nnc::detail {

using Cluster = std::vector<Index>;

/// A number for any cluster of rows.
using ClusterFunction = std::function<double(const Cluster&)>;

/// The sum over clusters of (contribution - share of the rows * value)^2, kept as a quadratic in the value.
struct SquaredResiduals {
    double constant = 0, linear = 0, quadratic = 0;

    static SquaredResiduals of(double contribution, double share) {
        return {contribution * contribution, -2 * contribution * share, share * share};
    }

    void add(const SquaredResiduals& other, double times = 1) {
        constant += times * other.constant;
        linear += times * other.linear;
        quadratic += times * other.quadratic;
    }

    double positive_part(double value) const { return std::max(0.0, constant + value * (linear + value * quadratic)); }
};

/// The variance of an estimate, supposing its true value: that of independent compounds, plus the covariance within
/// modifiers and that within heads. A negative covariance counts as none, so that sharing never adds confidence.
struct TwoWayVariance {
    SquaredResiduals compounds{};
    std::array<SquaredResiduals, 2> covariances{};

    double operator()(double value) const {
        return compounds.positive_part(value) + covariances[0].positive_part(value) +
               covariances[1].positive_part(value);
    }
};

/// Rows, clustered by compound, by modifier and by head, ignoring case.
class WordClusters {
public:
    /// Where a row is a pair of phrases, `partners` holds the second of each.
    explicit WordClusters(const Compounds& rows, const Compounds& partners = {}) : rows_(std::ssize(rows)) {
        Vocabulary keys;
        std::array<Vocabulary, 2> words;
        for (Index row = 0; row < rows_; ++row) {
            const Compound& one = at(rows, row);
            const Compound& other = partners.empty() ? one : at(partners, row);
            const Index compound = keys.add(case_folded(partners.empty() ? one.key() : one.key() + '\t' + other.key()));
            if (compound == std::ssize(rows_of_compound_)) {
                rows_of_compound_.emplace_back();
                for (const Compound* phrase : {&one, &other}) {
                    enter(compounds_of_word_[0], words[0].add(case_folded(phrase->modifier)), compound);
                    enter(compounds_of_word_[1], words[1].add(case_folded(phrase->head)), compound);
                }
            }
            at(rows_of_compound_, compound).push_back(row);
        }
    }

    double share(const Cluster& rows) const { return static_cast<double>(rows.size()) / static_cast<double>(rows_); }

    /// The number of modifiers or of heads, whichever is less, that have a row for which `counts(row)` holds.
    Index fewest_words(const std::function<bool(Index)>& counts) const {
        const auto compound_counts = [&](Index i) { return std::ranges::any_of(at(rows_of_compound_, i), counts); };
        const auto word_counts = [&](const Cluster& own) { return std::ranges::any_of(own, compound_counts); };
        return std::min(std::ranges::count_if(compounds_of_word_[0], word_counts),
                        std::ranges::count_if(compounds_of_word_[1], word_counts));
    }

    /// `contribution(rows)` is what those rows add to the estimate.
    TwoWayVariance variance(const ClusterFunction& contribution) const {
        TwoWayVariance variance;
        std::vector<SquaredResiduals> alone;
        for (const Cluster& rows : rows_of_compound_) {
            variance.compounds.add(alone.emplace_back(SquaredResiduals::of(contribution(rows), share(rows))));
        }
        Cluster rows;
        for (std::size_t role = 0; role < 2; ++role) {
            for (const Cluster& compounds : compounds_of_word_[role]) {
                if (compounds.size() == 1) continue;
                // The square of a sum, less the squares of its terms, leaves their cross products.
                rows.clear();
                for (const Index compound : compounds) {
                    const Cluster& own = at(rows_of_compound_, compound);
                    rows.insert(rows.end(), own.begin(), own.end());
                    variance.covariances[role].add(at(alone, compound), -1);
                }
                variance.covariances[role].add(SquaredResiduals::of(contribution(rows), share(rows)));
            }
        }
        return variance;
    }

private:
    static void enter(std::vector<Cluster>& compounds_of_word, Index word, Index compound) {
        if (word == std::ssize(compounds_of_word)) compounds_of_word.emplace_back();
        Cluster& own = at(compounds_of_word, word);
        if (own.empty() || own.back() != compound) own.push_back(compound);
    }

    Index rows_;
    std::vector<Cluster> rows_of_compound_;
    std::array<std::vector<Cluster>, 2> compounds_of_word_;
};

/// Tests a value of a statistic by the variance that the statistic would have if that value were true. Unlike Wald's
/// test, which takes the variance at the estimate, it keeps its level when a few words hold most of the rows.
class ClusterScoreTest {
public:
    /// `without(rows)` is the statistic with those rows left out. `informs(row)` is whether a row is evidence against
    /// 0.
    ClusterScoreTest(const WordClusters& clusters, const ClusterFunction& without,
                     const std::function<bool(Index)>& informs)
        : estimate_(without({})),
          freedom_(clusters.fewest_words([](Index) { return true; }) - 1),
          least_p_(std::exp2(static_cast<double>(1 - clusters.fewest_words(informs)))),
          variance_(clusters.variance([&](const Cluster& rows) {
              // The jackknife's pseudo-value, weighted by the cluster's share. For a mean it is the cluster's own sum.
              const double rest = 1 - clusters.share(rows);
              return rest == 0 ? estimate_ : estimate_ - rest * without(rows);
          })) {}

    double estimate() const { return estimate_; }

    /// For a value of 0. If k words are evidence, all k fall on one side with chance 2^(1 - k), and p is no less.
    double p() const { return std::clamp(least_p_, p_of(0), 1.0); }

    /// The values from -1 to 1 that the test does not reject. They keep to the estimate's side of 0 if it rejects 0.
    std::pair<double, double> interval(double confidence) const {
        const double level = 1 - confidence;
        if (p() >= level) {
            return {last_accepted(std::min(estimate_, 0.0), -1, level),
                    last_accepted(std::max(estimate_, 0.0), 1, level)};
        }
        return {last_accepted(estimate_, estimate_ > 0 ? 0 : -1, level),
                last_accepted(estimate_, estimate_ > 0 ? 1 : 0, level)};
    }

private:
    double p_of(double value) const {
        if (freedom_ < 1 || value == estimate_) return 1;
        const double variance = variance_(value);
        if (variance == 0) return 0;
        return std::min(1.0, student_p((estimate_ - value) / std::sqrt(variance), static_cast<double>(freedom_)));
    }

    /// By bisection, from a value in the interval toward a limit.
    double last_accepted(double inside, double limit, double level) const {
        if (p_of(limit) >= level) return limit;
        for (int halving = 0; halving < 45; ++halving) {
            const double middle = (inside + limit) / 2;
            if (p_of(middle) >= level) {
                inside = middle;
            } else {
                limit = middle;
            }
        }
        return inside;
    }

    double estimate_;
    Index freedom_;
    double least_p_;
    TwoWayVariance variance_;
};

}  // namespace nnc::detail
