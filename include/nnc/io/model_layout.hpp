#pragma once

// The body of a model file. The parts of a pipeline list their own members, in `serialize`. A change to any of those
// lists needs a new version, and a way to read the old one.

#include <algorithm>
#include <array>
#include <nnc/core/archive.hpp>
#include <nnc/pipeline/built_ins.hpp>
#include <nnc/pipeline/pipeline_model.hpp>
#include <string>
#include <string_view>
#include <type_traits>

namespace nnc {

/// The fitted types of one's own that a model file may hold: `load_model(path, nnc::Own<Centroids, Offset>{})`.
template <Savable... Types>
struct Own {};

namespace detail {

/// Version 1 numbered the types where later ones name them.
inline constexpr std::array<std::string_view, 4> numbered_composers{"Concat", "Mixture", "PairMap", "ModifierMaps"};
inline constexpr std::array<std::string_view, 3> numbered_classifiers{"MajorityModel", "LinearModel",
                                                                      "PairKernelModel"};

/// Calls visit(std::type_identity<Model>) with what each built-in composer fits, and with each of one's own.
template <Real T, class... Types>
void each_fitted_type(const FittedComposer<T>& /*part*/, const auto& visit) {
    composer_table(
        [&]<class C>(std::string_view, const C&) { visit(std::type_identity<typename FittedBy<C, T>::type>{}); });
    const auto own = [&]<class M>(std::type_identity<M> type) {
        if constexpr (Composer<M, T>) visit(type);
    };
    (own(std::type_identity<Types>{}), ...);
    static_cast<void>(own);
}

template <Real T, class... Types>
void each_fitted_type(const FittedClassifier<T>& /*part*/, const auto& visit) {
    classifier_table([&]<class C>(std::string_view, const C& classifier) {
        visit(std::type_identity<decltype(classifier.fit(InputOf<C, T>(), Labels()))>{});
    });
    const auto own = [&]<class M>(std::type_identity<M> type) {
        if constexpr (Predictor<M, InputOf<M, T>>) visit(type);
    };
    (own(std::type_identity<Types>{}), ...);
    static_cast<void>(own);
}

template <template <class> class Part, Real T, class... Types>
void pass_part(Archive& archive, Part<T>& part, std::span<const std::string_view> numbered, Own<Types...> /*own*/) {
    if (!archive.reading) return part.save(archive);
    std::string name;
    if (archive.version == 1) {
        std::uint8_t number = 0;
        archive(number);
        Archive::check(number < numbered.size(), "kinds");
        name = numbered[number];
    } else {
        archive(name);
    }
    bool found = false;
    each_fitted_type<T, Types...>(part, [&]<class Model>(std::type_identity<Model>) {
        if (found || name != Model::saved_as) return;
        Model model{};
        archive(model);
        part = Part<T>(std::move(model));
        found = true;
    });
    require(found, "it holds a ", in_quotes(name), ", which only a program that names that type in nnc::Own can load");
}

template <Savable Model>
void pass_model(Archive& archive, Model& model, auto /*own*/) {
    std::string name(Model::saved_as);
    if (archive.version > 1) archive(name);
    require(name == Model::saved_as, "it holds a ", name, ", but a ", Model::saved_as, " is needed");
    archive(model);
}

template <Real T>
void pass_model(Archive& archive, Channel<T>& channel, auto own) {
    archive(channel.record, channel.scaling);
    pass_part(archive, channel.composer, numbered_composers, own);
    if (archive.version > 1) archive(channel.learned, channel.unit_phrases);
    Archive::check(!channel.scaling || channel.scaling->centre.size() == channel.record.probe.size(), "scaling");
}

template <Real T>
void pass_model(Archive& archive, PipelineModel<T>& model, auto own) {
    std::size_t channels = model.channels.size();
    archive(channels);
    for (std::size_t s = 0; s < channels; ++s) {
        pass_model(archive, archive.reading ? model.channels.emplace_back() : model.channels[s], own);
    }
    pass_part(archive, model.classifier, numbered_classifiers, own);
    Part& training = model.training;
    archive(model.calibration, model.relations, training.compounds, training.labels, model.settings);
    if (archive.version > 1) archive(model.tuned_on);
    if (archive.reading) model.classes = distinct(training.labels);
    const auto is_relation = [&](Label label) { return label >= 0 && label < model.relations.size(); };
    Archive::check(!training.empty() && std::ssize(training.labels) == training.size() &&
                       std::all_of(training.labels.begin(), training.labels.end(), is_relation),
                   "labels");
}

}  // namespace detail

}  // namespace nnc
