#pragma once

#include <functional>
#include <nnc/compose/triples.hpp>
#include <nnc/core/matrix.hpp>
#include <nnc/core/parallel.hpp>
#include <nnc/core/product.hpp>
#include <nnc/linalg/ridge_path.hpp>
#include <vector>

namespace nnc::detail {

/// The exact leave-one-out errors of a shared ridge map plus a ridge matrix per modifier on its residuals r.
///
/// Without phrase i the shared map misses it by e = r_i / (1 - H_ii), and each other residual grows by H_ji e, where
/// H is that map's hat matrix. With S the hat matrix of the modifier's own ridge, both stages together then miss by
/// ((1 - (S H)_ii) e - (S r)_i) / (1 - S_ii).
template <Real T>
class ShrunkErrors {
public:
    ShrunkErrors(const Triples<T>& triples, const RegressionData<T>& pairs_to_phrases)
        : groups_(group_by_modifier(triples.pairs.compounds)), shared_(pairs_to_phrases), own_(groups_.rows.size()) {
        parallel_for(groups_.size(), [&](Index group) {
            const Matrix<double> heads = rows_at(triples.pairs.heads, at(groups_.rows, group)).template cast<double>();
            const RowSpace<double> space(heads);
            at(own_, group) = {space.squares, space.scores(heads)};
        });
    }

    const ModifierGroups& groups() const { return groups_; }
    const RidgePath<T>& shared_path() const { return shared_.path(); }

    /// Calls visit(group, position in `shrinkages`, errors of the group's phrases), for several groups at once.
    void visit_errors(double penalty, const std::vector<double>& shrinkages,
                      const std::function<void(Index, Index, const Matrix<double>&)>& visit) const {
        const Vector<double> leftover = shared_.path().leftover(penalty);
        const auto all = shared_.rows(leftover, 0, shared_.scores().rows());
        parallel_for(groups_.size(), [&](Index group) {
            const auto& rows = at(groups_.rows, group);
            const Own& own = at(own_, group);
            const Matrix<double> residuals = rows_at(all.residuals, rows);
            const Matrix<double> projected = multiply(own.scores.transpose(), residuals);
            const Matrix<double> u = rows_at(shared_.scores(), rows);
            const Matrix<double> reach = scale_columns(multiply(own.scores.transpose(), u), 1 - leftover.array());
            const Matrix<double> hat_scores = multiply(u, reach.transpose());
            for (Index k = 0; k < std::ssize(shrinkages); ++k) {
                const Vector<double> kept = own.squares.array() / (own.squares.array() + at(shrinkages, k));
                const Matrix<double> scaled = scale_columns(own.scores, kept);
                Matrix<double> errors = multiply(scaled, projected);
                for (Index i = 0; i < errors.rows(); ++i) {
                    const double growth = (1 - scaled.row(i).dot(hat_scores.row(i))) / all.diagonal[at(rows, i)];
                    const double free = 1 - scaled.row(i).dot(own.scores.row(i));
                    errors.row(i) = (growth * residuals.row(i) - errors.row(i)) * (1 / free);
                }
                visit(group, k, errors);
            }
        });
    }

    /// The shrinkage with the least squared error over all modifiers; of equals, the strongest.
    double best_shrinkage(double penalty) const {
        double squares = 0;
        for (const Own& own : own_) squares += own.squares.sum();
        const auto grid = PenaltyGrid::around(squares / static_cast<double>(shared_.scores().rows()), 7, 6);
        std::vector<double> shrinkages;
        for (int step = grid.last; step >= grid.first; --step) shrinkages.push_back(PenaltyGrid::penalty(step));
        Matrix<double> losses(std::ssize(shrinkages), groups_.size());
        visit_errors(penalty, shrinkages, [&](Index group, Index k, const Matrix<double>& errors) {
            losses(k, group) = errors.squaredNorm();
        });
        Index best = 0;
        for (Index k = 1; k < losses.rows(); ++k) {
            if (PenaltyGrid::improves(losses.row(k).sum(), losses.row(best).sum())) best = k;
        }
        return at(shrinkages, best);
    }

private:
    struct Own {
        Vector<double> squares;
        Matrix<double> scores;
    };

    ModifierGroups groups_;
    RidgeResiduals<T> shared_;
    std::vector<Own> own_;
};

}  // namespace nnc::detail
