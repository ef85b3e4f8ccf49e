#pragma once

#include <nnc/compose/adjective_matrix.hpp>
#include <nnc/compose/full_add.hpp>
#include <nnc/compose/learned_mixture.hpp>
#include <nnc/compose/mixture.hpp>
#include <nnc/compose/shrunk_matrices.hpp>
#include <nnc/core/error.hpp>
#include <nnc/core/progress.hpp>
#include <nnc/core/random.hpp>
#include <nnc/data/adjective_classes.hpp>
#include <nnc/eval/phrase_ratings.hpp>
#include <nnc/eval/ranks.hpp>
#include <vector>

namespace nnc {

struct AdjectiveSettings {
    Index min_phrases = 20;  ///< An adjective with fewer is left out, and listed.
    Index components = 50;   ///< Of PLS, for alm and slm.
    Index folds = 0;         ///< 0 for leave-one-out.
    Index rank_cap = paper_rank_cap;
    Index slm_phrases = 2000;  ///< How many phrases slm learns from.
    Index resamples = 10'000;
    Seed seed = 0;
    std::vector<ClassedAdjective> classes = paper_adjective_classes();
    RatedPairs ratings{};
    Progress progress{};

    void check() const {
        require(min_phrases > 1, "an adjective needs at least 2 phrases, but the minimum is ", min_phrases);
        require(folds == 0 || folds > 1, "the folds must be 2 or more, or 0 for leave-one-out, but are ", folds);
        require(components > 0 && rank_cap > 0 && slm_phrases > 0 && resamples > 0,
                "the components, the cap on ranks, slm's phrases and the resamples must all be positive");
    }

    /// Calls visit(name, method) for each way of composing. A matrix is fitted to `least` phrases or more.
    template <class Visit>
    void for_each_method(Index least, const Visit& visit) const {
        visit("alm", AdjectiveMatrix{Pls{components}, Fallback::error, least, progress});
        visit("add", additive);
        visit("noun", head_only);
        visit("mult", multiplicative);
        visit("slm", FullAdd{Pls{components}});
        visit("adj", modifier_only);
        visit("wadd", WeightedAdditive{});
        visit("dilation", Dilation{});
        visit("ridge", AdjectiveMatrix{Ridge{.intercept = true}, Fallback::error, least, progress});
        visit("fulladd", FullAdd{});
        // So strong a penalty leaves nothing of the modifiers' own matrices.
        visit("shared", ShrunkMatrices{.shrinkage = 1e30, .progress = progress});
        visit("shrunk", ShrunkMatrices{.progress = progress});
    }
};

namespace detail {

/// The method fitted on the triples, or itself if it learns nothing.
template <class Method, Real T>
auto composer_from(const Method& method, const Triples<T>& triples) {
    if constexpr (Composer<Method, T>) {
        return method;
    } else {
        return method.fit(triples);
    }
}

}  // namespace detail
}  // namespace nnc
