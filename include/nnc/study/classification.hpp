#pragma once

#include <nnc/data/leakage.hpp>
#include <nnc/embed/twins.hpp>
#include <nnc/eval/compare.hpp>
#include <nnc/eval/probabilities.hpp>
#include <nnc/pipeline/pipeline.hpp>
#include <nnc/stats/corrections.hpp>
#include <optional>
#include <string>
#include <utility>
#include <vector>

namespace nnc {

/// A pipeline's scores beside the baselines'. Over several folds, the test rows are pooled and the counts summed.
template <Real T>
struct Classification {
    struct System {
        ClassifierKind kind;
        Labels predicted{};
        Scores scores{};
        double p = 1;       ///< McNemar's, against the first system.
        double holm_p = 1;  ///< Corrected for the number of baselines.
    };
    struct StoreUse {
        std::string name;
        std::string role;
        Coverage coverage;  ///< Over all parts.
    };
    struct Overlap {
        Index compounds = 0, modifiers = 0, heads = 0;  ///< Distinct, and in both train and test.
        Index twins = 0;                                ///< Unseen test words that have a training word's text vector.
    };
    struct Probabilities {
        double log_loss = 0, calibration_error = 0;
    };

    Index folds = 0, train_rows = 0, val_rows = 0;
    Part test{};
    std::vector<System> systems{};  ///< The pipeline first.
    std::vector<StoreUse> stores{};
    Overlap overlap{};
    std::optional<Probabilities> probabilities{};
    bool converged = true;
    PipelineModel<T> model{};  ///< Of the last fold.
};

namespace detail {

template <Real T>
void count_coverage(Classification<T>& result, const Compounds& compounds, const Sources<T>& sources,
                    const KeyRules& keys) {
    for (const auto& source : sources) {
        const auto add = [&](const char* role, const std::vector<std::string>& words) {
            result.stores.push_back({source.name, role, look_up(source.store, words, keys).coverage});
        };
        if (source.kind == SourceKind::contextual) {
            add("compounds", phrases(compounds));
        } else {
            add("modifiers", constituents(compounds, &Compound::modifier));
            add("heads", constituents(compounds, &Compound::head));
        }
    }
}

template <Real T>
void count_overlap(Classification<T>& result, const Dataset& data, const Sources<T>& sources, const KeyRules& keys) {
    const Leakage shared = leakage(data.train.compounds, data.test.compounds);
    result.overlap.compounds += std::ssize(shared.compounds);
    result.overlap.modifiers += std::ssize(shared.modifiers);
    result.overlap.heads += std::ssize(shared.heads);
    if (sources.empty() || sources.front().kind != SourceKind::text) return;
    result.overlap.twins +=
        std::ssize(vector_twins(sources.front().store, data.train.compounds, data.test.compounds, keys));
}

}  // namespace detail

/// Fits the pipeline and the baselines on each fold, and scores them on its test part. Usually there is one fold.
template <Real T>
Classification<T> classify(const Pipeline& pipeline, const std::vector<Dataset>& folds, const Sources<T>& sources) {
    require(!folds.empty(), "there is no data to classify");
    Classification<T> result{.folds = std::ssize(folds), .systems = {{pipeline.classifier}}};
    for (const auto kind : {ClassifierKind::majority, ClassifierKind::by_modifier, ClassifierKind::by_head}) {
        if (kind != pipeline.classifier) result.systems.push_back({kind});
    }
    const auto extend = [](auto& all, const auto& more) { all.insert(all.end(), more.begin(), more.end()); };
    Index tested = 0;
    for (const Dataset& data : folds) tested += data.test.size();

    for (const Dataset& data : folds) {
        require(!data.test.empty(), "the test part holds no compounds");
        result.train_rows += data.train.size();
        result.val_rows += data.val.size();
        extend(result.test.compounds, data.test.compounds);
        extend(result.test.labels, data.test.labels);
        detail::count_overlap(result, data, sources, pipeline.keys);
        for (auto& system : result.systems) {
            if (!is_baseline(system.kind)) continue;
            const auto baseline = Pipeline{system.kind}.fit<T>(data, {});
            extend(system.predicted, baseline.answer(data.test.compounds, {}).predicted);
        }

        result.model = pipeline.fit(data, sources);
        result.converged = result.converged && result.model.converged();
        if (is_baseline(pipeline.classifier)) continue;
        const Answers answers =
            result.model.answer(data.test.compounds, result.model.features(data.test.compounds, sources));
        extend(result.systems.front().predicted, answers.predicted);
        if (!result.model.calibration) continue;
        auto& mean = result.probabilities ? *result.probabilities : result.probabilities.emplace();
        const double share = static_cast<double>(data.test.size()) / static_cast<double>(tested);
        mean.log_loss += share * log_loss(data.test.labels, answers.probabilities, answers.classes);
        mean.calibration_error += share * calibration_error(data.test.labels, answers.probabilities, answers.classes);
    }

    detail::count_coverage(result, compounds_of(folds), sources, pipeline.keys);
    std::vector<double> p;
    for (auto& system : result.systems) {
        system.scores = score(result.test.labels, system.predicted);
        system.p = mcnemar(result.test.labels, result.systems.front().predicted, system.predicted).p;
        if (&system != &result.systems.front()) p.push_back(system.p);
    }
    p = holm(p);
    for (std::size_t i = 0; i < p.size(); ++i) result.systems[i + 1].holm_p = p[i];
    return result;
}

}  // namespace nnc
