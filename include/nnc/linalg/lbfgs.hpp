#pragma once

#include <cmath>
#include <deque>
#include <limits>
#include <nnc/core/matrix.hpp>
#include <utility>
#include <vector>

namespace nnc {

/// The directions of preconditioned L-BFGS. The caller applies the preconditioner P, so that many problems can share
/// one matrix product; each gradient g comes with P g.
template <Real T>
class Lbfgs {
public:
    /// The next direction, given the gradient where the last step ended. That step is empty at the start.
    Vector<T> direction(Vector<T> step, const Vector<T>& gradient, const Vector<T>& scaled) {
        if (step.size() > 0 && gradient_.size() > 0) {
            Pair pair{std::move(step), gradient - gradient_, scaled - scaled_};
            pair.curvature = pair.step.dot(pair.change);
            if (pair.curvature > 0) pairs_.push_front(std::move(pair));
            if (pairs_.size() > memory) pairs_.pop_back();
        }
        gradient_ = gradient;
        scaled_ = scaled;

        Vector<T> rest = -gradient;
        Vector<T> direction = -scaled;
        for (Pair& pair : pairs_) {
            pair.share = pair.step.dot(rest) / pair.curvature;
            rest -= pair.share * pair.change;
            direction -= pair.share * pair.scaled_change;
        }
        if (!pairs_.empty()) direction *= pairs_[0].curvature / pairs_[0].change.dot(pairs_[0].scaled_change);
        for (auto pair = pairs_.rbegin(); pair != pairs_.rend(); ++pair) {
            direction += (pair->share - pair->change.dot(direction) / pair->curvature) * pair->step;
        }
        return direction;
    }

private:
    static constexpr std::size_t memory = 16;

    struct Pair {
        Vector<T> step, change, scaled_change;
        T curvature = 0;
        T share = 0;
    };
    std::deque<Pair> pairs_;  ///< The newest first.
    Vector<T> gradient_, scaled_;
};

/// A convex function at a step along a line: how much it has changed, and its slope.
struct LinePoint {
    double change;
    double slope;
};

/// A step that lowers the convex function `at_step(t)` and leaves at most `slack` of its first slope, by secants kept
/// inside a bracket. If rounding hides such a step, the best one seen, or 0.
template <class Function>
double line_search(const Function& at_step, double first_slope, double slack) {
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
        if (point.change < best_change || (point.slope < 0 && std::isfinite(point.change))) {
            if (std::abs(point.slope) <= -slack * first_slope) return step;
            best_step = step;
            best_change = std::fmin(best_change, point.change);
        }
        const End before = low;
        (point.slope < 0 ? low : high) = {step, point.slope};
        const bool bracketed = std::isfinite(high.step);
        const End other = bracketed ? high : before;
        const double secant = low.step - low.slope * (other.step - low.step) / (other.slope - low.slope);
        // fmin and fmax pass over the NaN that overflow or a flat slope leaves.
        const double width = high.step - low.step;
        step = bracketed ? std::fmin(std::fmax(secant, low.step + (trial < 2 ? 0.001 : 0.2) * width),
                                     high.step - 0.02 * width)
                         : std::fmax(std::fmin(secant, 100 * step), 1.05 * step);
    }
    return best_step;
}

}  // namespace nnc
