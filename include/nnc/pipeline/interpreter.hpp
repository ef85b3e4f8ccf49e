#pragma once

#include <algorithm>
#include <cmath>
#include <nnc/classify/feature_operator.hpp>
#include <nnc/core/labels.hpp>
#include <nnc/core/vector_product.hpp>
#include <nnc/pipeline/pipeline_model.hpp>
#include <numeric>
#include <string>
#include <utility>
#include <vector>

namespace nnc {

/// What a model makes of one compound.
struct Interpretation {
    struct Relation {
        std::string name;
        double probability;  ///< NaN unless the model is calibrated.
    };
    struct Example {
        Compound compound;
        std::string relation;
        double similarity;  ///< The kernel, or for a linear model the cosine between features.
    };
    struct Unknown {
        std::string word;
        std::string store;
    };

    std::vector<Relation> relations{};  ///< The likeliest first.
    std::vector<Example> similar{};     ///< Training compounds, the nearest first.
    std::vector<Unknown> unknown{};
};

/// A model together with its stores, ready for any compound. It may be shared between threads.
///
///     const nnc::Interpreter interpreter{nnc::load_model("relations.nnc"), {{"text", vectors}}};
template <Real T = float>
class Interpreter {
public:
    /// Refuses stores other than those that the model was trained with.
    Interpreter(PipelineModel<T> model, Sources<T> sources) : model_(std::move(model)), sources_(std::move(sources)) {
        model_.require_same(sources_);
        if (!std::holds_alternative<LinearModel<T>>(model_.classifier)) return;
        training_ = model_.features(model_.training.compounds, sources_);
        inverse_lengths_ = inverse_lengths(training_);
    }

    const PipelineModel<T>& model() const { return model_; }

    Answers answer(const Compounds& compounds) const {
        return model_.answer(compounds, model_.features(compounds, sources_));
    }
    Labels predict(const Compounds& compounds) const { return answer(compounds).predicted; }

    Interpretation interpret(const Compound& compound, Index relations = 3, Index examples = 3) const {
        Interpretation result;
        Features<T> x;
        for (std::size_t s = 0; s < sources_.size(); ++s) {
            auto own = model_.channels[s].features({compound}, sources_[s].store);
            for (const auto& sought : own.coverage()) {
                for (const auto& word : sought.coverage.missing) result.unknown.push_back({word, sources_[s].name});
            }
            x.append(std::move(own));
        }

        const auto name = [&](Label label) { return std::string(model_.relations[label]); };
        const Answers answers = model_.answer({compound}, x);
        if (answers.probabilities.size() == 0) result.relations.push_back({name(answers.predicted[0]), std::nan("")});
        for (const Index k : highest(answers.probabilities, relations)) {
            result.relations.push_back({name(at(answers.classes, k)), answers.probabilities(0, k)});
        }

        const Matrix<T> nearness = examples > 0 ? similarities(x) : Matrix<T>();
        const Part& training = model_.training;
        for (const Index i : highest(nearness, examples)) {
            if (nearness(0, i) <= 0) break;
            result.similar.push_back({at(training.compounds, i), name(at(training.labels, i)), nearness(0, i)});
        }
        return result;
    }

private:
    /// Between one row and each training row.
    Matrix<T> similarities(const Features<T>& x) const {
        if (const auto* kernel = std::get_if<PairKernelModel<T>>(&model_.classifier)) return kernel->similarities(x);
        Matrix<T> cosines;
        if (training_.rows() == 0) return cosines;
        Matrix<T> weights = Matrix<T>::Zero(1, x.cols() + 1);
        weights.leftCols(x.cols()) = unit_rows(x.dense());
        FeatureOperator<T>(training_).multiply(weights, cosines);
        return cosines.cwiseProduct(inverse_lengths_);
    }

    static Vector<T> inverse_lengths(const Features<T>& x) {
        Vector<T> squares = Vector<T>::Zero(x.rows());
        for (const auto& block : x.blocks()) {
            for (Index i = 0; i < x.rows(); ++i) {
                if (block.has(i)) squares[i] += block.vectors.row(at(block.rows, i)).squaredNorm();
            }
        }
        return squares.unaryExpr([](T square) { return square > 0 ? 1 / std::sqrt(square) : 0; });
    }

    /// The positions of the highest values in a row; in a tie, the earlier.
    template <Real U>
    static std::vector<Index> highest(const Matrix<U>& row, Index count) {
        std::vector<Index> order(as_size(row.size()));
        std::iota(order.begin(), order.end(), Index{0});
        const auto end = order.begin() + std::clamp<Index>(count, 0, row.size());
        std::partial_sort(order.begin(), end, order.end(),
                          [&](Index a, Index b) { return row(0, a) > row(0, b) || (row(0, a) == row(0, b) && a < b); });
        return {order.begin(), end};
    }

    PipelineModel<T> model_;
    Sources<T> sources_;
    Features<T> training_;
    Vector<T> inverse_lengths_;
};

}  // namespace nnc
