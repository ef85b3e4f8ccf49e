#pragma once

#include <algorithm>
#include <cmath>
#include <nnc/embed/transformed.hpp>
#include <nnc/eval/compare.hpp>
#include <nnc/report/comparison.hpp>
#include <nnc/study/grounding/inputs.hpp>
#include <string>
#include <utility>
#include <vector>

namespace nnc::detail {

/// Each word once, from the given sides.
inline std::vector<std::string> distinct_words(const Compounds& compounds, const std::vector<Side>& sides) {
    Vocabulary seen;
    std::vector<std::string> words;
    for (const auto& compound : compounds) {
        for (const Side side : sides) {
            if (seen.add(compound.*side) == std::ssize(words)) words.push_back(compound.*side);
        }
    }
    return words;
}

/// No predictions stand for a system that could not be fitted, or has no rows to be tested on.
inline double weighted_f1(const Labels& gold, const Labels& predicted) {
    return predicted.empty() ? std::nan("") : score(gold, predicted).weighted.f1;
}

/// What the tables of one study share: the checked inputs, the systems, and the notes for the reader.
template <Real T>
class GroundingRun {
public:
    GroundingRun(const GroundingInputs<T>& given, const GroundingSettings& chosen) : inputs(given), settings(chosen) {
        const Index count = std::ssize(inputs.configurations);
        require(count > 0, "the study needs at least one configuration");
        require(family >= count, "a family of ", family, " tests cannot hold ", count, " configurations");
        require(settings.alpha > 0 && settings.alpha < 1, "alpha must be between 0 and 1, but is ", settings.alpha);
        require(settings.runs >= 2, "Table 7 needs at least 2 runs, but got ", settings.runs);
        if (inputs.phrases) text_source.observed = *inputs.phrases;
        const double length = mean_length(look_up(inputs.vectors, words).vectors);
        for (const auto& [name, vectors] : inputs.images) {
            require(look_up(vectors, words).coverage.found() > 0, "no constituent has a vector in ", in_quotes(name));
            const Scaling scaling = settings.image_scaling.value_or(Scaling{Scaling::mean_length, length});
            images.push_back({name, fit_transformed(vectors, scaling)});
        }
    }

    const EmbeddingTable<T>& observed() const { return inputs.phrases ? *inputs.phrases : inputs.vectors; }

    System svm(std::string name, const AnyComposer& composer, Sources<T> sources) const {
        const Pipeline pipeline{
            .classifier = AnyClassifier::in<T>(settings.svm), .composer = composer, .calibrate = false};
        return system_of(std::move(name), pipeline, std::move(sources));
    }

    /// A system with too little to learn from is blank. `what` names the cells in a warning.
    Evaluation evaluate(const std::vector<System>& systems, const std::vector<Dataset>& folds,
                        const std::string& what) {
        Evaluation found = nnc::evaluate(systems, folds, {.blanks = true});
        for (const auto& system : found.systems) {
            if (!system.converged) note("Warning: a fit did not converge in " + what + '.');
        }
        return found;
    }

    bool significant(double p) const { return p < settings.alpha / static_cast<double>(family); }

    std::string correction() const {
        return text("p < ", settings.alpha / static_cast<double>(family), ", which is ", settings.alpha,
                    " after Bonferroni's correction for a family of ", family, " tests");
    }

    /// Adds a system's F1, starred if McNemar's test tells it from the reference, the change in F1, and p.
    void add_versus(std::vector<Cell>& row, const Labels& gold, const Labels& reference, const Labels& system) const {
        const double p = reference.empty() || system.empty() ? std::nan("") : mcnemar(gold, reference, system).p;
        const double f1 = weighted_f1(gold, system);
        row.push_back(percent_cell(f1));
        row.back().starred = significant(p);
        row.insert(row.end(), {percent_cell(f1 - weighted_f1(gold, reference)), p_cell(p)});
    }

    std::string versus_note() const { return "* McNemar's test against text alone gives " + correction() + '.'; }

    /// Calls `visit(configuration)` for each, and reports progress.
    template <class Visit>
    void each_configuration(std::string_view stage, const Visit& visit) const {
        const std::size_t count = inputs.configurations.size();
        for (std::size_t i = 0; i < count; ++i) {
            settings.progress(stage, static_cast<double>(i) / static_cast<double>(count));
            visit(inputs.configurations[i]);
        }
        settings.progress(stage, 1);
    }

    void note(std::string message) {
        if (std::find(notes.begin(), notes.end(), message) == notes.end()) notes.push_back(std::move(message));
    }

    const GroundingInputs<T>& inputs;
    const GroundingSettings& settings;
    Index family = settings.family != 0 ? settings.family : std::max<Index>(8, std::ssize(inputs.configurations));
    Compounds compounds = all_compounds(inputs.configurations);
    std::vector<std::string> words = distinct_words(compounds, {&Compound::modifier, &Compound::head});
    Source<T> text_source{"text", inputs.vectors};
    Sources<T> images;  ///< Scaled.
    std::vector<std::string> notes;
};

}  // namespace nnc::detail
