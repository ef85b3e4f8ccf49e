#pragma once

#include <algorithm>
#include <cmath>
#include <limits>
#include <nnc/classify/linear/feature_operator.hpp>
#include <nnc/classify/linear/lbfgs.hpp>
#include <nnc/classify/linear/model.hpp>
#include <nnc/classify/linear/preconditioner.hpp>
#include <nnc/core/error.hpp>
#include <nnc/core/parallel.hpp>
#include <nnc/detail/packets.hpp>
#include <span>
#include <utility>
#include <vector>

// Minimises |W|^2 / 2 + loss(W X') by preconditioned L-BFGS. The weights fall into independent problems of `height`
// rows each: one for each class of the SVM, or one of all the classes for softmax. Unfinished problems share each
// product with X, and a line search needs none, since the loss keeps the scores.
//
// A Loss starts at zero scores, and for the scores `along` that a direction would add, it has
//   LinePoint at_step(along, t)   its change and slope at scores + t along
//   double advance(along, t)      moves there, leaves its gradient in `along`, and returns its value
namespace nnc::detail {

struct SolverSettings {
    double tolerance;
    Index max_iterations;
    Index height;
    double curvature;     ///< A guess at the mean second derivative of the loss in one score.
    Index first_row = 0;  ///< The weights above it are left alone.
};

template <Real T, class Loss>
class Descent {
public:
    Descent(Index row, std::span<const T> start, Loss loss)
        : first_row(row), weights(start.size()), direction(start.begin(), start.end()), loss_(std::move(loss)) {}

    /// Steps along the direction, whose scores are replaced by the loss's gradient. The first step goes to the start.
    void step(std::span<T> along) {
        double length = 1;
        if (started_) {
            const double penalty_slope = inner(weights, direction);
            const double penalty_curvature = inner(direction, direction);
            const auto at_step = [&](double t) {
                const LinePoint point = loss_.at_step(along, static_cast<T>(t));
                return LinePoint{point.change + t * (penalty_slope + t * penalty_curvature / 2),
                                 point.slope + penalty_slope + t * penalty_curvature};
            };
            const double rounding = std::sqrt(std::numeric_limits<T>::epsilon()) * start_status.objective;
            length = line_search(at_step, slope_, Loss::curvature_tolerance, rounding);
            if (length == 0) restart();
            ++status.iterations;
        }
        started_ = true;
        if (length == 0) {
            std::fill(along.begin(), along.end(), T{0});
            std::fill(direction.begin(), direction.end(), T{0});
        }
        scale(direction, length);
        combine(1, weights, 1, direction);
        status.objective = loss_.advance(along, static_cast<T>(length)) + inner(weights, weights) / 2;
    }

    /// Chooses the next direction, or finishes.
    void choose_direction(std::span<const T> gradient, std::span<const T> scaled, const SolverSettings& settings) {
        // With the loss's gradient as the dual point, this is the duality gap exactly.
        status.gap = inner(gradient, gradient) / 2;
        status.converged = std::isfinite(status.objective) && status.gap <= settings.tolerance * status.objective;
        if (status.iterations == 0) start_status = status;
        const bool improved = status.gap < least_gap_ || status.objective < least_objective_;
        least_gap_ = std::min(least_gap_, status.gap);
        least_objective_ = std::min(least_objective_, status.objective);
        stalled_ = improved ? 0 : stalled_ + 1;
        finished = status.converged || stalled_ >= patience || status.iterations >= settings.max_iterations;
        if (finished) return;
        direction = memory_.direction(std::move(direction), gradient, scaled);
        slope_ = inner(direction, gradient);
    }

    void restart() { memory_ = {}; }

    Index first_row;
    std::vector<T> weights, direction;
    FitStatus status, start_status;
    bool finished = false;

private:
    /// After this many iterations that better neither the objective nor the gap, only rounding is left.
    static constexpr Index patience = 20;

