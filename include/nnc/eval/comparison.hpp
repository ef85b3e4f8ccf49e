#pragma once

#include <array>
#include <nnc/eval/bootstrap.hpp>
#include <nnc/eval/clustered.hpp>
#include <nnc/eval/compare.hpp>
#include <nnc/stats/corrections.hpp>
#include <optional>
#include <string>
#include <utility>
#include <vector>

namespace nnc {

/// The labels that one system gave to a test part.
struct SystemOutput {
    std::string name{};  ///< As tables show it.
    Labels predicted{};  ///< One for each row.
};

/// A difference that is one of a family.
struct CorrectedDifference : Difference {
    double holm_p = 1;                    ///< After Holm's correction for all the pairs on this measure.
    bool significant = false;             ///< Whether `holm_p` is below 1 - confidence.
    std::optional<double> bootstrap_p{};  ///< Of an F1, if `Comparison::bootstrap` is set.
};

/// The tests of two of the systems.
struct SystemPair {
    std::size_t first = 0;                             ///< A position among the systems.
    std::size_t second = 0;                            ///< A later one.
    McNemar mcnemar{};                                 ///< For comparison with papers that use it.
    std::array<CorrectedDifference, 3> differences{};  ///< In the order of Measure.

    /// The second system less the first.
    const CorrectedDifference& on(Measure measure) const { return differences[static_cast<std::size_t>(measure)]; }
};

/// The outcome of a Comparison. `comparison_report` and `to_json` show it.
struct ComparedSystems {
    Labels gold{};                        ///< Of the test part.
    std::vector<SystemOutput> systems{};  ///< As they were given.
    double confidence = 0.95;             ///< Of the intervals, each taken alone, and of the family of stars.
    std::vector<SystemPair> pairs{};      ///< Each system with each later one.
};

/// Tests every pair of some systems on one test part by ClusteredTest, and corrects the pairs as one family.
///
///     const auto compared = nnc::Comparison{}.test(data.test, {{"baseline", theirs}, {"svm", ours}});
struct Comparison {
    McNemarVariant mcnemar =
        McNemarVariant::chi_square;              ///< The form of the test that stands beside the clustered one.
    double confidence = 0.95;                    ///< Of the intervals and the stars.
    std::optional<PairedBootstrap> bootstrap{};  ///< If set, its p stands beside each F1's. It gives no star.

    /// One system alone gives no pairs.
    ComparedSystems test(const Part& test, std::vector<SystemOutput> systems) const {
        detail::require_confidence(confidence);
        std::vector<SystemPair> pairs;
        for (std::size_t first = 0; first < systems.size(); ++first) {
            for (std::size_t second = first + 1; second < systems.size(); ++second) {
                pairs.push_back(
                    {first, second,
                     nnc::mcnemar(test.labels, systems[first].predicted, systems[second].predicted, mcnemar)});
            }
        }
        for (const Measure measure : {Measure::accuracy, Measure::weighted_f1, Measure::macro_f1}) {
            std::vector<Difference> found;
            Sample p;
            for (const SystemPair& pair : pairs) {
                found.push_back(ClusteredTest{confidence}.test(test, systems[pair.first].predicted,
                                                               systems[pair.second].predicted, measure));
                p.push_back(found.back().p);
            }
            p = holm(p);
            for (std::size_t i = 0; i < pairs.size(); ++i) {
                pairs[i].differences[static_cast<std::size_t>(measure)] = {
                    found[i], p[i], p[i] < 1 - confidence,
                    bootstrap_p(test.labels, systems[pairs[i].first], systems[pairs[i].second], measure)};
            }
        }
        return {test.labels, std::move(systems), confidence, std::move(pairs)};
    }

private:
    std::optional<double> bootstrap_p(const Labels& gold, const SystemOutput& first, const SystemOutput& second,
                                      Measure measure) const {
        if (!bootstrap || measure == Measure::accuracy) return std::nullopt;
        PairedBootstrap resampler = *bootstrap;
        resampler.average = detail::average_of(measure);
        return resampler.test(gold, first.predicted, second.predicted).p;
    }
};

}  // namespace nnc
