#pragma once

#include <algorithm>
#include <array>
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
        std::sort(rows.begin(), rows.end());
        all.push_back({data.relations, data.train.take(rows), {}, data.test});
    }
    return all;
}

/// A softmax on weighted rows, which starts from the model without images if there is one.
template <Real T>
struct ContinuedSoftmax {
    Softmax softmax;
    Sample weights;
    const LinearModel<T>* first;

    LinearModel<T> fit(const Features<T>& x, const Labels& labels) const {
        if (first == nullptr) return softmax.fit(x, labels, {weights});
        const Index known = first->weights.cols() - 1;
        LinearModel<T> start{first->classes, Matrix<T>::Zero(first->weights.rows(), x.cols() + 1)};
        start.weights.leftCols(known) = first->weights.leftCols(known);
        start.weights.rightCols(1) = first->weights.rightCols(1);
        return softmax.fit(x, labels, {weights, &start});
    }
};

/// A row that was drawn again becomes a weight. That and the warm start halve the time. The system of one source must
/// run first, and leaves its model in `alone`.
template <Real T>
System softmax_system(const std::string& name, const Softmax& softmax, const Pipeline& scalings,
                      const Sources<T>& sources, PipelineModel<T>& alone) {
    const auto predict = [=, &alone](Dataset data) {
        const bool first = sources.size() == 1;
        if (first) alone = {};
        ContinuedSoftmax<T> classifier{softmax, {}, alone.classifier.template as<LinearModel<T>>()};
        const Part drawn = std::exchange(data.train, {});
        for (Index i = 0; i < drawn.size(); ++i) {
            if (i > 0 && at(drawn.compounds, i) == at(drawn.compounds, i - 1) &&
                at(drawn.labels, i) == at(drawn.labels, i - 1)) {
                ++classifier.weights.back();
            } else {
                data.train.append(drawn.take(std::array{i}));
                classifier.weights.push_back(1);
            }
        }
        Pipeline pipeline = scalings;
        pipeline.classifier = AnyClassifier::in<T>(std::move(classifier));
        return system_of(name, pipeline, sources, first ? &alone : nullptr).predict(data);
    };
    return {name, predict};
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
    Pipeline pipeline{.calibrate = false, .scaling = settings.scaling};
    PipelineModel<T> first;
    const Source<T> encoder{"contextual", contextual, SourceKind::contextual};
    std::vector<System> systems{softmax_system<T>("alone", settings.softmax, pipeline, {encoder}, first)};
    if (!run.images.empty()) {
        const Source<T> images{"images", run.inputs.images.front().vectors, SourceKind::image};
        for (const std::string kind : {"raw", "unit"}) {
            pipeline.image_scaling = Scaling{kind == "raw" ? Scaling::none : Scaling::unit};
            systems.push_back(softmax_system<T>(kind, settings.softmax, pipeline, {encoder, images}, first));
            table.columns.insert(table.columns.end(),
                                 {kind + " images", kind + " change", kind + " eps", kind + " bound", kind + " p"});
        }
        table.note =
            "Images stand beside the contextual vectors: raw as in the file, unit at length 1. Eps is the violation "
            "ratio "
            "of Almost Stochastic Order, and 0 if images are ahead at every quantile. p is of the F1 over all runs, "
            "with "
            "test rows that share a word taken as dependent. * Images are better both across the runs, by that order, "
            "and "
            "across the test words, each at " +
            run.correction() + '.';
    }
    const AlmostStochasticOrder order{
        .confidence = 1 - settings.alpha, .comparisons = run.family, .seed = settings.seed};
    run.each_configuration("Table 7", [&](const Configuration& configuration) {
        const Evaluation runs = run.evaluate(systems, resamples(configuration.data, settings.runs, settings.seed),
                                             "Table 7", configuration.name);
        const Sample alone = fold_f1(runs.systems[0]);
        std::vector<Cell> row{configuration.name};
        if (!alone.empty()) row.insert(row.end(), {percent_cell(mean(alone)), percent_cell(standard_deviation(alone))});
        for (std::size_t s = 1; s < systems.size() && !alone.empty() && runs.systems[s].why_blank.empty(); ++s) {
            const Sample both = fold_f1(runs.systems[s]);
            const StochasticOrder found = order.test(both, alone);
            row.push_back(percent_cell(mean(both)));
            const Difference gain = runs.compare(0, s, Measure::weighted_f1);
            row.back().starred = found.better && gain.difference > 0 && run.significant(gain.p);
            row.insert(row.end(), {percent_cell(mean(both) - mean(alone)), number_cell(found.violation, 2),
                                   number_cell(found.bound, 2), p_cell(gain.p)});
        }
        row.resize(table.columns.size());
        table.add(std::move(row));
    });
    return table;
}

}  // namespace nnc::detail
