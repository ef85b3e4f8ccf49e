#pragma once

#include <cmath>
#include <limits>
#include <nnc/classify/linear/model.hpp>
#include <nnc/classify/linear/solver.hpp>
#include <nnc/classify/linear/training.hpp>
#include <nnc/detail/packets.hpp>
#include <span>
#include <utility>
#include <vector>

namespace nnc {
namespace detail {

/// sum of cost max(0, 1 - y score)^2, with each row's root cost folded into its sign y and its slack 1 - y score.
template <Real T>
class SquaredHinge {
public:
    static constexpr double curvature_tolerance = 0.02;

    explicit SquaredHinge(std::vector<T> signs) : signs_(std::move(signs)), slacks_(signs_) {
        for (T& slack : slacks_) slack = std::abs(slack);
    }

    /// The optimum if there were no features. It must be asked for before any step.
    T best_intercept() const { return static_cast<T>(inner(signs_, slacks_) / (inner(signs_, signs_) + 0.5)); }

    LinePoint at_step(std::span<const T> along, T step) const {
        LinePoint point{0, 0};
        with_packets<T>(std::ssize(along), [&]<class S>(S, Index first, Index end) NNC_INLINE {
            typename S::Packet change{}, slope{}, before, margin_changes;
            for (Index i = first; i < end; i += S::lanes) {
                S::load(before, &at(slacks_, i));
                S::load(margin_changes, &at(signs_, i));
                typename S::Packet after;
                S::load(after, &at(along, i));
                margin_changes *= after;
                after = before - step * margin_changes;
                positive_part<S>(before);
                positive_part<S>(after);
                // A sum of differences keeps the digits that a difference of sums would lose.
                change += (after - before) * (after + before);
                slope += after * margin_changes;
            }
            point.change += S::sum(change);
            point.slope -= 2 * S::sum(slope);
        });
        return point;
    }

    double advance(std::span<T> along, T step) {
        double loss = 0;
        with_packets<T>(std::ssize(along), [&]<class S>(S, Index first, Index end) NNC_INLINE {
            T *const cells = along.data(), *const slacks = slacks_.data(), *const all_signs = signs_.data();
            typename S::Packet squares{}, signs, slack;
            for (Index i = first; i < end; i += S::lanes) {
                S::load(signs, all_signs + i);
                S::load(slack, slacks + i);
                S::add(slack, -step * signs, cells + i);
                S::store(slack, slacks + i);
                positive_part<S>(slack);
                S::store(-2 * signs * slack, cells + i);
                squares += slack * slack;
            }
            loss += S::sum(squares);
        });
        return loss;
    }

private:
    /// max(x, 0) as (x + |x|) / 2, which lets NaN through.
    template <class S>
    NNC_INLINE static void positive_part(typename S::Packet& x) {
        constexpr auto all_but_sign = std::numeric_limits<typename Bits<S>::Scalar>::max();
        x += reinterpret_cast<typename S::Packet>(reinterpret_cast<typename Bits<S>::Packet>(x) & all_but_sign);
        x *= T{0.5};
    }

    std::vector<T> signs_, slacks_;
};

struct OneAgainstRest {
    static constexpr double default_c = 0.5;

    template <Real T>
    static FitStatus solve(LinearTraining<T>& training, const Labels& labels) {
        const Labels& classes = training.model.classes;
        Matrix<T>& weights = training.model.weights;
        // Of two classes, each is the other's rest, so the second's problem serves both.
        const bool binary = classes.size() == 2;
        std::vector<T> roots = training.costs;
        for (T& root : roots) root = std::sqrt(root);
        const auto loss_at = [&](Index row) {
            const T own = std::sqrt(training.class_weight(at(classes, row)));
            const T rest = binary ? -std::sqrt(training.class_weight(classes[0])) : -1;
            std::vector<T> signs = roots;
            for (std::size_t i = 0; i < signs.size(); ++i) signs[i] *= labels[i] == at(classes, row) ? own : rest;
            SquaredHinge<T> loss(std::move(signs));
            // From zero, the first step overshoots and costs dozens more.
            if (!training.warm) weights(row, weights.cols() - 1) = loss.best_intercept();
            return loss;
        };
        // Only rows inside the margin add curvature; on the Tratz data any share from 1% to 5% does as well.
        const double curvature = 2 * 0.02 * training.mean_cost();
        const FitStatus status = minimise(training.x, weights, loss_at,
                                          {training.tolerance, training.max_iterations, 1, curvature, binary ? 1 : 0});
        for (Index j = 0; binary && j < weights.cols(); ++j) weights(0, j) = -weights(1, j);
        return status;
    }
};

}  // namespace detail

/// The SVM of Lang et al. Each class against the rest minimises |w|^2 / 2 + C sum max(0, 1 - y w.x)^2, where x ends in
/// a 1 for the intercept. This is scikit-learn's LinearSVC, and as there, a class's weight counts only where it is not
/// "the rest".
///
///     const auto model = nnc::LinearSvm{.c = 0.5}.fit(features, labels);
using LinearSvm = LinearClassifier<detail::OneAgainstRest>;

}  // namespace nnc
