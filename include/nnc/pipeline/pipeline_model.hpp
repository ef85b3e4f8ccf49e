#pragma once

#include <nnc/classify/calibration.hpp>
#include <nnc/data/dataset.hpp>
#include <nnc/pipeline/any_classifier.hpp>
#include <nnc/pipeline/channel.hpp>
#include <optional>
#include <string>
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
    FittedClassifier<T> classifier{};
    std::optional<CalibrationModel> calibration{};
    Vocabulary relations{};
    Part training{};
    Labels classes{};        ///< The distinct training labels, ascending.
    Compounds tuned_on{};    ///< The validation compounds, if they chose its settings.
    std::string settings{};  ///< Those that a search chose included.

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

    /// Gives a model that was loaded the base forms that it was trained with, if it was.
    void restore(const BaseForms& forms) {
        for (auto& channel : channels) channel.record.restore(forms);
    }

    Features<T> features(const Compounds& compounds, const Sources<T>& sources) const {
        Features<T> all;
        for (std::size_t s = 0; s < channels.size(); ++s)
            all.append(channels[s].features(compounds, sources.at(s).store));
        return all;
    }

    /// `x` holds the compounds' features.
    Answers answer(const Compounds& compounds, const Features<T>& x) const {
        Answers answers{.classes = classes};
        if (calibration && classifier.decision_values) {
            const Matrix<T> scores = classifier.decision_values(compounds, x);
            require(scores.cols() == std::ssize(answers.classes), "decision values need a column for each class");
            answers.predicted = best_classes(scores, answers.classes);
            answers.probabilities = calibration->probabilities(scores);
        } else {
            answers.predicted = classifier.predict(compounds, x);
        }
        require(answers.predicted.size() == compounds.size(), "a model must predict one label for each row");
        return answers;
    }

    Answers answer(const Compounds& compounds, const Sources<T>& sources) const {
        return answer(compounds, features(compounds, sources));
    }

    bool converged() const { return classifier.converged; }
};

}  // namespace nnc
