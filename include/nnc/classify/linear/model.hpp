#pragma once

#include <map>
#include <nnc/classify/linear/feature_operator.hpp>
#include <nnc/core/error.hpp>
#include <nnc/core/labels.hpp>
#include <nnc/core/matrix.hpp>
#include <string>

namespace nnc {

/// How a linear fit ended. The optimum lies between `objective - gap` and `objective`.
struct FitStatus {
    bool converged = true;
    Index iterations = 0;  ///< Of the slowest class.
    double objective = 0;  ///< Summed over the classes, as is the gap.
    double gap = 0;        ///< The duality gap.

    std::map<std::string, double> figures() const {
        return {{"iterations", iterations}, {"objective", objective}, {"duality_gap", gap}};
    }
};

/// What LinearSvm and Softmax learn: a linear score for each class, of which the highest wins.
template <Real T>
struct LinearModel {
    Labels classes{};     ///< Those seen in training, ascending.
    Matrix<T> weights{};  ///< A row for each class, whose last number is the intercept.
    FitStatus status{};

    /// A row for each row of the features, and a column for each class.
    template <LinearInput X>
    Matrix<T> decision_values(const X& features) const {
        FeatureOperator<T> x(features);
        require(x.cols() == weights.cols(), "the model was trained on ", weights.cols() - 1, " features, but got ",
                x.cols() - 1);
        require(weights.rows() > 0, "the model has no classes");
        Matrix<T> scores;
        x.multiply(weights, scores);
        require(all_finite(scores), "the features must be finite, and small enough that their scores are");
        return scores.transpose();
    }

    /// In a tie, the first class.
    template <LinearInput X>
    Labels predict(const X& features) const {
        return best_classes(decision_values(features), classes);
    }

    static constexpr const char* saved_as = "LinearModel";
    void serialize(auto& archive) {
        archive(classes, weights, status.converged, status.iterations, status.objective, status.gap);
        archive.check(weights.size() > 0 && weights.rows() == std::ssize(classes), "weights");
    }
};

}  // namespace nnc
