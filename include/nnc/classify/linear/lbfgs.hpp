#pragma once

#include <cmath>
#include <limits>
#include <nnc/core/matrix.hpp>
#include <nnc/detail/packets.hpp>
#include <span>
#include <utility>
#include <vector>

namespace nnc::detail {

/// The directions of preconditioned L-BFGS (Nocedal and Wright, algorithm 7.4). The caller applies the preconditioner
/// P, so that many problems can share one matrix product; each gradient g comes with P g.
template <Real T>
class Lbfgs {
public:
    /// The next direction, given the gradient where the last step ended. The first call ignores the step.
    std::vector<T> direction(std::vector<T> step, std::span<const T> gradient, std::span<const T> scaled) {
        if (!gradient_.empty()) {
            combine(-1, gradient_, 1, gradient);
            combine(-1, scaled_, 1, scaled);
            const double curvature = inner(step, gradient_);
            if (curvature > 0) pairs_.push_back({std::move(step), std::move(gradient_), std::move(scaled_), curvature});
            if (pairs_.size() > memory) pairs_.erase(pairs_.begin());
        }
        gradient_ = std::vector<T>(gradient.begin(), gradient.end());
        scaled_ = std::vector<T>(scaled.begin(), scaled.end());

        // The two-loop recursion, which carries P q along with q.
        std::vector<T> q = gradient_, direction = scaled_;
        for (Index p = std::ssize(pairs_) - 1; p >= 0; --p) {
            Pair& pair = at(pairs_, p);
            pair.alpha = inner(pair.step, q) / pair.curvature;
            combine(1, q, -pair.alpha, pair.change);
            combine(1, direction, -pair.alpha, pair.scaled_change);
        }
        const Pair* newest = pairs_.empty() ? nullptr : &pairs_.back();
        scale(direction, newest ? -newest->curvature / inner(newest->change, newest->scaled_change) : -1);
        for (const Pair& pair : pairs_) {
            combine(1, direction, -pair.alpha - inner(pair.change, direction) / pair.curvature, pair.step);
        }
        return direction;
    }

private:
    static constexpr std::size_t memory = 16;

    struct Pair {
        std::vector<T> step, change, scaled_change;
        double curvature;
        double alpha = 0;
    };
    std::vector<Pair> pairs_;  ///< The oldest first.
    std::vector<T> gradient_, scaled_;
};

/// A convex function at a step along a line: how much it has changed, and its slope.
struct LinePoint {
    double change;
    double slope;
};

/// A step that meets the strong Wolfe conditions on the convex function `at_step(t)`: it lowers the function, and
/// leaves at most `curvature_tolerance` of its first slope. It is found by safeguarded secant steps on the slope. If
/// rounding hides such a step, the best one seen, or 0. A change of up to `rounding` may be no real rise.
template <class Function>
double line_search(const Function& at_step, double first_slope, double curvature_tolerance, double rounding) {
    struct End {
        double step, slope;
    };
    End low{0, first_slope};
    End high{std::numeric_limits<double>::infinity(), 0};
    double best_step = 0;
    double best_change = 0;
    double step = 1;
    for (int trial = 0; trial < 40 && first_slope < 0; ++trial) {
        const LinePoint point = at_step(step);
        // A convex function that still falls has fallen, even where rounding hides by how much.
        const bool falling = point.slope < 0 && point.change <= rounding;
        if (point.change < best_change || falling) {
            if (std::abs(point.slope) <= -curvature_tolerance * first_slope) return step;
            best_step = step;
            best_change = std::fmin(best_change, point.change);
        }
        const End before = low;
        (falling ? low : high) = {step, point.slope};
        const bool bracketed = std::isfinite(high.step);
        const End other = bracketed ? high : before;
        const double secant = low.step - low.slope * (other.step - low.step) / (other.slope - low.slope);
        // fmin and fmax pass over the NaN that overflow or a flat slope leaves.
        if (bracketed) {
            // The first trials may overshoot by far, so they may step back nearly to the low end.
            const double low_margin = trial < 2 ? 0.001 : 0.2, high_margin = 0.02;
            const double width = high.step - low.step;
            step = std::fmin(std::fmax(secant, low.step + low_margin * width), high.step - high_margin * width);
        } else {
            constexpr double least_growth = 1.05, most_growth = 100;
            step = std::fmax(std::fmin(secant, most_growth * step), least_growth * step);
        }
    }
    return best_step;
}

}  // namespace nnc::detail
