#pragma once

#include <functional>
#include <nnc/data/dataset.hpp>
#include <nnc/eval/clustered.hpp>
#include <nnc/eval/metrics.hpp>
#include <nnc/eval/probabilities.hpp>
#include <nnc/pipeline/checks.hpp>
#include <nnc/pipeline/pipeline.hpp>
#include <optional>
#include <string>
#include <utility>
#include <vector>

namespace nnc {

/// Anything that learns from a data set's train and val parts, and labels its test compounds. `system_of` makes one of
/// a pipeline.
struct System {
    /// Only the labels are needed.
    struct Output {
        Labels predicted{};
        bool converged = true;
        Labels classes{};
        Matrix<double> probabilities{};  ///< A column for each of `classes`.
        std::string settings{};
    };

    std::string name{};
    std::function<Output(const Dataset&)> predict{};
};

namespace detail {

template <Real T>
System::Output output_of(const PipelineModel<T>& model, const Part& test, const Sources<T>& sources) {
    // A handful of rows may all be unknown by chance.
    for (std::size_t s = 0; s < model.channels.size() && test.size() >= 20; ++s) {
        require_coverage(sources[s], test.compounds, model.channels[s].record.keys, "test");
    }
    auto [predicted, classes, probabilities] = model.answer(test.compounds, sources);
    return {std::move(predicted), model.converged(), std::move(classes), std::move(probabilities), model.settings};
}

}  // namespace detail

/// A pipeline on its stores. If `last` is given, it receives the model of each fit.
template <Real T>
System system_of(std::string name, const Pipeline& pipeline, const Sources<T>& sources,
                 PipelineModel<T>* last = nullptr) {
    const auto predict = [=](const Dataset& data) {
        PipelineModel<T> model = pipeline.fit(data, sources);
        System::Output output = detail::output_of(model, data.test, sources);
        if (last != nullptr) *last = std::move(model);
        return output;
    };
    return {std::move(name), predict};
}

/// How some systems did on the test parts of some folds, which are pooled in order.
struct Evaluation {
    struct Probabilities {
        double log_loss = 0, calibration_error = 0;
    };
    struct Fold {
        Scores scores{};
        std::string settings{};
    };
    struct Result {
        std::string name{};
        Labels predicted{};  ///< Empty if the system is left blank.
        Scores scores{};
        std::vector<Fold> folds{};
        Matrix<double> probabilities{};  ///< A column for each relation; empty unless every fold gave them.
        std::optional<Probabilities> quality{};
        bool converged = true;
        std::string why_blank{};

        /// Weighted, or NaN if the system is left blank.
        double f1() const { return predicted.empty() ? std::nan("") : scores.weighted.f1; }
    };

    Vocabulary relations{};
    Part test{};
    Index folds = 0, train_rows = 0, val_rows = 0;
    std::vector<Result> systems{};
    Overlap overlap{};  ///< Summed over the folds.

    /// The second system less the first, by the ClusteredTest. All NaN if either is blank or did not converge.
    Difference compare(std::size_t first, std::size_t second, Measure measure = Measure::accuracy) const {
        for (const Result* one : {&systems.at(first), &systems.at(second)}) {
            if (!one->why_blank.empty() || !one->converged) return {NAN, NAN, NAN, NAN};
        }
        return ClusteredTest{}.test(test, systems[first].predicted, systems[second].predicted, measure);
    }
};

/// How `evaluate` runs.
struct EvaluationOptions {
    bool blanks = false;  ///< Leaves a system with TooLittleData blank, rather than throw.
    Progress progress{};
    std::string stage = "evaluating";  ///< What progress calls it.
};

namespace detail {

/// Adds a system's output on the fold whose test rows begin at `first` in the pool.
inline void add_fold(Evaluation::Result& result, const System::Output& output, const Dataset& data, Index first) {
    for (const Label label : distinct(output.predicted)) relation_name(data.relations, label);
    result.folds.push_back({score(data.test.labels, output.predicted), output.settings});
    result.predicted.insert(result.predicted.end(), output.predicted.begin(), output.predicted.end());
    result.converged = result.converged && output.converged;
    Matrix<double>& pooled = result.probabilities;
    if (output.probabilities.size() == 0 || pooled.rows() != first) {
        pooled.resize(0, 0);
        return;
    }
    require_probabilities(data.test.labels, output.probabilities, output.classes);
    pooled.conservativeResize(first + data.test.size(), data.relations.size());
    pooled.bottomRows(data.test.size()).setZero();
    for (Index k = 0; k < std::ssize(output.classes); ++k) {
        relation_name(data.relations, at(output.classes, k));
        pooled.col(at(output.classes, k)).tail(data.test.size()) = output.probabilities.col(k);
    }
}

inline void add_pooled_scores(Evaluation::Result& result, const Labels& gold) {
    result.scores = score(gold, result.predicted);
    if (result.probabilities.size() == 0) return;
    Labels all(as_size(result.probabilities.cols()));
    std::iota(all.begin(), all.end(), Label{0});
    result.quality = {log_loss(gold, result.probabilities, all), calibration_error(gold, result.probabilities, all)};
}

}  // namespace detail

/// Fits each system on each fold, and scores it on the test parts. Every table of scores in nnc comes from here,
/// and so passes the same checks: no compound is in two parts, the test's labels occur in training, the stores cover
/// the words, and a composer has enough to learn from.
///
///     const auto result = nnc::evaluate({nnc::system_of("svm", {}, sources), mine}, folds);
inline Evaluation evaluate(const std::vector<System>& systems, const std::vector<Dataset>& folds,
                           const EvaluationOptions& options = {}) {
    require(!systems.empty() && !folds.empty(), "an evaluation needs a system and some data");
    Evaluation all{.relations = folds.front().relations, .folds = std::ssize(folds)};
    for (const System& system : systems) all.systems.push_back({system.name});
    const auto attempt = [&](Evaluation::Result& result, const auto& step) {
        try {
            if (result.why_blank.empty()) step();
        } catch (const TooLittleData& error) {
            std::string why = error.what();
            for (const auto& note : all.overlap.notes()) why += "; " + note.substr(0, note.size() - 1);
            require_enough(options.blanks, why);
            result = {.name = result.name, .why_blank = why};
        }
    };
    const std::string mismatch = detail::label_mismatch(folds);
    double done = 0;
    for (const Dataset& given : folds) {
        require(given.relations == all.relations, "the folds must share one table of relations");
        const Dataset data = detail::separated(given, all.overlap);
        for (std::size_t s = 0; s < systems.size(); ++s) {
            options.progress(options.stage, done++ / static_cast<double>(systems.size() * folds.size()));
            attempt(all.systems[s], [&] {
                require_enough(!data.train.empty() && !data.test.empty(), "there are no training rows or no test rows");
                require_enough(mismatch.empty(), mismatch);
                detail::add_fold(all.systems[s], systems[s].predict(data), data, all.test.size());
            });
        }
        all.train_rows += data.train.size();
        all.val_rows += data.val.size();
        all.test.append(data.test);
    }
    for (Evaluation::Result& result : all.systems) {
        if (result.why_blank.empty()) detail::add_pooled_scores(result, all.test.labels);
    }
    options.progress(options.stage, 1);
    return all;
}

}  // namespace nnc
