#pragma once

#include <algorithm>
#include <cmath>
#include <limits>
#include <nnc/classify/pair_model.hpp>
#include <nnc/classify/pair_preconditioner.hpp>
#include <nnc/classify/pair_product.hpp>
#include <nnc/core/matrix.hpp>
#include <nnc/core/progress.hpp>
#include <utility>

namespace nnc::detail {

/// Solves (K + ridge I) coefficients + intercepts = targets, where each column of the coefficients sums to zero, by
/// preconditioned conjugate gradients on all columns at once.
template <Real T>
class PairSolver {
public:
    PairSolver(TrainingSide<T> modifiers, TrainingSide<T> heads, Matrix<T> targets, double ridge, Seed seed)
        : coefficients(Matrix<T>::Zero(targets.rows(), targets.cols())),
          intercepts(centre_columns(targets)),
          preconditioner_(modifiers, heads, ridge, seed),
          kernel_(modifiers.table(), heads.table()),
          ridge_(ridge),
          residual_(std::move(targets)),
          target_lengths_(dots(residual_, residual_).cwiseSqrt()) {}

    /// Moves each column to the lowest point along its direction, which must sum to zero. Also serves as a warm start.
    void step(const Matrix<T>& direction) {
        Matrix<T> change = kernel_.times(direction);
        const Vector<T> shift = centre_columns(change);
        change += static_cast<T>(ridge_) * direction;
        const Vector<T> lengths = ratios(dots(residual_, direction), dots(change, direction));
        for (Index i = 0; i < direction.rows(); ++i) {
            coefficients.row(i) += lengths.cwiseProduct(view_row(direction, i));
            residual_.row(i) -= lengths.cwiseProduct(view_row(change, i));
        }
        intercepts -= lengths.cwiseProduct(shift);
    }

    KernelStatus run(double tolerance, Index max_iterations, const Progress& progress) {
        Matrix<T> direction = Matrix<T>::Zero(residual_.rows(), residual_.cols());
        Vector<double> last = Vector<double>::Zero(residual_.cols());
        double done = 0;
        for (Index iteration = 0;; ++iteration) {
            // The updated residual keeps falling after the true one has sunk into the rounding of the products.
            const double updated = relative(residual_);
            const double rounding = std::numeric_limits<T>::epsilon() *
                                    std::sqrt(static_cast<double>(residual_.rows())) * relative(coefficients);
            const bool converged = updated + rounding <= tolerance;
            if (converged || !(updated > rounding / 100) || iteration == max_iterations) {
                progress("fitting the pair kernel", 1);
                return {converged, iteration, updated + rounding};
            }
            done = std::clamp(std::log(updated) / std::log(tolerance), done, 0.99);
            progress("fitting the pair kernel", done);

            const Matrix<T> descent = preconditioner_.solve(residual_);
            Vector<double> slope = dots(residual_, descent);
            const Vector<T> kept = ratios(slope, last);
            for (Index i = 0; i < direction.rows(); ++i) {
                direction.row(i) = view_row(descent, i) + kept.cwiseProduct(view_row(direction, i));
            }
            last = std::move(slope);
            step(direction);
        }
    }

    Matrix<T> coefficients;
    Vector<T> intercepts;

private:
    static Vector<double> dots(const Matrix<T>& a, const Matrix<T>& b) {
        Vector<double> sums = Vector<double>::Zero(a.cols());
        for (Index i = 0; i < a.rows(); ++i)
            sums += view_row(a, i).cwiseProduct(view_row(b, i)).template cast<double>();
        return sums;
    }

    /// Zero for a column that has nowhere left to go.
    static Vector<T> ratios(const Vector<double>& above, const Vector<double>& below) {
        Vector<T> result(above.size());
        for (Index k = 0; k < above.size(); ++k) result[k] = below[k] > 0 ? static_cast<T>(above[k] / below[k]) : 0;
        return result;
    }

    /// The longest column, in lengths of its centred target.
    double relative(const Matrix<T>& x) const {
        return dots(x, x).cwiseSqrt().cwiseQuotient(target_lengths_).template maxCoeff<Eigen::PropagateNaN>();
    }

    PairPreconditioner<T> preconditioner_;
    PairProduct<T> kernel_;
    double ridge_;
    Matrix<T> residual_;
    Vector<double> target_lengths_;
};

}  // namespace nnc::detail
