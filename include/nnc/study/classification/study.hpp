#pragma once

#include <nnc/data/leakage.hpp>
#include <nnc/embed/twins.hpp>
#include <nnc/eval/compare.hpp>
#include <nnc/pipeline/evaluate.hpp>
#include <nnc/stats/corrections.hpp>
#include <nnc/study/classification/learning_curve.hpp>
#include <optional>
#include <string>
#include <utility>
#include <vector>

namespace nnc {

/// A pipeline's scores, and after them the baselines'. Over several folds, the counts are summed.
template <Real T>
struct Classification : Evaluation {
    /// The pipeline against one baseline. NaN if the fit did not converge.
    struct Test {
        double p, holm_p;  ///< Of the ClusteredTest on accuracy, and corrected for the number of baselines.
        double f1_p, mcnemar_p;
    };
    struct Shared {
        Index compounds = 0, modifiers = 0, heads = 0;  ///< Distinct, and in both train and test as they were given.
        Index twins = 0;                                ///< Unseen test words that have a training word's text vector.
    };

    std::vector<Test> tests{};       ///< One for each baseline.
    std::vector<StoreUse> stores{};  ///< Over all parts.
    Shared shared{};
    std::vector<std::string> notes{};       ///< Which rows were left out, and why.
    PipelineModel<T> model{};               ///< Of the last fold.
    std::vector<std::string> fold_names{};  ///< For the caller to add, if they are not 1, 2 and so on.
    std::optional<Curve> curve{};           ///< For the caller to add.
};

/// The system, and after it the majority baselines.
template <Real T = float>
std::vector<System> with_baselines(const System& system) {
    std::vector<System> systems{system};
    for (const std::string name : {"majority", "modifier-majority", "head-majority"}) {
        if (name != system.name) systems.push_back(system_of<T>(name, {name}, {}));
    }
    return systems;
}

namespace detail {

/// `result.model` is there once the system has run.
template <Real T>
void score_beside_baselines(Classification<T>& result, const System& system, const std::vector<Dataset>& folds,
                            const Sources<T>& sources, const Progress& progress) {
    static_cast<Evaluation&>(result) = evaluate(with_baselines<T>(system), folds, {.progress = progress});
    result.notes = result.overlap.notes();
    Sample p;
    for (std::size_t s = 1; s < result.systems.size(); ++s) {
        const double f1_p = result.compare(s, 0, Measure::weighted_f1).p;
        p.push_back(result.compare(s, 0).p);
        result.tests.push_back(
            {p.back(), p.back(), f1_p,
             mcnemar(result.test.labels, result.systems[0].predicted, result.systems[s].predicted).p});
    }
    if (result.systems[0].converged) p = holm(p);
    for (std::size_t b = 0; b < p.size(); ++b) result.tests[b].holm_p = p[b];

    const auto& channels = result.model.channels;
    if (!channels.empty()) result.stores = coverage_of(sources, compounds_of(folds), channels[0].record.keys);
    for (const Dataset& data : folds) {
        const Leakage both = leakage(data.train.compounds, data.test.compounds);
        result.shared.compounds += std::ssize(both.compounds);
        result.shared.modifiers += std::ssize(both.modifiers);
        result.shared.heads += std::ssize(both.heads);
        if (channels.empty() || sources[0].kind != SourceKind::text) continue;
        result.shared.twins += std::ssize(
            vector_twins(sources[0].store, data.train.compounds, data.test.compounds, channels[0].record.keys));
    }
}

}  // namespace detail

/// Fits the pipeline and the baselines on each fold, and scores them on its test part. Usually there is one fold.
template <Real T>
Classification<T> classify(const Pipeline& pipeline, const std::vector<Dataset>& folds, const Sources<T>& sources) {
    Classification<T> result;
    const System system = system_of(pipeline.classifier.kind(), pipeline, sources, &result.model);
    detail::score_beside_baselines(result, system, folds, sources, folds.size() > 1 ? pipeline.progress : Progress{});
    return result;
}

/// Scores a fitted model on the test part of the data, or on all its rows if it has none, beside baselines from the
/// model's own training rows. Compounds that the model was trained or tuned on are left out, and so are those whose
/// observed vector its composer learned from.
template <Real T>
Classification<T> score_model(const PipelineModel<T>& model, const Dataset& labelled, const Sources<T>& sources) {
    model.require_same(sources);
    Dataset data{model.relations, model.training};
    Part given = labelled.test.empty() ? labelled.pooled().train : labelled.test;
    for (Label& label : given.labels) label = data.relations.add(relation_name(labelled.relations, label));
    Compounds seen = model.tuned_on;
    seen.insert(seen.end(), data.train.compounds.begin(), data.train.compounds.end());
    data.test = detail::without(given, detail::compound_keys(seen));
    require(!data.test.empty(), "the model was trained or tuned on all ", given.size(), " of these compounds");
    for (const Channel<T>& channel : model.channels) {
        const Compounds learned = take(data.test.compounds, channel.learned.positions_in(data.test.compounds));
        data.test = detail::without(data.test, detail::compound_keys(learned));
    }
    require(!data.test.empty(),
            "the model's composer learned from the observed vectors of all these compounds; train it on a list of "
            "other phrases");

    Classification<T> result;
    result.model = model;
    const System saved{"model", [&](const Dataset& fold) { return detail::output_of(model, fold.test, sources); }};
    detail::score_beside_baselines(result, saved, {data}, sources, {});
    if (const Index known = given.size() - data.test.size(); known > 0) {
        result.notes.push_back(
            text(known, " rows were left out, since the model was trained or tuned on their compounds."));
    }
    if (!model.channels.empty() && model.channels[0].record.version == 1) {
        result.notes.emplace_back(
            "A version 1 model does not record its validation compounds, so none of those could be left out.");
    }
    return result;
}

}  // namespace nnc
