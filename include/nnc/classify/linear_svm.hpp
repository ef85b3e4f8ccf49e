#pragma once

#include <cmath>
#include <nnc/classify/linear_model.hpp>
#include <nnc/classify/linear_solver.hpp>
#include <nnc/classify/linear_training.hpp>
#include <utility>

namespace nnc {
namespace detail {

/// sum of cost max(0, 1 - y score)^2, with each row's root cost folded into its sign and its shortfall.
template <Real T>
class SquaredHinge {
public:
    static constexpr double slack = 0.02;

    explicit SquaredHinge(const Vector<T>& signs) : signs_(signs), shortfalls_(signs_.abs()) {}

    LinePoint at_step(const Slice<T>& along, T step) const {
        const auto gains = signs_ * along.array();
        const auto before = shortfalls_.max(T{0});
        const auto after = (shortfalls_ - step * gains).max(T{0});
        // A sum of differences keeps the digits that a difference of sums would lose.
        return {((after - before) * (after + before)).sum(), -2 * (after * gains).sum()};
    }

    double advance(Slice<T>& along, T step) {
        shortfalls_ -= step * signs_ * along.array();
        along = -2 * signs_ * shortfalls_.max(T{0});
        return shortfalls_.max(T{0}).square().sum();
    }

private:
    Eigen::Array<T, 1, Eigen::Dynamic> signs_, shortfalls_;
};

}  // namespace detail

/// The SVM of Lang et al. Each class against the rest minimises |w|^2 / 2 + C sum max(0, 1 - y w.x)^2, where x ends in
/// a 1 for the intercept. This is scikit-learn's LinearSVC.
///
///     const auto model = nnc::LinearSvm{.c = 0.5}.fit(features, labels);
struct LinearSvm {
    double c = 0.5;
    ClassWeights class_weights{};  ///< As in LinearSVC, a class's weight counts only where it is not "the rest".
    double tolerance = 1e-4;       ///< A class is done when its duality gap is this share of its objective.
    Index max_iterations = 10'000;

    template <LinearInput X, class T = typename X::Scalar>
    LinearModel<T> fit(const X& features, const Labels& labels, const FitOptions<T>& options = {}) const {
        detail::LinearTraining<T> training(*this, features, labels, options);
        return solve(training, labels);
    }

private:
    template <Real T>
    LinearModel<T> solve(detail::LinearTraining<T>& training, const Labels& labels) const {
        auto& model = training.model;
        // Of two classes, each is the other's rest, so one problem serves both.
        const bool binary = model.classes.size() == 2;
        const Vector<T> roots = training.costs.cwiseSqrt();
        Matrix<T> weights = model.weights.bottomRows(binary ? 1 : model.weights.rows());
        const auto loss_at = [&](Index row) {
            const Label label = at(model.classes, binary ? 1 : row);
            const T own = std::sqrt(training.class_weight(label));
            const T rest = binary ? -std::sqrt(training.class_weight(model.classes[0])) : -1;
            Vector<T> signs = roots;
            for (Index i = 0; i < signs.size(); ++i) signs[i] *= at(labels, i) == label ? own : rest;
            // A cold start is the best intercept alone. From zero, the first step overshoots and costs dozens more.
            if (!training.warm)
                weights(row, weights.cols() - 1) = signs.dot(signs.cwiseAbs()) / (signs.squaredNorm() + T{0.5});
            return detail::SquaredHinge<T>(signs);
        };
        // Only rows inside the margin add curvature; on the Tratz data any share from 1% to 5% does as well.
        const double curvature = 2 * 0.02 * training.costs.mean();
        model.status = detail::minimise(training.x, weights, loss_at, {tolerance, max_iterations, 1, curvature});
        model.weights.bottomRows(weights.rows()) = weights;
        if (binary) model.weights.row(0) = -weights;
        return std::move(model);
    }
};

}  // namespace nnc
