#pragma once

#include <cmath>
#include <concepts>
#include <map>
#include <nnc/classify/classifier.hpp>
#include <nnc/classify/linear/feature_operator.hpp>
#include <nnc/classify/linear/model.hpp>
#include <numeric>
#include <span>
#include <utility>
#include <vector>

namespace nnc {

/// A factor on C for each class named; the others have 1.
using ClassWeights = std::map<Label, double>;

/// Weights that give each class the same total: rows / (classes x the class's rows).
inline ClassWeights balanced_weights(const Labels& labels) {
    ClassWeights weights;
    for (const Label label : labels) ++weights[label];
    const double share = static_cast<double>(labels.size()) / static_cast<double>(weights.size());
    for (auto& entry : weights) entry.second = share / entry.second;
    return weights;
}

/// What a linear `fit` may be given besides features and labels.
template <Real T>
struct FitOptions {
    std::span<const double> sample_weights{};  ///< A factor on C for each row. A weight of 2 is the row twice.
    const LinearModel<T>* start = nullptr;     ///< A model of the same classes and features to start from.
};

namespace detail {

/// The checked arguments of a linear fit, and the model that it starts from.
template <Real T>
struct LinearTraining {
    template <class Settings, LinearInput X>
    LinearTraining(const Settings& settings, const X& features, const Labels& labels, const FitOptions<T>& options)
        : x(features),
          class_weights(settings.balanced ? balanced_weights(labels) : settings.class_weights),
          tolerance(settings.tolerance),
          max_iterations(settings.max_iterations) {
        require_training_rows(x.rows(), labels);
        if constexpr (std::same_as<X, Features<T>>) features.require_some_vector();
        require(settings.c > 0 && std::isfinite(settings.c), "C must be positive and finite, but is ", settings.c);
        require(tolerance >= 0 && max_iterations > 0,
                "the tolerance must not be negative, and max_iterations must be positive");
        model.classes = distinct(labels);
        require_enough(model.classes.size() > 1,
                       "training needs at least two classes, but every row has the same label");
        for (const auto& entry : class_weights) require_weight(entry.second);

        const auto& weights = options.sample_weights;
        require(weights.empty() || weights.size() == labels.size(), "got ", weights.size(), " sample weights for ",
                labels.size(), " rows");
        costs.assign(labels.size(), static_cast<T>(settings.c));
        for (std::size_t i = 0; i < weights.size(); ++i) costs[i] *= static_cast<T>(require_weight(weights[i]));
        require(mean_cost() > 0, "C or every sample weight is zero at this precision");

        model.weights.setZero(std::ssize(model.classes), x.cols());
        warm = options.start != nullptr;
        if (!warm) return;
        require(options.start->classes == model.classes && options.start->weights.cols() == x.cols(),
                "a warm start needs a model of the same classes and features");
        model.weights = options.start->weights;
    }

    static double require_weight(double weight) {
        require(weight >= 0 && std::isfinite(weight), "a weight must be finite and not negative, but is ", weight);
        return weight;
    }

    T class_weight(Label label) const {
        const auto entry = class_weights.find(label);
        return entry == class_weights.end() ? 1 : static_cast<T>(entry->second);
    }

    double mean_cost() const {
        return std::accumulate(costs.begin(), costs.end(), 0.0) / static_cast<double>(x.rows());
    }

    FeatureOperator<T> x;
    ClassWeights class_weights;
    double tolerance;
    Index max_iterations;
    std::vector<T> costs;  ///< C times each row's sample weight.
    LinearModel<T> model;
    bool warm;
};

}  // namespace detail

/// The settings of LinearSvm and of Softmax, which differ in their objective.
template <class Objective>
struct LinearClassifier {
    double c = Objective::default_c;
    ClassWeights class_weights{};
    double tolerance = 1e-4;  ///< A fit is done when its duality gap is this share of its objective.
    Index max_iterations = 10'000;
    bool balanced = false;         ///< Takes `balanced_weights` of the training labels for the class weights.
    std::vector<double> c_grid{};  ///< What a pipeline's search tries. By default, as `search_c`.

    template <LinearInput X, class T = detail::ScalarOf<X>>
    LinearModel<T> fit(const X& features, const Labels& labels, const FitOptions<T>& options = {}) const {
        detail::LinearTraining<T> training(*this, features, labels, options);
        training.model.status = Objective::solve(training, labels);
        return std::move(training.model);
    }

    void settings(auto& setting) {
        setting("c", c);
        setting("balanced", balanced);
        setting("tolerance", tolerance);
        setting("max_iterations", max_iterations);
        setting("c_grid", c_grid);
    }
};

}  // namespace nnc