    Loss loss_;
    Lbfgs<T> memory_;
    double slope_ = 0;
    bool started_ = false;
    double least_gap_ = std::numeric_limits<double>::infinity();
    double least_objective_ = std::numeric_limits<double>::infinity();
    Index stalled_ = 0;
};

/// How the problem whose weights begin at `row` began and ended.
struct Outcome {
    Index row;
    FitStatus start, end;
};

/// Improves `weights` in place, and never makes them worse. `loss_at(first_row)` makes the loss of the problem that
/// begins at that row, and may set its starting weights.
template <Real T, class MakeLoss>
FitStatus minimise(FeatureOperator<T>& x, Matrix<T>& weights, const MakeLoss& loss_at, const SolverSettings& settings) {
    // Enough rows to fill the product's widest tile; more would only cost memory.
    constexpr Index batch_rows = 48;
    // The Gram matrix saves about this many iterations of an easy problem, and more of a hard one.
    constexpr Index saved_iterations = 20;
    const Index height = settings.height;
    const auto slice = [&](Matrix<T>& matrix, Index row) { return rows_of(matrix, row, height); };
    const auto copy = [](const std::vector<T>& cells, std::span<T> to) {
        std::copy(cells.begin(), cells.end(), to.begin());
    };

    const Index classes = std::max<Index>(weights.rows(), 16);  // Fewer cost as much.
    Preconditioner<T> precondition(x, settings.curvature);
    std::vector<Descent<T, decltype(loss_at(0))>> active;
    Matrix<T> scores;
    Matrix<T> found = weights;
    std::vector<Outcome> outcomes;
    for (Index next_row = settings.first_row, iteration = 0; next_row < weights.rows() || !active.empty();
         ++iteration) {
        for (; next_row < weights.rows() && std::ssize(active) * height < batch_rows; next_row += height) {
            auto loss = loss_at(next_row);
            active.emplace_back(next_row, slice(weights, next_row), std::move(loss));
        }
        const Index count = std::ssize(active);
        Matrix<T> directions(count * height, x.cols());
        for (Index p = 0; p < count; ++p) copy(at(active, p).direction, slice(directions, p * height));
        x.multiply(directions, scores);
        if (iteration == 0) require(all_finite(scores), "the features must be finite, but hold NaN or infinity");
        parallel_each(count, height * x.rows(), [&](Index p) { at(active, p).step(slice(scores, p * height)); });

        Matrix<T> gradients = x.multiply_transposed(scores);
        for (Index p = 0; p < count; ++p) combine(1, slice(gradients, p * height), 1, at(active, p).weights);
        const auto per_iteration = static_cast<double>(2 * x.cost() * classes);
        if (precondition.refine(per_iteration * static_cast<double>(iteration + saved_iterations))) {
            for (auto& descent : active) descent.restart();
        }
        Matrix<T> scaled = precondition(gradients);
        parallel_each(count, 8 * height * x.cols(), [&](Index p) {
            at(active, p).choose_direction(slice(gradients, p * height), slice(scaled, p * height), settings);
        });

        for (const auto& descent : active) {
            if (!descent.finished) continue;
            copy(descent.weights, slice(found, descent.first_row));
            outcomes.push_back({descent.first_row, descent.start_status, descent.status});
        }
        std::erase_if(active, [](const auto& descent) { return descent.finished; });
    }

    // On badly scaled features the cached scores can drift from the weights' own, so each result is scored afresh.
    constexpr double most_drift = 0.01, rounding = 100 * std::numeric_limits<T>::epsilon();
    x.multiply(found, scores);
    FitStatus total;
    for (auto [row, start, end] : outcomes) {
        const auto own = slice(found, row);
        const double objective = loss_at(row).advance(slice(scores, row), 1) + inner(own, own) / 2;
        if (objective <= start.objective * (1 + rounding)) {
            std::copy(own.begin(), own.end(), slice(weights, row).begin());
            const bool drifted = std::abs(objective - end.objective) > most_drift * objective;
            if (drifted)
                end = {.converged = false, .iterations = end.iterations, .objective = objective, .gap = objective};
        } else {
            start.iterations = end.iterations;
            end = start;
        }
        total = {total.converged && end.converged, std::max(total.iterations, end.iterations),
                 total.objective + end.objective, total.gap + end.gap};
    }
    return total;
}

}  // namespace nnc::detail
