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

enum class Average { weighted, macro };

/// The second system's F1 less the first's, as a share of 1.
struct F1Difference {
    double difference = 0;
    double low = 0;  ///< With `high`, the percentile interval.
    double high = 0;
    double p = 1;  ///< Two-sided, and at least 1 / (draws + 1).
};

namespace detail {

/// Test rows grouped by their gold label and two predictions, so that a resample is only a count for each group.
class PairedRows {
public:
    PairedRows(const Labels& gold, const Labels& first, const Labels& second) {
        std::map<Label, Index> classes;
        std::map<Kind, Index> numbers;
        const auto number = [&](Label label) { return classes.try_emplace(label, std::ssize(classes)).first->second; };
        for (std::size_t i = 0; i < gold.size(); ++i) {
            const Kind kind{number(gold[i]), number(first[i]), number(second[i])};
            const auto [entry, is_new] = numbers.try_emplace(kind, std::ssize(kinds_));
            if (is_new) kinds_.push_back(kind);
            kind_of_row_.push_back(entry->second);
        }
        classes_ = std::ssize(classes);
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
        struct Tally {
            Index support = 0, claimed = 0, right = 0;
        };
        std::vector<Tally> tallies(as_size(classes_));
        for (std::size_t k = 0; k < kinds_.size(); ++k) {
            const Index gold = kinds_[k][0];
            const Index predicted = kinds_[k][system];
            at(tallies, gold).support += counts[k];
            at(tallies, gold).right += gold == predicted ? counts[k] : 0;
            at(tallies, predicted).claimed += counts[k];
        }
        double sum = 0;
        double total = 0;
        for (const auto& [support, claimed, right] : tallies) {
            if (support + claimed == 0) continue;
            const double weight = average == Average::weighted ? static_cast<double>(support) : 1;
            sum += weight * static_cast<double>(2 * right) / static_cast<double>(support + claimed);
            total += weight;
        }
        return sum / total;
    }

    std::vector<Kind> kinds_;
    std::vector<Index> kind_of_row_;
    Index classes_ = 0;
};

}  // namespace detail

/// Tests whether two systems differ in F1, which McNemar's test of accuracy cannot, by resampling the test rows. The
/// p-value is the share of resamples whose difference is as far from the observed one as that is from 0.
struct PairedBootstrap {
    Average average = Average::weighted;
    double confidence = 0.95;
    Index draws = 10'000;
    Seed seed = 0;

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
