#pragma once

#include <nnc/data/leakage.hpp>
#include <nnc/embed/twins.hpp>
#include <nnc/eval/compare.hpp>
#include <nnc/pipeline/evaluate.hpp>
#include <nnc/stats/corrections.hpp>
#include <string>
#include <utility>
#include <vector>

namespace nnc {

/// A pipeline's scores, and after them the baselines'. Over several folds, the counts are summed.
template <Real T>
struct Classification : Evaluation {
    struct StoreUse {
        std::string name;
        std::string role;
        Coverage coverage;  ///< Over all parts.
    };
    struct Overlap {
        Index compounds = 0, modifiers = 0, heads = 0;  ///< Distinct, and in both train and test.
        Index twins = 0;                                ///< Unseen test words that have a training word's text vector.
    };

    std::vector<double> p{}, holm_p{};  ///< McNemar's for each baseline, and corrected for their number.
    std::vector<StoreUse> stores{};
    Overlap overlap{};
    PipelineModel<T> model{};  ///< Of the last fold.
};

/// Fits the pipeline and the baselines on each fold, and scores them on its test part. Usually there is one fold.
template <Real T>
Classification<T> classify(const Pipeline& pipeline, const std::vector<Dataset>& folds, const Sources<T>& sources) {
    Classification<T> result;
    std::vector<System> systems{system_of(pipeline.classifier.kind(), pipeline, sources, &result.model)};
    for (const std::string name : {"majority", "modifier-majority", "head-majority"}) {
        if (name != systems.front().name) systems.push_back(system_of<T>(name, {name}, {}));
    }
    static_cast<Evaluation&>(result) = evaluate(systems, folds);

    for (const Dataset& data : folds) {
        const Leakage shared = leakage(data.train.compounds, data.test.compounds);
        result.overlap.compounds += std::ssize(shared.compounds);
        result.overlap.modifiers += std::ssize(shared.modifiers);
        result.overlap.heads += std::ssize(shared.heads);
        if (sources.empty() || sources.front().kind != SourceKind::text) continue;
        result.overlap.twins +=
            std::ssize(vector_twins(sources.front().store, data.train.compounds, data.test.compounds, pipeline.keys));
    }
    const Compounds compounds = compounds_of(folds);
    for (std::size_t s = 0; s < result.model.channels.size(); ++s) {
        const auto add = [&](const char* role, const std::vector<std::string>& words) {
            result.stores.push_back({sources[s].name, role, look_up(sources[s].store, words, pipeline.keys).coverage});
        };
        if (sources[s].kind == SourceKind::contextual) {
            add("compounds", phrases(compounds));
        } else {
            add("modifiers", constituents(compounds, &Compound::modifier));
            add("heads", constituents(compounds, &Compound::head));
        }
    }
    for (std::size_t s = 1; s < systems.size(); ++s) {
        result.p.push_back(mcnemar(result.test.labels, result.systems[0].predicted, result.systems[s].predicted).p);
    }
    result.holm_p = holm(result.p);
    return result;
}

}  // namespace nnc
