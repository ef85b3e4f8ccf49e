#pragma once

#include <nnc/stats/stochastic_order.hpp>
#include <nnc/study/grounding/run.hpp>
#include <string>
#include <utility>
#include <vector>

// Table 7. The encoder is frozen and the softmax is convex, so runs differ only by resampling the training part.
namespace nnc::detail {

/// A bootstrap resample of the training part, as the rows that were drawn and how often each was.
inline std::pair<Dataset, Sample> resample_training(const Dataset& data, Random random) {
    Sample counts(as_size(data.train.size()));
    for (Index i = 0; i < data.train.size(); ++i) ++at(counts, random.below(data.train.size()));
    std::vector<Index> rows;
    for (Index i = 0; i < data.train.size(); ++i) {
        if (at(counts, i) > 0) rows.push_back(i);
    }
    return {{.train = data.train.take(rows), .test = data.test}, take(counts, rows)};
}

/// On one resample, adds to `scores` the F1 of the contextual vectors alone and then beside each set of images.
template <Real T>
void add_run(GroundingRun<T>& run, const Configuration& configuration, const EmbeddingTable<T>& contextual,
             const std::vector<EmbeddingTable<T>>& images, Random random, std::vector<Sample>& scores) {
    const auto resample = resample_training(configuration.data, random);
    const Dataset& data = resample.first;
    const auto fit = [&](Sample& runs, const View<T>& view, const LinearModel<T>* start) {
        auto model = run.fit(run.settings.softmax, view, data.train.labels, "Table 7, " + configuration.name,
                             {resample.second, start});
        if (model) runs.push_back(weighted_f1(data.test.labels, model->predict(view.test)));
        return model;
    };
    const View<T> alone = view_of(data, Contextual{contextual});
    const auto first = fit(scores[0], alone, nullptr);
    for (std::size_t i = 0; first && i < images.size(); ++i) {
        // The model without images is a good start for the one with them.
        const View<T> both = alone.beside(run.concat(data, images[i]));
        if (!both.usable()) continue;
        LinearModel<T> start{first->classes, Matrix<T>::Zero(first->weights.rows(), both.train.cols() + 1)};
        start.weights.leftCols(alone.train.cols()) = first->weights.leftCols(alone.train.cols());
        start.weights.rightCols(1) = first->weights.rightCols(1);
        fit(scores[i + 1], both, &start);
    }
}

template <Real T>
Table contextual_table(GroundingRun<T>& run, const EmbeddingTable<T>& contextual) {
    const GroundingSettings& settings = run.settings;
    Table table{"table7",
                text("Table 7. Weighted F1 of a softmax on contextual vectors: the mean of ", settings.runs,
                     " runs on resamples of the training part."),
                {"Configuration", "alone", "SD"}};
    std::vector<EmbeddingTable<T>> images;
    if (!run.images.empty()) {
        const auto& raw = run.inputs.images.front().vectors;
        images = {raw, fit_transformed(raw, Scaling{.to = Scaling::unit})};
        for (const std::string kind : {"raw", "unit"}) {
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
    const auto all_runs = static_cast<double>(settings.runs * std::ssize(run.inputs.configurations));
    double runs_done = 0;
    for (const Configuration& configuration : run.inputs.configurations) {
        std::vector<Sample> scores(1 + images.size());
        for (Index draw = 0; draw < settings.runs; ++draw) {
            settings.progress("Table 7", runs_done++ / all_runs);
            add_run(run, configuration, contextual, images, Random(settings.seed, draw), scores);
        }
        const auto complete = [&](const Sample& runs) { return std::ssize(runs) == settings.runs; };
        std::vector<Cell> row{configuration.name};
        if (complete(scores[0]))
            row.insert(row.end(), {percent_cell(mean(scores[0])), percent_cell(standard_deviation(scores[0]))});
        for (std::size_t s = 1; s < scores.size() && complete(scores[s]); ++s) {
            const StochasticOrder found = order.test(scores[s], scores[0]);
            row.push_back(percent_cell(mean(scores[s])));
            row.back().starred = found.bound < 0.5;
            row.insert(row.end(), {percent_cell(mean(scores[s]) - mean(scores[0])), number_cell(found.violation, 2),
                                   number_cell(found.bound, 2)});
        }
        if (row.size() < table.columns.size()) {
            run.note("Table 7 has blanks for " + configuration.name + ": a resample had one relation, or no vectors.");
        }
        row.resize(table.columns.size());
        table.add(std::move(row));
    }
    settings.progress("Table 7", 1);
    return table;
}

}  // namespace nnc::detail
