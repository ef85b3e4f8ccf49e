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
#include <utility>
#include <vector>

namespace nnc {

/// The second system's F1 less the first's, as a share of 1.
struct F1Difference {
    double difference = 0;  ///< On the rows as they are.
    double low = 0;         ///< The lower end of the percentile interval.
    double high = 0;        ///< Its upper end.
    double p = 1;           ///< Two-sided, and at least 1 / (draws + 1).
};

/// Tests whether two systems differ in F1 by resampling the test rows, which must be independent. For compounds that
/// share words, use ClusteredTest.
struct PairedBootstrap {
    Average average = Average::weighted;  ///< Which F1.
    double confidence = 0.95;             ///< Of the interval.
    Index draws = 10'000;                 ///< The number of resamples.
    Seed seed = 0;                        ///< Of the resampling.

    /// The p-value is the share of resamples whose difference is as far from the observed one as that is from 0.
    F1Difference test(Labels gold, Labels first, Labels second) const {
        detail::require_paired(gold, first);
        detail::require_paired(gold, second);
        detail::require_confidence(confidence);
        require(draws >= 2, "the bootstrap needs at least 2 draws, but got ", draws);
        const Index classes = detail::renumber({&gold, &first, &second}), size = std::ssize(gold);
        // Rows are grouped by their gold label and two predictions, so that a resample is only a count for each group.
        std::map<std::array<Label, 3>, Index> groups;
        std::vector<Index> group_of;
        for (std::size_t i = 0; i < gold.size(); ++i) {
            group_of.push_back(groups.try_emplace({gold[i], first[i], second[i]}, std::ssize(groups)).first->second);
        }
        const std::vector<std::pair<std::array<Label, 3>, Index>> listed(groups.begin(), groups.end());
        const auto difference_on = [&](const auto& row) {
            std::vector<Index> counts(listed.size());
            for (Index i = 0; i < size; ++i) ++at(counts, at(group_of, row(i)));
            detail::ClassCounts of_first(classes), of_second(classes);
            for (const auto& [labels, group] : listed) {
                of_first.add(labels[0], labels[1], at(counts, group));
                of_second.add(labels[0], labels[2], at(counts, group));
            }
            return of_second.f1(average) - of_first.f1(average);
        };
        const double observed = difference_on([](Index i) { return i; });
        Sample drawn(as_size(draws));
        detail::parallel_blocks(draws, 1 + 200'000 / size, [&](Index start, Index count) {
            for (Index draw = start; draw < start + count; ++draw) {
                Random random(seed, draw);
                at(drawn, draw) = difference_on([&](Index) { return random.below(size); });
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
