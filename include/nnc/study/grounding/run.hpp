#pragma once

#include <algorithm>
#include <cmath>
#include <nnc/compose/full_add.hpp>
#include <nnc/compose/modality.hpp>
#include <nnc/embed/transformed.hpp>
#include <nnc/eval/compare.hpp>
#include <nnc/report/comparison.hpp>
#include <nnc/study/grounding/inputs.hpp>
#include <optional>
#include <string>
#include <utility>
#include <vector>

namespace nnc::detail {

/// One dataset seen through one or more modalities.
template <Real T>
struct View {
    Features<T> train{};
    Features<T> test{};
    Index triples = 0;  ///< That FullAdd learned from.

    bool usable() const {
        const auto& sought = train.coverage();
        return std::any_of(sought.begin(), sought.end(), [](const auto& one) { return one.coverage.found() > 0; });
    }

    /// Unusable if either is.
    View beside(const View& other) const {
        if (!usable() || !other.usable()) return {};
        View both = *this;
        both.train.append(other.train);
        both.test.append(other.test);
        return both;
    }
};

template <class M>
View<typename M::Scalar> view_of(const Dataset& data, const M& modality, Index triples = 0) {
    return {modality.features(data.train.compounds), modality.features(data.test.compounds), triples};
}

/// Each word once, from the given sides.
inline std::vector<std::string> distinct_words(const Compounds& compounds, const std::vector<Side>& sides = {
                                                                               &Compound::modifier, &Compound::head}) {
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

/// What the tables of one study share: the checked inputs, the fitting, and the notes for the reader.
template <Real T>
class GroundingRun {
public:
    GroundingRun(const GroundingInputs<T>& given, const GroundingSettings& chosen) : inputs(given), settings(chosen) {
        const Index count = std::ssize(inputs.configurations);
        require(count > 0, "the study needs at least one configuration");
        require(family >= count, "a family of ", family, " tests cannot hold ", count, " configurations");
        require(settings.alpha > 0 && settings.alpha < 1, "alpha must be between 0 and 1, but is ", settings.alpha);
        require(settings.runs >= 2, "Table 7 needs at least 2 runs, but got ", settings.runs);
        for (const auto& [name, data, dropped] : inputs.configurations) {
            require(!data.test.empty() && distinct(data.train.labels).size() > 1, in_quotes(name),
                    " needs test rows, and training rows of at least two relations");
            require(look_up(inputs.vectors, distinct_words(data.train.compounds)).coverage.found() > 0,
                    "no training word of ", in_quotes(name), " has a text vector");
            require(
                !inputs.contextual || look_up(*inputs.contextual, phrases(data.train.compounds)).coverage.found() > 0,
                "no training compound of ", in_quotes(name), " has a contextual vector, under a key such as olive_oil");
        }
        const double length = mean_length(look_up(inputs.vectors, words).vectors);
        for (const auto& [name, vectors] : inputs.images) {
            require(look_up(vectors, words).coverage.found() > 0, "no constituent has a vector in ", in_quotes(name));
            images.push_back(
                fit_transformed(vectors, settings.image_scaling.value_or(Scaling{Scaling::mean_length, length})));
        }
    }

    const EmbeddingTable<T>& observed() const { return inputs.phrases ? *inputs.phrases : inputs.vectors; }

    static View<T> concat(const Dataset& data, const EmbeddingTable<T>& store) {
        return view_of(data, Modality{store});
    }

    /// Unusable if there are no triples.
    View<T> full_add(const Dataset& data, const EmbeddingTable<T>& store, const EmbeddingTable<T>& wholes) const {
        const auto examples = triples(data.train.compounds, store, wholes);
        if (examples.size() == 0) return {};
        return view_of(data, Modality{store, FullAdd{settings.full_add}.fit(examples)}, examples.size());
    }

    /// No model if there is nothing to learn from. `what` names the fit in a warning.
    template <class C>
    std::optional<LinearModel<T>> fit(const C& classifier, const View<T>& view, const Labels& labels,
                                      const std::string& what, const FitOptions<T>& options = {}) {
        if (!view.usable() || distinct(labels).size() < 2) return std::nullopt;
        auto model = classifier.fit(view.train, labels, options);
        note_status(model.status.converged, what);
        return model;
    }

    /// The SVM's test predictions, or none if there is nothing to learn from or to test.
    Labels classify(const View<T>& view, const Labels& labels, const std::string& what) {
        const auto model = view.test.rows() > 0 ? fit(settings.svm, view, labels, what) : std::nullopt;
        return model ? model->predict(view.test) : Labels{};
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

    void note_status(bool converged, const std::string& what) {
        if (!converged) note("Warning: a fit did not converge in " + what + '.');
    }

    const GroundingInputs<T>& inputs;
    const GroundingSettings& settings;
    Index family = settings.family != 0 ? settings.family : std::max<Index>(8, std::ssize(inputs.configurations));
    Compounds compounds = all_compounds(inputs.configurations);
    std::vector<std::string> words = distinct_words(compounds);
    std::vector<EmbeddingTable<T>> images;  ///< Scaled.
    std::vector<std::string> notes;
};

}  // namespace nnc::detail
