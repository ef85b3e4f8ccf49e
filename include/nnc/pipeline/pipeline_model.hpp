#pragma once

#include <nnc/classify/calibration.hpp>
#include <nnc/classify/linear/model.hpp>
#include <nnc/classify/majority.hpp>
#include <nnc/classify/pair/model.hpp>
#include <nnc/core/error.hpp>
#include <nnc/data/dataset.hpp>
#include <nnc/pipeline/channel.hpp>
#include <optional>
#include <string>
#include <variant>
#include <vector>

namespace nnc {

/// A model's answers for some compounds.
struct Answers {
    Labels predicted{};
    Labels classes{};
    Matrix<double> probabilities{};  ///< A column for each of `classes`; empty unless the model is calibrated.
};

/// A fitted Pipeline without its stores: all that a model file holds. An Interpreter joins it to them again.
template <Real T = float>
struct PipelineModel {
    std::vector<Channel<T>> channels{};  ///< One for each source, in order. A baseline has none.
    std::variant<MajorityModel, LinearModel<T>, PairKernelModel<T>> classifier{};
    std::optional<CalibrationModel> calibration{};
    Vocabulary relations{};
    Part training{};
    std::string settings{};  ///< In words, with those that a search chose.

    /// Throws unless these are the stores that it was trained with, in the same order.
    void require_same(const Sources<T>& sources) const {
        if (sources.size() != channels.size()) {
            std::string wanted;
            for (const auto& channel : channels) wanted += (wanted.empty() ? "" : ", ") + channel.record.description();
            fail("the model was trained with ", wanted.empty() ? "no vectors" : wanted, ", but was given ",
                 sources.size(), sources.size() == 1 ? " store" : " stores");
        }
        for (std::size_t s = 0; s < sources.size(); ++s) channels[s].record.require_same(sources[s]);
    }

    /// All that a reader need keep of each store to answer for these compounds.
    Vocabulary keys_for(const Compounds& compounds) const {
        Vocabulary keys = nnc::keys_for(compounds, channels.empty() ? KeyRules{} : channels.front().record.keys);
        for (const auto& channel : channels) channel.record.add_keys(keys);
        return keys;
    }

    Features<T> features(const Compounds& compounds, const Sources<T>& sources) const {
        Features<T> all;
        for (std::size_t s = 0; s < channels.size(); ++s)
            all.append(channels[s].features(compounds, sources.at(s).store));
        return all;
    }

    /// `x` holds the compounds' features.
    Answers answer(const Compounds& compounds, const Features<T>& x) const {
        if (const auto* baseline = std::get_if<MajorityModel>(&classifier)) return {baseline->predict(compounds)};
        const Matrix<T> scores = decision_values(x);
        return {best_classes(scores, classes()), classes(),
                calibration ? calibration->probabilities(scores) : Matrix<double>()};
    }

    /// A column for each of `classes()`. A baseline has none.
    Matrix<T> decision_values(const Features<T>& x) const {
        if (const auto* linear = std::get_if<LinearModel<T>>(&classifier)) return linear->decision_values(x);
        const auto* kernel = std::get_if<PairKernelModel<T>>(&classifier);
        require(kernel != nullptr, "a majority baseline has no decision values");
        return kernel->decision_values(x);
    }

    Labels classes() const {
        if (const auto* linear = std::get_if<LinearModel<T>>(&classifier)) return linear->classes;
        const auto* kernel = std::get_if<PairKernelModel<T>>(&classifier);
        return kernel != nullptr ? kernel->classes : Labels{};
    }

    bool converged() const {
        if (const auto* linear = std::get_if<LinearModel<T>>(&classifier)) return linear->status.converged;
        const auto* kernel = std::get_if<PairKernelModel<T>>(&classifier);
        return kernel == nullptr || kernel->status.converged;
    }
};

}  // namespace nnc
