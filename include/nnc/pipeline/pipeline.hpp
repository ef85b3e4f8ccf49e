#pragma once

#include <algorithm>
#include <array>
#include <iomanip>
#include <nnc/classify/linear/softmax.hpp>
#include <nnc/classify/linear/svm.hpp>
#include <nnc/classify/pair/kernel.hpp>
#include <nnc/data/split.hpp>
#include <nnc/eval/kernel_search.hpp>
#include <nnc/eval/search.hpp>
#include <nnc/pipeline/pipeline_model.hpp>
#include <optional>
#include <set>
#include <string_view>
#include <vector>

namespace nnc {

enum class ClassifierKind { svm, softmax, kernel, majority, by_modifier, by_head };

/// In the order of ClassifierKind.
inline constexpr std::array<std::string_view, 6> classifier_names{"svm",      "softmax",           "kernel",
                                                                  "majority", "modifier-majority", "head-majority"};

inline std::string_view name_of(ClassifierKind kind) { return classifier_names.at(static_cast<std::size_t>(kind)); }

constexpr bool is_baseline(ClassifierKind kind) { return kind >= ClassifierKind::majority; }

/// Modalities and a classifier, chosen at run time and fitted as one. The classifier learns from the training part
/// alone; the validation part chooses settings and calibrates, and the test part is never read.
///
///     const nnc::Pipeline pipeline{.classifier = nnc::ClassifierKind::kernel};
///     const auto model = pipeline.fit<float>(data, {{"text", vectors}});
struct Pipeline {
    ClassifierKind classifier = ClassifierKind::svm;
    ComposerChoice composer{};
    std::optional<double> c{};     ///< By default 0.5 for the SVM and 1 for softmax.
    bool balanced = false;         ///< Gives each class of a linear classifier the same total weight.
    std::optional<bool> search{};  ///< Chooses settings on the validation part. By default the kernel does if it can.
    bool calibrate = true;         ///< With no validation part, on a second fit that leaves out a fifth of the rows.
    std::optional<Scaling> image_scaling{};  ///< By default to the mean length of the first text vectors, or of 1.
    Index landmarks = 0;  ///< For the kernel: 0 is exact, and more is approximate but fits larger data.
    KeyRules keys{};
    Seed seed = 0;
    Progress progress{};

    template <Real T>
    PipelineModel<T> fit(const Dataset& data, const Sources<T>& sources) const {
        check(data, sources.size());
        PipelineModel<T> model{.relations = data.relations, .training = data.train};
        if (is_baseline(classifier)) {
            const Majority baseline = classifier == ClassifierKind::majority      ? overall_majority
                                      : classifier == ClassifierKind::by_modifier ? modifier_majority
                                                                                  : head_majority;
            model.classifier = baseline.fit(data.train.compounds, data.train.labels);
            return model;
        }

        const Compounds& training = data.train.compounds;
        model.channels = fit_channels(training, sources);
        const Examples<T> train{model.features(training, sources), data.train.labels};
        const Examples<T> val{model.features(data.val.compounds, sources), data.val.labels};
        if (classifier == ClassifierKind::svm) fit_linear(LinearSvm{}, train, val, model);
        if (classifier == ClassifierKind::softmax) fit_linear(Softmax{}, train, val, model);
        if (classifier == ClassifierKind::kernel) fit_kernel(train, val, model);

        if (calibrate && can_calibrate(data)) {
            model.calibration = Calibration{}.fit(model.decision_values(val.x), val.y, model.classes());
        } else if (calibrate && std::set(training.begin(), training.end()).size() >= 20) {
            auto parts = Split{.val = 0, .seed = seed}.apply({data.relations, data.train}).data;
            std::swap(parts.val, parts.test);
            Pipeline same = *this;
            same.search = false;
            if (can_calibrate(parts)) model.calibration = same.fit(parts, sources).calibration;
        }
        return model;
    }

private:
    template <Real T>
    struct Examples {
        Features<T> x;
        const Labels& y;
    };

