#pragma once

#include <algorithm>
#include <nnc/compose/adjective_matrix.hpp>
#include <nnc/compose/folds.hpp>
#include <nnc/compose/full_add.hpp>
#include <nnc/compose/shrunk_errors.hpp>
#include <nnc/compose/triples.hpp>
#include <nnc/core/error.hpp>
#include <nnc/core/progress.hpp>
#include <nnc/linalg/ridge.hpp>
#include <optional>
#include <vector>

namespace nnc {

/// p = A u + B v + C v: FullAdd by ridge, plus a ridge matrix C for each modifier on what FullAdd leaves. A rare
/// modifier stays near the shared map, and an unseen one gets the shared map alone.
///
///     const auto shrunk = nnc::ShrunkMatrices{}.fit(triples);
struct ShrunkMatrices {
    std::optional<double> penalty{};    ///< Of the shared map. By default, by generalised cross-validation.
    std::optional<double> shrinkage{};  ///< Of every C. By default, by leave-one-out within the training phrases.
    Progress progress{};

    template <Real T>
    ModifierMaps<T> fit(const Triples<T>& triples) const {
        const ShrunkMatrices chosen = tuned(triples);
        auto shared = FullAdd{Ridge{chosen.penalty}}.fit(triples);
        const Triples<T> residuals{triples.pairs, triples.observed - shared.compose(triples.pairs)};
        auto model = AdjectiveMatrix<Ridge>{{chosen.shrinkage}, Fallback::zeros, 1, progress}.fit(residuals);
        model.shared = std::move(shared.map);
        return model;
    }

    /// These settings, with those that were left open chosen on the triples.
    template <Real T>
    ShrunkMatrices tuned(const Triples<T>& triples) const {
        check(triples);
        if (penalty && shrinkage) return *this;
        const auto errors = errors_on(triples);
        const double chosen = penalty ? *penalty : errors.shared_path().penalty_by_gcv();
        return {chosen, shrinkage ? *shrinkage : errors.best_shrinkage(chosen), progress};
    }

    /// In closed form, with each phrase out of both the shared map and its modifier's matrix. Settings left open are
    /// chosen five times, each time without the fifth of the phrases that they will serve.
    template <Real T>
    Matrix<T> leave_one_out(const Triples<T>& triples) const {
        check(triples);
        const auto folds = phrase_folds(triples.pairs.compounds, 5);
        std::vector<std::pair<double, double>> settings(as_size(triples.size()));
        double done = 0;
        for (const auto& fold : folds) {
            progress("choosing the shrinkage", done++ / static_cast<double>(folds.size()));
            const ShrunkMatrices chosen = tuned(triples.take(fold.training));
            for (const Index row : fold.held_out) {
                at(settings, row) = {chosen.penalty.value_or(0), chosen.shrinkage.value_or(0)};
            }
        }
        auto choices = settings;
        std::sort(choices.begin(), choices.end());
        choices.erase(std::unique(choices.begin(), choices.end()), choices.end());

        const auto errors = errors_on(triples);
        Matrix<T> predicted = triples.observed;
        for (const auto& choice : choices) {
            errors.visit_errors(choice.first, {choice.second}, [&](Index group, Index, const Matrix<double>& missed) {
                for (Index i = 0; i < missed.rows(); ++i) {
                    const Index row = at(at(errors.groups().rows, group), i);
                    if (at(settings, row) == choice) predicted.row(row) -= missed.row(i).cast<T>();
                }
            });
        }
        progress("choosing the shrinkage", 1);
        return predicted;
    }

private:
    template <Real T>
    void check(const Triples<T>& triples) const {
        triples.require_some("ShrunkMatrices");
        detail::require_penalty(penalty);
        detail::require_penalty(shrinkage);
        require(shrinkage != 0.0, "the shrinkage must be more than 0");
    }

    template <Real T>
    static detail::ShrunkErrors<T> errors_on(const Triples<T>& triples) {
        detail::RegressionData data(detail::side_by_side(triples.pairs), triples.observed, false);
        return {triples, std::move(data)};
    }
};

}  // namespace nnc
