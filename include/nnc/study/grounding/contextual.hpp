#pragma once

#include <nnc/stats/stochastic_order.hpp>
#include <nnc/study/grounding/run.hpp>
#include <string>
#include <utility>
#include <vector>

// Table 7. The encoder is frozen and the softmax is convex, so runs differ only by resampling the training part.

namespace nnc::detail {

/// The data with a bootstrap resample of its training part, for each run.
inline std::vector<Dataset> resamples(const Dataset& data, Index runs, Seed seed) {
    std::vector<Dataset> all;
    for (Index run = 0; run < runs; ++run) {
        Random random(seed, run);
        std::vector<Index> rows(as_size(data.train.size()));
        for (Index& row : rows) row = random.below(data.train.size());
        all.push_back({data.relations, data.train.take(rows), {}, data.test});
    }
    return all;
}

inline Sample fold_f1(const Evaluation::Result& system) {
    Sample each;
    for (const auto& fold : system.folds) each.push_back(fold.scores.weighted.f1);
    return each;
}

template <Real T>
Table contextual_table(GroundingRun<T>& run, const EmbeddingTable<T>& contextual) {
    const GroundingSettings& settings = run.settings;
    Table table{"table7",
                text("Table 7. Weighted F1 of a softmax on contextual vectors: the mean of ", settings.runs,
                     " runs on resamples of the training part."),
                {"Configuration", "alone", "SD"}};
    Pipeline pipeline{.classifier = AnyClassifier::in<T>(settings.softmax), .calibrate = false};
    const Source<T> encoder{"contextual", contextual, SourceKind::contextual};
    std::vector<System> systems{system_of<T>("alone", pipeline, {encoder})};
    if (!run.images.empty()) {
        const Source<T> images{"images", run.inputs.images.front().vectors, SourceKind::image};
        for (const std::string kind : {"raw", "unit"}) {
            pipeline.image_scaling = Scaling{kind == "raw" ? Scaling::none : Scaling::unit};
            systems.push_back(system_of<T>(kind, pipeline, {encoder, images}));
            table.columns.insert(table.columns.end(),
                                 {kind + " images", kind + " change", kind + " eps", kind + " bound"});
        }
        table.note = text(
            "Images stand beside the contextual vectors: raw as in the file, unit at length 1. Eps is the violation "
            "ratio of Almost Stochastic Order, and 0 if images are ahead at every quantile. * Its upper bound is below "
            "0.5, at ",
            100 * (1 - settings.alpha), "% confidence after Bonferroni's correction for a family of ", run.family,
            " tests.");
    }
    const AlmostStochasticOrder order{
        .confidence = 1 - settings.alpha, .comparisons = run.family, .seed = settings.seed};
    run.each_configuration("Table 7", [&](const Configuration& configuration) {
        const Evaluation runs = run.evaluate(systems, resamples(configuration.data, settings.runs, settings.seed),
                                             "Table 7, " + configuration.name);
        const Sample alone = fold_f1(runs.systems[0]);
        std::vector<Cell> row{configuration.name};
        if (!alone.empty()) row.insert(row.end(), {percent_cell(mean(alone)), percent_cell(standard_deviation(alone))});
        for (std::size_t s = 1; s < systems.size() && !alone.empty() && runs.systems[s].why_blank.empty(); ++s) {
            const Sample both = fold_f1(runs.systems[s]);
            const StochasticOrder found = order.test(both, alone);
            row.push_back(percent_cell(mean(both)));
            row.back().starred = found.better;
            row.insert(row.end(), {percent_cell(mean(both) - mean(alone)), number_cell(found.violation, 2),
                                   number_cell(found.bound, 2)});
        }
        row.resize(table.columns.size());
        table.add(std::move(row));
    });
    return table;
}

}  // namespace nnc::detail
