#pragma once

#include <algorithm>
#include <nnc/classify/calibration.hpp>
#include <nnc/data/split.hpp>
#include <nnc/eval/metrics.hpp>
#include <nnc/pipeline/built_ins.hpp>
#include <nnc/pipeline/pipeline_model.hpp>
#include <optional>
#include <set>
#include <utility>
#include <vector>

namespace nnc {

/// A composer and a classifier, fitted as one on any stores. The classifier learns from the training part alone; the
/// validation part chooses settings and calibrates, and the test part's labels are never read.
///
///     const nnc::Pipeline pipeline{.classifier = nnc::LinearSvm{.c = 2}, .composer = "alm:components=20"};
///     const auto model = pipeline.fit<float>(data, {{"text", vectors}});
struct Pipeline {
    AnyClassifier classifier = "svm";
    AnyComposer composer = "concat";
    /// Whether to choose settings on the validation part. By default the kernel does, unless it is given some.
    std::optional<bool> search{};
    bool calibrate = true;  ///< With no validation part, on a second fit that leaves out a fifth of the rows.
    std::optional<Scaling> image_scaling{};  ///< By default to the mean length of the first text vectors, or of 1.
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
        require(search != true || !data.val.empty(), "a search for settings needs a validation part");
        const bool searching = search.value_or(parts.classifier.searches_by_default && !data.val.empty());
        PipelineModel<T> model = fit_best(parts, data, sources, searching);
        const Compounds& training = data.train.compounds;
        if (calibrate && !model.calibration && parts.classifier.has_decision_values &&
            std::set(training.begin(), training.end()).size() >= 20) {
            auto inner = Split{.val = 0, .seed = seed}.apply({data.relations, data.train}).data;
            std::swap(inner.val, inner.test);
            if (can_calibrate(inner)) model.calibration = fit_once(parts, inner, sources, false).calibration;
        }
        return model;
    }

private:
    template <Real T>
    struct Components {
        detail::ErasedComposer<T> composer;
        detail::ErasedClassifier<T> classifier;
    };

    static bool can_calibrate(const Dataset& data) {
        const Labels classes = distinct(data.train.labels);
        const Labels& held_out = data.val.labels;
        return classes.size() > 1 &&
               std::find_first_of(held_out.begin(), held_out.end(), classes.begin(), classes.end()) != held_out.end();
    }

    /// With the composer's candidate that has the best validation F1. `parts` become those that were chosen.
    template <Real T>
    PipelineModel<T> fit_best(Components<T>& parts, const Dataset& data, const Sources<T>& sources,
                              bool searching) const {
        if (search != true || !searching || !parts.composer.candidates)
            return fit_once(parts, data, sources, searching);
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
        PipelineModel<T> model{.relations = data.relations, .training = data.train};
        if (parts.classifier.reads_vectors) model.channels = fit_channels(parts.composer, data, sources);
        const detail::Examples<T> train{data.train, model.features(data.train.compounds, sources)};
        const detail::Examples<T> val{data.val, model.features(data.val.compounds, sources)};
        if (searching && parts.classifier.search) {
            std::tie(parts.classifier, model.classifier) = parts.classifier.search(train, val, progress);
        } else {
            model.classifier = parts.classifier.fit(train, progress);
        }
        model.settings = parts.classifier.settings;
        if (!parts.composer.settings.empty()) model.settings += "; composer: " + parts.composer.settings;
        if (calibrate && model.classifier.decision_values && can_calibrate(data)) {
            const Matrix<T> scores = model.classifier.decision_values(data.val.compounds, val.features);
            model.calibration = Calibration{}.fit(scores, data.val.labels, model.classes());
        }
        return model;
    }

    /// Raw image features would swamp the text, and change what C means, so they are fitted last and scaled to it.
    template <Real T>
    std::vector<Channel<T>> fit_channels(const detail::ErasedComposer<T>& method, const Dataset& data,
                                         const Sources<T>& sources) const {
        std::vector<Channel<T>> channels(sources.size());
        double length = 0;
        for (std::size_t s = 0; s < sources.size(); ++s) {
            if (sources[s].kind == SourceKind::image) continue;
            channels[s] = Channel<T>::fit(data.train.compounds, sources[s], method, {}, keys, progress);
            if (length == 0 && sources[s].kind != SourceKind::lexicon) length = channels[s].record.mean_length();
        }
        const Scaling scaling = image_scaling.value_or(Scaling{Scaling::mean_length, length > 0 ? length : 1});
        for (std::size_t s = 0; s < sources.size(); ++s) {
            if (sources[s].kind != SourceKind::image) continue;
            channels[s] = Channel<T>::fit(data.train.compounds, sources[s], method, scaling, keys, progress);
        }
        return channels;
    }
};

}  // namespace nnc
