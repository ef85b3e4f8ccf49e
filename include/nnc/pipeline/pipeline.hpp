#pragma once

#include <algorithm>
#include <nnc/classify/calibration.hpp>
#include <nnc/data/leakage.hpp>
#include <nnc/data/split.hpp>
#include <nnc/eval/metrics.hpp>
#include <nnc/pipeline/built_ins.hpp>
#include <nnc/pipeline/checks.hpp>
#include <nnc/pipeline/pipeline_model.hpp>
#include <optional>
#include <set>
#include <utility>
#include <vector>

namespace nnc {

/// A composer and a classifier, fitted as one on any stores. The classifier learns from the training part alone, and
/// the validation part chooses settings and calibrates. Without one, a fifth of the training rows stands in for it, and
/// the model is then fitted again on them all. The test part's labels are never read.
///
///     const nnc::Pipeline pipeline{.classifier = nnc::LinearSvm{.c = 2}, .composer = "alm:components=20"};
///     const auto model = pipeline.fit<float>(data, {{"text", vectors}});
struct Pipeline {
    AnyClassifier classifier = "svm";
    AnyComposer composer = "concat";
    std::optional<bool> search{};  ///< Whether to choose settings. By default only the name "kernel" does.
    bool calibrate = true;         ///< Whether to give probabilities, if the classifier has decision values.
    /// Of all but images. At length 1, which composed vectors then get too, no answer depends on a vector's length.
    Scaling scaling{Scaling::unit};
    /// By default, as long as the first text vectors: each of length 1 if those are, and else by one factor.
    std::optional<Scaling> image_scaling{};
    /// What that fifth does not share with the other training rows. By default, whatever the test part does not.
    std::optional<SplitKind> inner_split{};
    KeyRules keys{};
    Seed seed = 0;
    Progress progress{};

    /// False for a classifier that reads only the words, such as a baseline.
    template <Real T = float>
    bool reads_vectors() const {
        return classifier.get<T>().reads_vectors;
    }

    template <Real T>
    PipelineModel<T> fit(const Dataset& data, const Sources<T>& sources) const {
        require_training_rows(data.train.size(), data.train.labels);
        Components<T> parts{composer.get<T>(), classifier.get<T>()};
        require(!sources.empty() || !parts.classifier.reads_vectors, "the classifier ", classifier.kind(),
                " needs vectors");
        require(search != true || parts.classifier.search || parts.composer.candidates, "the classifier ",
                classifier.kind(), " has no settings to search for");
        const bool searching = search.value_or(parts.classifier.searches_by_default);
        const bool calibrating = calibrate && parts.classifier.has_decision_values;
        if ((!searching && !calibrating) || can_validate(data)) return fit_best(parts, data, sources, searching);

        std::optional<CalibrationModel> calibration;
        try {
            calibration = fit_best(parts, with_validation(data), sources, searching).calibration;
        } catch (const TooLittleData&) {
            if (search == true) throw;  // What was not asked for is done without.
        }
        PipelineModel<T> model = fit_once(parts, data, sources, false);
        model.calibration = std::move(calibration);
        return model;
    }

private:
    template <Real T>
    struct Components {
        detail::ErasedComposer<T> composer;
        detail::ErasedClassifier<T> classifier;
    };

    static bool can_validate(const Dataset& data) {
        const Labels classes = distinct(data.train.labels);
        const Labels& held_out = data.val.labels;
        return classes.size() > 1 &&
               std::find_first_of(held_out.begin(), held_out.end(), classes.begin(), classes.end()) != held_out.end();
    }

    static SplitKind kind_of_split(const Dataset& data) {
        constexpr Index beyond_chance = 50;
        if (data.test.size() < beyond_chance) return SplitKind::random;
        const Leakage shared = leakage(data.train.compounds, data.test.compounds);
        if (shared.words.empty()) return SplitKind::lexical_full;
        if (shared.heads.empty()) return SplitKind::lexical_head;
        return shared.modifiers.empty() ? SplitKind::lexical_mod : SplitKind::random;
    }

    Dataset with_validation(const Dataset& data) const {
        const Compounds& training = data.train.compounds;
        require_enough(std::set(training.begin(), training.end()).size() >= 20,
                       "a search for settings needs a validation part, or 20 training compounds to take one from");
        Dataset inner = Split{.kind = inner_split ? *inner_split : kind_of_split(data), .val = 0, .seed = seed}
                            .apply({data.relations, data.train})
                            .data;
        inner.val = std::exchange(inner.test, data.test);
        require_enough(can_validate(inner), "a search for settings needs held-out rows of the training relations");
        return inner;
    }

