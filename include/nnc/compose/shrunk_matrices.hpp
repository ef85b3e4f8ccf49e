#pragma once

#include <algorithm>
#include <nnc/compose/adjective_matrix.hpp>
#include <nnc/compose/concat.hpp>
#include <nnc/compose/folds.hpp>
#include <nnc/compose/shrunk_errors.hpp>
#include <nnc/compose/triples.hpp>
#include <nnc/core/error.hpp>
#include <nnc/core/parallel.hpp>
#include <nnc/core/progress.hpp>
#include <nnc/detail/vector_product.hpp>
#include <nnc/linalg/ridge.hpp>
#include <optional>
#include <utility>

namespace nnc {

/// p = A u + B v + C v: FullAdd by ridge, plus a ridge matrix C for each modifier on what FullAdd leaves. A rare
/// modifier stays near the shared map, and an unseen one gets the shared map alone. B in turn is shrunk toward a
/// multiple of the identity, since shrinking it toward zero would wipe out the weak dimensions that tell nouns apart.
///
///     const auto shrunk = nnc::ShrunkMatrices{}.fit(triples);
struct ShrunkMatrices {
    std::optional<double> penalty{};      ///< Of the shared map. By default, by generalised cross-validation.
    std::optional<double> shrinkage{};    ///< Of every C. By default, by leave-one-out within the training phrases.
    std::optional<double> head_weight{};  ///< That multiple. By default, the least-squares weight of v in p.
    Progress progress{};

    template <Real T>
    ModifierMaps<T> fit(const Triples<T>& triples) const {
        const Chosen chosen = choose(triples);
        const Pairs<T>& pairs = triples.pairs;
        Matrix<T> rest = beyond_head(triples, chosen.head_weight);
        LinearMap<T> shared = Ridge{chosen.penalty}.fit(Concat::compose(pairs), rest);
        detail::parallel_blocks(pairs.size(), 960, [&](Index first, Index count) {
            rest.middleRows(first, count) -=
                shared.apply(pairs.modifiers.middleRows(first, count), pairs.heads.middleRows(first, count));
        });
        if (chosen.head_weight != 0) {
            shared.factors = {shared.weights()};
            shared.factors[0].bottomRows(shared.outputs()).diagonal().array() += static_cast<T>(chosen.head_weight);
        }
        auto model = AdjectiveMatrix<Ridge>{{chosen.shrinkage}, Fallback::zeros, 1, progress}.fit(pairs, rest);
        model.shared = std::move(shared);
        return model;
    }

    /// These settings, with those that were left open chosen on the triples.
    template <Real T>
    ShrunkMatrices tuned(const Triples<T>& triples) const {
        const Chosen chosen = choose(triples);
        return {chosen.penalty, chosen.shrinkage, chosen.head_weight, progress};
    }

    /// In closed form, with each phrase out of both the shared map and its modifier's matrix. Settings left open are
    /// chosen five times, each time without the fifth of the phrases that they will serve.
    template <Real T>
    Matrix<T> leave_one_out(const Triples<T>& triples) const {
        triples.require_some("ShrunkMatrices");
        const auto folds = phrase_folds(triples.pairs.compounds, 5);
        Matrix<T> predicted = triples.observed;
        double done = 0;
        for (const auto& fold : folds) {
            const Chosen chosen = choose(triples.take(fold.training));
            const auto errors = errors_on(triples, chosen.head_weight);
            errors.visit_errors(chosen.penalty, {chosen.shrinkage},
                                [&](Index group, Index, const Matrix<double>& missed) {
                                    for (Index i = 0; i < missed.rows(); ++i) {
                                        const Index row = at(at(errors.groups().rows, group), i);
                                        if (std::binary_search(fold.held_out.begin(), fold.held_out.end(), row)) {
                                            predicted.row(row) -= missed.row(i).cast<T>();
                                        }
                                    }
                                });
            progress("leaving each phrase out", ++done / static_cast<double>(folds.size()));
        }
        return predicted;
    }

    void settings(auto& setting) {
        setting("penalty", penalty);
        setting("shrinkage", shrinkage);
        setting("head_weight", head_weight);
    }

private:
    struct Chosen {
        double penalty, shrinkage, head_weight;
    };

    template <Real T>
    Chosen choose(const Triples<T>& triples) const {
        triples.require_some("ShrunkMatrices");
        detail::require_penalty(penalty);
        detail::require_penalty(shrinkage);
        require(shrinkage != 0.0, "the shrinkage must be more than 0");
        const double weight = head_weight ? *head_weight : best_head_weight(triples);
        if (penalty && shrinkage) return {*penalty, *shrinkage, weight};
        const auto errors = errors_on(triples, weight);
        const double chosen = penalty ? *penalty : errors.shared_path().penalty_by_gcv();
        return {chosen, shrinkage ? *shrinkage : errors.best_shrinkage(chosen), weight};
    }

    /// 0 if words and phrases differ in dimension.
    template <Real T>
    static double best_head_weight(const Triples<T>& triples) {
        const Matrix<T>& heads = triples.pairs.heads;
        if (heads.cols() != triples.observed.cols()) return 0;
        const double squares = detail::precise_dot(heads, heads);
        return squares > 0 ? detail::precise_dot(heads, triples.observed) / squares : 0;
    }

    template <Real T>
    static Matrix<T> beyond_head(const Triples<T>& triples, double weight) {
        const Matrix<T>&heads = triples.pairs.heads, &observed = triples.observed;
        require(weight == 0 || heads.cols() == observed.cols(),
                "a head weight needs words and phrases of one dimension");
        if (weight == 0) return observed;
        return observed - static_cast<T>(weight) * heads;
    }

    template <Real T>
    static detail::ShrunkErrors<T> errors_on(const Triples<T>& triples, double weight) {
        return {triples, {Concat::compose(triples.pairs), beyond_head(triples, weight), false}};
    }
};

}  // namespace nnc
