#pragma once

#include <concepts>
#include <nnc/core/error.hpp>
#include <nnc/core/labels.hpp>

namespace nnc {

/// A fitted model: it gives a label for each row of its input.
template <class M, class Input>
concept Predictor = requires(const M& model, const Input& input) {
    { model.predict(input) } -> std::convertible_to<Labels>;
};

/// Settings whose `fit` returns a separate model. The input is whatever it reads: features, a matrix or compounds.
template <class C, class Input>
concept Classifier = requires(const C& classifier, const Input& input, const Labels& labels) {
    { classifier.fit(input, labels) } -> Predictor<Input>;
};

/// Compiles if C is a Classifier of Input, and otherwise says in one line what it lacks.
template <class C, class Input>
constexpr bool assert_classifier() {
    constexpr bool fits = requires(const C& classifier, const Input& input) { classifier.fit(input, Labels{}); };
    static_assert(fits, "a Classifier needs `fit(input, Labels) const`");
    static_assert(!fits || Classifier<C, Input>, "a Classifier's model needs `Labels predict(input) const`");
    return true;
}

/// What every `fit` asks of its arguments.
inline void require_training_rows(Index rows, const Labels& labels) {
    require(rows == std::ssize(labels), "training needs one label a row, but got ", rows, " rows and ", labels.size(),
            " labels");
    require(rows > 0, "there are no rows to train on");
}

}  // namespace nnc
