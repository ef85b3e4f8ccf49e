#pragma once

#include <algorithm>
#include <cmath>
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
        for (const auto& [name, vectors] : inputs.images) {
            require(look_up(vectors, words).coverage.found() > 0, "no constituent has a vector in ", in_quotes(name));
            images.push_back(
                {.name = name, .store = vectors, .kind = SourceKind::image, .other_phrases = settings.other_phrases});
        }
        text_source.other_phrases = settings.other_phrases;
    }

    const EmbeddingTable<T>& observed() const { return inputs.phrases ? *inputs.phrases : inputs.vectors; }

    System svm(std::string name, const AnyComposer& composer, Sources<T> sources) const {
        const Pipeline pipeline{.classifier = AnyClassifier::in<T>(settings.svm),
                                .composer = composer,
                                .calibrate = false,
                                .scaling = settings.scaling,
                                .image_scaling = settings.image_scaling};
        return system_of(std::move(name), pipeline, std::move(sources));
    }

    /// A system that has too little to learn from, or does not converge, is blank.
    Evaluation evaluate(const std::vector<System>& systems, const std::vector<Dataset>& folds, const std::string& table,
                        const std::string& configuration) {
        Evaluation found = nnc::evaluate(systems, folds, {.blanks = true});
        for (const auto& overlap : found.overlap.notes()) note(text(configuration, ": ", overlap));
        for (auto& system : found.systems) {
            if (!system.converged)
                system = {.name = system.name, .why_blank = "the fit did not converge; scale the vectors"};
            if (!system.why_blank.empty()) blanks.add({table, configuration, system.name, system.why_blank});
        }
        return found;
    }

    bool significant(double p) const { return p < settings.alpha / static_cast<double>(family); }

    std::string correction() const {
        return text("p < ", settings.alpha / static_cast<double>(family), ", which is ", settings.alpha,
                    " after Bonferroni's correction for a family of ", family, " tests");
    }

    /// Adds a system's F1, starred if it differs from the reference's, the change, its p, and McNemar's.
    void add_versus(std::vector<Cell>& row, const Part& test, const Labels& reference, const Labels& system) const {
        const bool blank = reference.empty() || system.empty();
        const double p = blank ? NAN : ClusteredTest{}.test(test, reference, system, Measure::weighted_f1).p;
        const double f1 = weighted_f1(test.labels, system);
        row.push_back(percent_cell(f1));
        row.back().starred = significant(p);
        row.insert(row.end(), {percent_cell(f1 - weighted_f1(test.labels, reference)), p_cell(p),
                               p_cell(blank ? NAN : mcnemar(test.labels, reference, system).p)});
    }

    std::string versus_note() const {
        return "* The F1 differs from that of text alone, with rows that share a word taken as dependent, at " +
               correction() + ". McNemar's test, the paper's, takes rows as independent.";
    }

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
    Sources<T> images;
    Table blanks{"blanks", "Why each blank score is blank.", {"Table", "Configuration", "System", "Reason"}};
    std::vector<std::string> notes;
};

}  // namespace nnc::detail
