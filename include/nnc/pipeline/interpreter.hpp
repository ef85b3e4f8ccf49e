#pragma once

#include <algorithm>
#include <cmath>
#include <nnc/classify/linear/feature_operator.hpp>
#include <nnc/core/labels.hpp>
#include <nnc/core/parallel.hpp>
#include <nnc/core/product.hpp>
#include <nnc/detail/vector_product.hpp>
#include <nnc/pipeline/pipeline_model.hpp>
#include <numeric>
#include <optional>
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
        double similarity;  ///< The model's own, or else the cosine between features.
    };
    struct Unknown {
        std::string word;
        std::string store;
    };

    struct Respelled {
        std::string word;
        std::string key;
        std::string store;
    };

    Compound compound{};
    std::vector<Relation> relations{};  ///< The likeliest first. None if no store knows either word.
    std::vector<Example> similar{};     ///< Training compounds, the nearest first.
    std::vector<Unknown> unknown{};
    std::vector<Respelled> respelled{};

    /// The words that some store lacks, each once.
    std::vector<std::string> missing() const {
        std::vector<std::string> words;
        for (const Unknown& one : unknown) {
            if (std::find(words.begin(), words.end(), one.word) == words.end()) words.push_back(one.word);
        }
        return words;
    }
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
        if (model_.classifier.similarities) return;
        training_ = model_.features(model_.training.compounds, sources_);
        inverse_lengths_ = inverse_lengths(training_);
    }

    const PipelineModel<T>& model() const { return model_; }

    Answers answer(const Compounds& compounds) const { return model_.answer(compounds, sources_); }

    Labels predict(const Compounds& compounds) const { return answer(compounds).predicted; }

    Interpretation interpret(const Compound& compound, Index relations = 3, Index examples = 3) const {
        return std::move(interpret_batch({compound}, relations, examples).front());
    }

    /// The same for each of many compounds, several times quicker than one by one.
    std::vector<Interpretation> interpret_all(const Compounds& compounds, Index relations = 3,
                                              Index examples = 3) const {
        constexpr Index batch = 48;  // Each compound's nearness to every training row is held.
        std::vector<Interpretation> all;
        for (Index first = 0; first < std::ssize(compounds); first += batch) {
            const Compounds some(compounds.begin() + first,
                                 compounds.begin() + std::min(first + batch, std::ssize(compounds)));
            for (auto& one : interpret_batch(some, relations, examples)) all.push_back(std::move(one));
        }
        return all;
    }

private:
    std::vector<Interpretation> interpret_batch(const Compounds& compounds, Index relations, Index examples) const {
        std::vector<Interpretation> results(compounds.size());
        std::vector<bool> known(compounds.size(), sources_.empty());
        Features<T> x;
        for (std::size_t s = 0; s < sources_.size(); ++s) {
            auto own = model_.channels[s].features(compounds, sources_[s].store);
            const Compounds sought = model_.channels[s].record.spelled(compounds, sources_[s].store);
            for (const auto& [role, coverage] : own.coverage()) {
                const auto in_role = [&role = role](const Compound& compound) {
                    return role == "modifiers" ? compound.modifier
                           : role == "heads"   ? compound.head
                                               : compound.phrase();
                };
                for (std::size_t i = 0; i < compounds.size(); ++i) {
                    const std::string word = in_role(compounds[i]);
                    const auto key = key_in(coverage, in_role(sought[i]));
                    if (!key) results[i].unknown.push_back({word, sources_[s].name});
                    const bool usual = key == word || key == compounds[i].modifier + '_' + compounds[i].head;
                    if (key && !usual) results[i].respelled.push_back({word, *key, sources_[s].name});
                    if (key) known[i] = true;
                }
            }
            x.append(std::move(own));
        }
        const auto name = [&](Label label) { return std::string(relation_name(model_.relations, label)); };
        const Answers answers = model_.answer(compounds, x);
        const Matrix<T> nearness = examples > 0 ? similarities(compounds, x) : Matrix<T>();
        require(nearness.size() == 0 || nearness.cols() == model_.training.size(),
                "similarities need a column for each training row");
        const Part& training = model_.training;
        detail::parallel_each(std::ssize(compounds), nearness.cols(), [&](Index row) {
            Interpretation& result = at(results, row);
            result.compound = at(compounds, row);
            if (!at(std::as_const(known), row)) return;
            if (answers.probabilities.size() == 0) {
                result.relations.push_back({name(at(answers.predicted, row)), std::nan("")});
            }
            for (const Index k : highest(answers.probabilities, row, relations)) {
                result.relations.push_back({name(at(answers.classes, k)), answers.probabilities(row, k)});
            }
            for (const Index i : highest(nearness, row, examples)) {
                if (nearness(row, i) <= 0) break;
                result.similar.push_back({at(training.compounds, i), name(at(training.labels, i)), nearness(row, i)});
            }
        });
        return results;
    }

    /// The key under which a word was found.
    static std::optional<std::string> key_in(const Coverage& coverage, const std::string& word) {
        for (const auto* lacking : {&coverage.missing, &coverage.guessed}) {
            if (std::find(lacking->begin(), lacking->end(), word) != lacking->end()) return std::nullopt;
        }
        for (const auto& [sought, key] : coverage.respelled) {
            if (sought == word) return key;
        }
        return word;
    }

    /// Between each row and each training row.
    Matrix<T> similarities(const Compounds& compounds, const Features<T>& x) const {
        if (model_.classifier.similarities) return model_.classifier.similarities(compounds, x);
        Matrix<T> cosines;
        if (training_.rows() == 0) return cosines;
        Matrix<T> weights = Matrix<T>::Zero(x.rows(), x.cols() + 1);
        weights.leftCols(x.cols()) = unit_rows(x.dense());
        FeatureOperator<T>(training_).multiply(weights, cosines);
        detail::each_row(cosines, [&](Index i) { cosines.row(i).array() *= inverse_lengths_.array(); });
        return cosines;
    }

    static Vector<T> inverse_lengths(const Features<T>& x) {
        Vector<T> squares = Vector<T>::Zero(x.rows());
        for (const auto& block : x.blocks()) {
            const Vector<T> own = block.vectors.rowwise().squaredNorm();
            for (Index i = 0; i < x.rows(); ++i) {
                if (block.has(i)) squares[i] += own[at(block.rows, i)];
            }
        }
        return squares.unaryExpr([](T square) { return square > 0 ? 1 / std::sqrt(square) : 0; });
    }

    /// The columns of the highest values in a row; in a tie, the earlier.
    template <Real U>
    static std::vector<Index> highest(const Matrix<U>& values, Index row, Index count) {
        std::vector<Index> best(as_size(std::clamp<Index>(count, 0, values.cols())));
        if (best.empty()) return best;
        const U* value = &values(row, 0);
        const auto better = [&](Index a, Index b) { return value[a] > value[b] || (value[a] == value[b] && a < b); };
        std::vector<Index> all(as_size(values.cols()));
        std::iota(all.begin(), all.end(), Index{0});
        std::partial_sort_copy(all.begin(), all.end(), best.begin(), best.end(), better);
        return best;
    }

    PipelineModel<T> model_;
    Sources<T> sources_;
    Features<T> training_;
    Vector<T> inverse_lengths_;
};

}  // namespace nnc
