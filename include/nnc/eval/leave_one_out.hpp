#pragma once

#include <nnc/compose/composer.hpp>
#include <nnc/compose/folds.hpp>
#include <nnc/compose/triples.hpp>
#include <nnc/core/error.hpp>
#include <nnc/core/matrix.hpp>
#include <nnc/core/random.hpp>
#include <nnc/linalg/regression.hpp>
#include <numeric>
#include <vector>

// Each function returns a row for each phrase, composed by a model that never saw that phrase. A method is anything
// with `fit(triples)`, or a composer that learns nothing.
namespace nnc {
namespace detail {

template <class Method, Real T>
void predict_fold(const Method& method, const Triples<T>& triples, const PhraseFold& fold, Matrix<T>& predicted) {
    const Matrix<T> part = compose_all(method.fit(triples.take(fold.training)), triples.take(fold.held_out).pairs);
    require(part.cols() == predicted.cols(), "a composer of ", part.cols(), " dimensions cannot predict phrases of ",
            predicted.cols());
    set_rows(predicted, fold.held_out, part);
}

}  // namespace detail

/// Each phrase as composed by a model of the other folds, over which each modifier's phrases are spread evenly.
template <class Method, Real T>
Matrix<T> k_fold(const Method& method, const Triples<T>& triples, Index folds = 5, Seed seed = 0) {
    triples.require_some("cross-validation");
    if constexpr (Composer<Method, T>) {
        return compose_all(method, triples.pairs);
    } else {
        Matrix<T> predicted(triples.size(), triples.observed.cols());
        for (const auto& fold : phrase_folds(triples.pairs.compounds, folds, seed)) {
            detail::predict_fold(method, triples, fold, predicted);
        }
        return predicted;
    }
}

/// By the method's own `leave_one_out(triples)`, which all of ours have, or else by a fit for each phrase.
template <class Method, Real T>
Matrix<T> leave_one_out(const Method& method, const Triples<T>& triples) {
    triples.require_some("leave-one-out");
    if constexpr (Composer<Method, T>) {
        return compose_all(method, triples.pairs);
    } else if constexpr (requires { method.leave_one_out(triples); }) {
        return method.leave_one_out(triples);
    } else {
        detail::require_others(triples.size());
        Matrix<T> predicted(triples.size(), triples.observed.cols());
        PhraseFold fold{{0}, std::vector<Index>(as_size(triples.size() - 1))};
        std::iota(fold.training.begin(), fold.training.end(), Index{1});
        for (Index i = 0; i < triples.size(); ++i) {
            if (i > 0) std::swap(fold.held_out[0], at(fold.training, i - 1));
            detail::predict_fold(method, triples, fold, predicted);
        }
        return predicted;
    }
}

}  // namespace nnc
