#pragma once

#include <algorithm>
#include <nnc/classify/classifier.hpp>
#include <nnc/compose/composer.hpp>
#include <nnc/core/error.hpp>
#include <nnc/core/parallel.hpp>
#include <nnc/embed/lookup.hpp>
#include <string>
#include <vector>

// What the library relies on in a component, beyond what the compiler can see. Each check throws an Error that names
// the first rule broken.
namespace nnc {

/// `words` are some that the store should have.
template <class S>
void check_store(const S& store, std::vector<std::string> words) {
    if constexpr (assert_store<S>() && Store<S>) {
        require(store.dimension() > 0, "a store's dimension must be positive");
        require(!words.empty(), "checking a store needs some of its words");
        const auto first = look_up(store, words, exact_keys);
        if (!first.coverage.missing.empty()) fail("the store lacks ", in_quotes(first.coverage.missing.front()));
        // It may or may not have a vector for these, but must answer.
        look_up(store, {"", " ", "\xff", std::string(1000, 'x')}, exact_keys);
        std::reverse(words.begin(), words.end());
        require(look_up(store, words, exact_keys).dense().colwise().reverse() == first.dense(),
                "a store must give a word the same vector every time");
    }
}

/// Checks a fitted composer on some pairs, alone and in a batch, and on missing words.
template <class C, Real T>
void check_composer(const C& composer, const Pairs<T>& pairs) {
    if constexpr (assert_composer<C, T>() && Composer<C, T>) {
        require(pairs.size() > 0, "checking a composer needs some pairs");
        const Matrix<T> all = compose_all(composer, pairs);
        require(all.rows() == pairs.size() && all.cols() == composer.dimension(pairs.heads.cols()),
                "a composer's batch must have a row for each pair, of the dimension that it promises");
        require(all_finite(all), "a composer must give finite numbers");
        for (Index i = pairs.size() - 1; i >= 0; --i) {
            const Vector<T> one = composer.compose(pairs.modifier(i), pairs.head(i));
            require(one.size() == all.cols() && (one - all.row(i)).norm() <= T(1e-3) * all.row(i).norm(),
                    "a composer must give a pair the same vector every time, alone or in a batch");
        }
        const Pairs<T> missing{pairs.compounds, T{0} * pairs.modifiers, T{0} * pairs.heads};
        require(all_finite(compose_all(composer, missing)),
                "a composer must give finite numbers for zero vectors, which stand for missing words");
    }
}

/// Fits the classifier several times on the input, which needs at least two classes.
template <class C, class Input>
void check_classifier(const C& classifier, const Input& input, Labels labels) {
    if constexpr (assert_classifier<C, Input>() && Classifier<C, Input>) {
        const auto fitted_to_itself = [&](int threads) -> Labels {
            const ThreadLimit limit(threads);
            return classifier.fit(input, labels).predict(input);
        };
        const Labels predicted = fitted_to_itself(1), classes = distinct(labels);
        require(predicted.size() == labels.size(), "a model must predict one label for each row");
        for (const Label label : predicted) {
            require(std::binary_search(classes.begin(), classes.end(), label),
                    "a model must predict only labels that it was trained on");
        }
        require(fitted_to_itself(3) == predicted, "a fit must give the same model every time, at any thread count");

        if constexpr (requires { classifier.fit(input, labels).decision_values(input); }) {
            const auto values = classifier.fit(input, labels).decision_values(input);
            require(values.cols() == std::ssize(classes) && best_classes(values, classes) == predicted,
                    "decision values need a column for each training label in ascending order, and the highest must be "
                    "the prediction");
        }

        // A training part may lack some relations, and its labels then have gaps.
        Labels expected = predicted;
        for (Labels* renumbered : {&labels, &expected}) {
            for (Label& label : *renumbered) label = 2 * label + 1;
        }
        require(fitted_to_itself(1) == expected, "a classifier must not take its labels to be 0, 1, 2 and so on");

        labels.pop_back();
        try {
            classifier.fit(input, labels);
        } catch (const std::exception&) {
            return;
        }
        fail("a classifier must refuse labels that are not one for each row; call nnc::require_training_rows");
    }
}

}  // namespace nnc