    void check(const Dataset& data, std::size_t sources) const {
        require_training_rows(data.train.size(), data.train.labels);
        const bool linear = classifier == ClassifierKind::svm || classifier == ClassifierKind::softmax;
        require(linear || (!c && !balanced), "C and class weights are for the SVM and softmax, not for ",
                name_of(classifier));
        require(landmarks == 0 || classifier == ClassifierKind::kernel, "landmarks are for the pair kernel");
        require(!c || search != true, "C cannot be both given and searched for");
        require(search != true || !data.val.empty(), "a search for settings needs a validation part");
        require(sources > 0 || is_baseline(classifier), "the classifier ", name_of(classifier), " needs vectors");
        require(classifier != ClassifierKind::kernel || composer.kind == ComposerKind::concat,
                "the pair kernel compares the words themselves, so it takes no composer");
    }

    static bool can_calibrate(const Dataset& data) {
        const Labels classes = distinct(data.train.labels);
        const Labels& held_out = data.val.labels;
        return classes.size() > 1 &&
               std::find_first_of(held_out.begin(), held_out.end(), classes.begin(), classes.end()) != held_out.end();
    }

    /// Raw image features would swamp the text, and change what C means, so they are fitted last and scaled to it.
    template <Real T>
    std::vector<Channel<T>> fit_channels(const Compounds& training, const Sources<T>& sources) const {
        std::vector<Channel<T>> channels(sources.size());
        double length = 0;
        for (std::size_t s = 0; s < sources.size(); ++s) {
            if (sources[s].kind == SourceKind::image) continue;
            channels[s] = Channel<T>::fit(training, sources[s], composer, {}, keys, progress);
            if (length == 0 && sources[s].kind != SourceKind::lexicon) length = channels[s].record.mean_length();
        }
        const Scaling scaling = image_scaling.value_or(Scaling{Scaling::mean_length, length > 0 ? length : 1});
        for (std::size_t s = 0; s < sources.size(); ++s) {
            if (sources[s].kind != SourceKind::image) continue;
            channels[s] = Channel<T>::fit(training, sources[s], composer, scaling, keys, progress);
        }
        return channels;
    }

    template <class Linear, Real T>
    void fit_linear(Linear linear, const Examples<T>& train, const Examples<T>& val, PipelineModel<T>& model) const {
        linear.c = c.value_or(linear.c);
        if (balanced) linear.class_weights = balanced_weights(train.y);
        if (search.value_or(false)) {
            auto found = search_c(linear, train.x, train.y, val.x, val.y);
            linear.c = found.c;
            model.classifier = std::move(found.model);
        } else {
            model.classifier = linear.fit(train.x, train.y);
        }
        model.settings = text("C ", linear.c, balanced ? ", balanced classes" : "");
    }

    template <Real T>
    void fit_kernel(const Examples<T>& train, const Examples<T>& val, PipelineModel<T>& model) const {
        PairKernel kernel{.landmarks = landmarks, .seed = seed};
        if (search.value_or(!val.y.empty())) {
            auto found = search_kernel(kernel, train.x, train.y, val.x, val.y, progress);
            kernel = found.settings;
            model.classifier = std::move(found.model);
        } else {
            model.classifier = kernel.fit(train.x, train.y, progress);
        }
        const auto side = [](const WordKernel& word) {
            std::string words = text(std::setprecision(2), "sharpness ", word.sharpness, ", learned ", word.learned);
            for (std::size_t s = 0; s < word.weights.size() && word.weights.size() > 1; ++s) {
                words += text(std::setprecision(2), s == 0 ? ", weights " : " ", word.weights[s]);
            }
            return words;
        };
        model.settings = text(std::setprecision(2), "ridge ", kernel.ridge, ", balance ", kernel.balance,
                              "; modifiers: ", side(kernel.modifier), "; heads: ", side(kernel.head));
    }
};

}  // namespace nnc