    /// With the composer's candidate that has the best validation F1. `parts` become those that were chosen.
    template <Real T>
    PipelineModel<T> fit_best(Components<T>& parts, const Dataset& data, const Sources<T>& sources,
                              bool searching) const {
        if (search != true || !parts.composer.candidates) return fit_once(parts, data, sources, searching);
        const Components<T> given = parts;
        PipelineModel<T> best;
        double best_f1 = -1;
        for (const auto& candidate : given.composer.candidates()) {
            Components<T> tried{candidate, given.classifier};
            PipelineModel<T> model = fit_once(tried, data, sources, searching);
            const double f1 = score(data.val.labels, model.answer(data.val.compounds, sources).predicted).weighted.f1;
            if (f1 <= best_f1) continue;
            best_f1 = f1;
            best = std::move(model);
            parts = std::move(tried);
        }
        require(best_f1 >= 0, "the composer ", composer.kind(), " has no candidates");
        return best;
    }

    template <Real T>
    PipelineModel<T> fit_once(Components<T>& parts, const Dataset& data, const Sources<T>& sources,
                              bool searching) const {
        PipelineModel<T> model{
            .relations = data.relations, .training = data.train, .classes = distinct(data.train.labels)};
        if (parts.classifier.reads_vectors) model.channels = scaled_channels(data.train.compounds, sources);
        for (std::size_t s = 0; s < model.channels.size(); ++s) {
            fit_composer(model.channels[s], parts.composer, data, sources[s]);
        }
        const detail::Examples<T> train{data.train, model.features(data.train.compounds, sources)};
        const detail::Examples<T> val{data.val, model.features(data.val.compounds, sources)};
        if (searching && parts.classifier.search) {
            std::tie(parts.classifier, model.classifier) = parts.classifier.search(train, val, progress);
        } else {
            model.classifier = parts.classifier.fit(train, progress);
        }
        if (searching) model.tuned_on = data.val.compounds;
        model.settings = parts.classifier.settings;
        if (!parts.composer.settings.empty()) model.settings += "; composer: " + parts.composer.settings;
        if (calibrate && model.classifier.decision_values && can_validate(data)) {
            const Matrix<T> scores = model.classifier.decision_values(data.val.compounds, val.features);
            model.calibration = Calibration{}.fit(scores, data.val.labels, model.classes);
        }
        return model;
    }

    /// Raw image features would swamp the text, and change what C means, so they come last and are scaled to it.
    template <Real T>
    std::vector<Channel<T>> scaled_channels(const Compounds& training, const Sources<T>& sources) const {
        std::vector<Channel<T>> channels(sources.size());
        double length = 0;
        for (std::size_t s = 0; s < sources.size(); ++s) {
            detail::require_coverage(sources[s], training, keys, "training");
            if (sources[s].kind == SourceKind::image) continue;
            channels[s] = Channel<T>::of(sources[s], training, scaling, keys);
            const bool sets_length = length == 0 && sources[s].kind != SourceKind::lexicon;
            if (sets_length && scaling.to == Scaling::none) length = channels[s].record.mean_length();
        }
        const Scaling as_text =
            scaling.to == Scaling::unit ? scaling : Scaling{Scaling::mean_length, length > 0 ? length : 1};
        for (std::size_t s = 0; s < sources.size(); ++s) {
            if (sources[s].kind != SourceKind::image) continue;
            channels[s] = Channel<T>::of(sources[s], training, image_scaling.value_or(as_text), keys);
        }
        return channels;
    }

    template <Real T>
    void fit_composer(Channel<T>& channel, const detail::ErasedComposer<T>& method, const Dataset& data,
                      const Source<T>& source) const {
        if (source.kind == SourceKind::lexicon || source.kind == SourceKind::contextual) return;
        Triples<T> known;
        if (method.learns) {
            known = channel.triples(source, detail::learning_phrases(source, data.train.compounds, data.held_out()));
        }
        channel.learn(method, known, progress);
        channel.unit_phrases = channel.scaling && channel.scaling->unit;
    }
};

}  // namespace nnc
