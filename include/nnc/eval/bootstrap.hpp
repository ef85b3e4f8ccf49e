#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <nnc/core/labels.hpp>
#include <nnc/core/parallel.hpp>
#include <nnc/core/random.hpp>
#include <nnc/eval/metrics.hpp>
#include <nnc/stats/sample.hpp>
#include <vector>

namespace nnc {

/// The second system's F1 less the first's, as a share of 1.
struct F1Difference {
    double difference = 0;  ///< On the rows as they are.
    double low = 0;         ///< The lower end of the percentile interval.
    double high = 0;        ///< Its upper end.
    double p = 1;           ///< Two-sided, and at least 1 / (draws + 1).
};

namespace detail {

/// Test rows grouped by their gold label and two predictions, so that a resample is only a count for each group.
class PairedRows {
public:
    PairedRows(Labels gold, Labels first, Labels second) : classes_(renumber({&gold, &first, &second})) {
        std::map<Kind, Index> numbers;
        for (std::size_t i = 0; i < gold.size(); ++i) {
            const Kind kind{gold[i], first[i], second[i]};
            const auto [entry, is_new] = numbers.try_emplace(kind, std::ssize(kinds_));
            if (is_new) kinds_.push_back(kind);
            kind_of_row_.push_back(entry->second);
        }
    }

    /// The difference in F1 on the rows `row(0)` to `row(n - 1)`.
    template <class Choose>
    double difference(Average average, const Choose& row) const {
        std::vector<Index> counts(kinds_.size());
        for (Index i = 0; i < std::ssize(kind_of_row_); ++i) ++at(counts, at(kind_of_row_, row(i)));
        return f1(counts, 2, average) - f1(counts, 1, average);
    }

private:
    using Kind = std::array<Index, 3>;

    double f1(const std::vector<Index>& counts, std::size_t system, Average average) const {
        ClassCounts totals(classes_);
        for (std::size_t k = 0; k < kinds_.size(); ++k) totals.add(kinds_[k][0], kinds_[k][system], counts[k]);
        return totals.f1(average);
    }

    std::vector<Kind> kinds_;
    std::vector<Index> kind_of_row_;
    Index classes_;
};

}  // namespace detail

/// Tests whether two systems differ in F1 by resampling the test rows, which must be independent. For compounds that
/// share words, use ClusteredTest.
struct PairedBootstrap {
    Average average = Average::weighted;  ///< Which F1.
    double confidence = 0.95;             ///< Of the interval.
    Index draws = 10'000;                 ///< The number of resamples.
    Seed seed = 0;                        ///< Of the resampling.

    /// The p-value is the share of resamples whose difference is as far from the observed one as that is from 0.
    F1Difference test(const Labels& gold, const Labels& first, const Labels& second) const {
        detail::require_paired(gold, first);
        detail::require_paired(gold, second);
        detail::require_confidence(confidence);
        require(draws >= 2, "the bootstrap needs at least 2 draws, but got ", draws);
        const detail::PairedRows rows(gold, first, second);
        const double observed = rows.difference(average, [](Index i) { return i; });
        const Index size = std::ssize(gold);
        Sample drawn(as_size(draws));
        detail::parallel_blocks(draws, 1 + 200'000 / size, [&](Index start, Index count) {
            for (Index draw = start; draw < start + count; ++draw) {
                Random random(seed, draw);
                at(drawn, draw) = rows.difference(average, [&](Index) { return random.below(size); });
            }
        });
        // A tie counts as extreme, and rounding must not break one.
        const auto extreme = std::count_if(drawn.begin(), drawn.end(), [&](double difference) {
            return std::abs(difference - observed) >= std::abs(observed) - 1e-12;
        });
        const Sample interval = quantiles(drawn, {(1 - confidence) / 2, (1 + confidence) / 2});
        return {observed, interval[0], interval[1], static_cast<double>(extreme + 1) / static_cast<double>(draws + 1)};
    }
};

}  // namespace nnc
