#pragma once

#include <nnc/compose/composer.hpp>
#include <nnc/compose/concat.hpp>
#include <nnc/compose/triples.hpp>
#include <nnc/core/matrix.hpp>
#include <nnc/linalg/linear_map.hpp>
#include <nnc/linalg/regression.hpp>
#include <nnc/linalg/ridge.hpp>

namespace nnc {

/// One map from [modifier, head] to the phrase. The top half of `map.weights()` is A', and the bottom half is B'.
template <Real T>
struct PairMap {
    LinearMap<T> map{};
    Index triples = 0;  ///< How many it was fitted on.

    Index dimension(Index /*constituent*/) const { return map.outputs(); }
    Matrix<T> compose(const Pairs<T>& pairs) const { return map.apply(pairs.modifiers, pairs.heads); }
    Vector<T> compose(const Constituent<T>& modifier, const Constituent<T>& head) const {
        return compose(detail::pair_of(modifier, head));
    }

    static constexpr const char* saved_as = "PairMap";
    void serialize(auto& archive) { archive(map, triples); }
};

/// z = A x + B y, with the same A and B for all words. `FullAdd{Pls{}}` is Guevara's single linear map.
///
///     const auto composer = nnc::FullAdd{nnc::LeastSquares{}}.fit(nnc::triples(compounds, vectors, vectors));
template <class R = Ridge>
struct FullAdd {
    R regression{};

    template <Real T>
    requires Regression<R, T> PairMap<T> fit(const Triples<T>& triples)
    const {
        triples.require_some("FullAdd");
        return {regression.fit(Concat::compose(triples.pairs), triples.observed), triples.size()};
    }

    template <Real T>
    requires detail::LeavesOneOut<R, T> Matrix<T> leave_one_out(const Triples<T>& triples)
    const {
        triples.require_some("FullAdd");
        return regression.leave_one_out(Concat::compose(triples.pairs), triples.observed);
    }

    void settings(auto& setting) {
        if constexpr (requires { regression.settings(setting); }) regression.settings(setting);
    }
};

FullAdd()->FullAdd<>;
template <class R>
FullAdd(R) -> FullAdd<R>;

}  // namespace nnc
