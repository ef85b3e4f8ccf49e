#pragma once

#include <algorithm>
#include <cmath>
#include <limits>
#include <nnc/classify/pair/model.hpp>
#include <nnc/classify/pair/preconditioner.hpp>
#include <nnc/classify/pair/product.hpp>
#include <nnc/core/matrix.hpp>
#include <nnc/core/product.hpp>
#include <nnc/core/progress.hpp>
#include <nnc/detail/cholesky.hpp>
#include <nnc/linalg/scaling.hpp>
#include <utility>

namespace nnc::detail {

/// Solves (K + ridge I) coefficients + intercepts = targets, where each column of the coefficients sums to zero, by
/// preconditioned block conjugate gradients (O'Leary, 1980): each column moves along the directions of all.
template <Real T>
class PairSolver {
public:
    PairSolver(const KernelFactor<T>& modifiers, const KernelFactor<T>& heads, Matrix<T> targets, double ridge,
               Seed seed)
        : coefficients(Matrix<T>::Zero(targets.rows(), targets.cols())),
          intercepts(centre_columns(targets)),
          preconditioner_(modifiers, heads, ridge, seed),
          kernel_(modifiers, heads),
          ridge_(ridge),
          residual_(std::move(targets)),
          target_lengths_(lengths_of(residual_)),
          best_{coefficients, intercepts, target_lengths_.norm(), 1} {}

    /// Moves each column to the lowest point in the span of the directions, which must each sum to zero. Also serves
    /// as a warm start.
    void step(const Matrix<T>& directions) {
        images_ = kernel_.times(directions);
        const Vector<T> shifts = centre_columns(images_);
        images_ += static_cast<T>(ridge_) * directions;
        inverse_curvature_ = damped_inverse(multiply(directions.transpose(), images_));
        const Matrix<T> lengths = multiply(inverse_curvature_, multiply(directions.transpose(), residual_));
        multiply_add(coefficients, directions, lengths);
        multiply_add(residual_, images_, lengths, -1);
        multiply_add(intercepts, shifts, lengths, -1);
    }

    /// The residual of conjugate gradients may rise, and without bound once rounding takes over. So a fit that does not
    /// converge ends at the least residual that it has met, which may be that of no coefficients.
    KernelStatus run(double tolerance, Index max_iterations, const Progress& progress) {
        Matrix<T> directions;
        double done = 0;
        for (Index iteration = 0;; ++iteration) {
            // The updated residual keeps falling after the true one has sunk into the rounding of the products.
            const double precision =
                std::numeric_limits<T>::epsilon() * std::sqrt(static_cast<double>(residual_.rows()));
            const Vector<double> lengths = lengths_of(residual_), errors = precision * lengths_of(coefficients);
            const double updated = relative(lengths), rounding = relative(errors);
            const bool converged = updated + rounding <= tolerance;
            const bool stagnated = !(updated > rounding / 100 && rounding < 1);
            const double total = (lengths + errors).norm();
            if (converged || total < best_.total) best_ = {coefficients, intercepts, total, updated + rounding};
            if (converged || stagnated || iteration == max_iterations) {
                progress("fitting the pair kernel", 1);
                coefficients = std::move(best_.coefficients);
                intercepts = best_.intercepts;
                return {converged, iteration, best_.worst};
            }
            done = std::clamp(std::log(updated) / std::log(tolerance), done, 0.99);
            progress("fitting the pair kernel", done);

            Matrix<T> next = preconditioner_.solve(residual_);
            if (iteration > 0) {  // Make them conjugate to the last directions.
                multiply_add(next, directions, multiply(inverse_curvature_, multiply(images_.transpose(), next)), -1);
            }
            directions = std::move(next);
            step(directions);
        }
    }

    Matrix<T> coefficients;
    Vector<T> intercepts;

private:
    struct Iterate {
        Matrix<T> coefficients;
        Vector<T> intercepts;
        double total, worst;  // The length of the whole residual, and the worst class's relative residual.
    };

    /// Directions depend on each other, if only because each row of the targets sums to zero, and one may be empty.
    /// The damping grows until it outweighs the rounding of the products; if it never does, there is no step.
    static Matrix<T> damped_inverse(const Matrix<T>& curvature) {
        for (T damping = std::sqrt(std::numeric_limits<T>::epsilon()); damping < 1000; damping *= 8) {
            Matrix<T> damped = (curvature + curvature.transpose()) / 2;
            for (T& own : damped.diagonal()) own = own > 0 ? own * (1 + damping) : std::numeric_limits<T>::max();
            if (const auto root = inverse_cholesky(std::move(damped))) return gram(*root);
        }
        return Matrix<T>::Zero(curvature.rows(), curvature.cols());
    }

    static Vector<double> lengths_of(const Matrix<T>& columns) {
        return column_squares(columns, Vector<double>::Zero(columns.cols())).cwiseSqrt();
    }

    /// The greatest of the columns' lengths, each as a share of its centred target's.
    double relative(const Vector<double>& lengths) const {
        return lengths.cwiseQuotient(target_lengths_).template maxCoeff<Eigen::PropagateNaN>();
    }

    PairPreconditioner<T> preconditioner_;
    PairProduct<T> kernel_;
    double ridge_;
    Matrix<T> residual_;
    Vector<double> target_lengths_;
    Iterate best_;
    Matrix<T> images_, inverse_curvature_;  // Of the last directions D: (K + ridge I) D, and (D' images)^-1.
};

}  // namespace nnc::detail
