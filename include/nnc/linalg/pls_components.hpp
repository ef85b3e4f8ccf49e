#pragma once

#include <cmath>
#include <limits>
#include <nnc/core/matrix.hpp>
#include <nnc/core/product.hpp>
#include <nnc/core/random.hpp>
#include <nnc/detail/dominant_eigen.hpp>

namespace nnc::detail {

/// The cross-products of centred data, which are all that PLS needs.
struct PlsProblem {
    Matrix<double> xx{}, xy{};
    Matrix<double> xy_gram{};  ///< M = xy xy', or its diagonal as one row if the axes are its eigenvectors.
};

/// The kernel algorithm of Dayal and MacGregor (1997). Each weight vector w is the top eigenvector of M, and deflating
/// by its loading p changes M to M - l w w' + l (p - w)(p - w)'. These terms are kept apart from M, as is the removal
/// of a row, so a fold of leave-one-out copies no matrix and works on a diagonal plus a few vectors.
template <Real T>
class PlsComponents {
public:
    PlsComponents(const PlsProblem& problem, Index most)
        : problem_(problem),
          size_(problem.xx.rows()),
          lanczos_(size_),
          terms_(2 * most + 2, size_),
          signs_(2 * most + 2),
          projections_(2 * most + 2),
          rotations_(most, size_),
          loadings_(most, size_),
          starts_(Random(0).normal<double>(most, size_)),
          x_(Vector<double>::Zero(size_)),
          y_(Vector<double>::Zero(problem.xy.cols())) {}

    /// From now on the cross-products are xx - x'x and xy - x'y.
    void leave_out(const Vector<double>& x, const Vector<double>& y) {
        x_ = x;
        y_ = y;
    }

    /// Finds the components, and returns a row for each, scaled so that the weights of the regression are R' R xy.
    Matrix<double> solve() {
        const bool diagonal = problem_.xy_gram.rows() == 1;
        const double total = diagonal ? problem_.xy_gram.sum() : problem_.xy_gram.trace();
        const double variance = problem_.xx.trace();
        restart(problem_.xy_gram, total);
        subtract_row();
        Vector<double> w(size_), r(size_), p(size_);
        for (found_ = 0; found_ < rotations_.rows(); ++found_) {
            double value = next_weights(w);
            if (value < noise_floor_) {
                rebuild();
                value = next_weights(w);
            }
            if (!(value > 1e-28 * total)) break;
            // The rotation r gives the scores t = x r from the undeflated x, and the loading is p = x' t / t' t.
            projections_.head(found_).noalias() = w * loadings_.topRows(found_).transpose();
            r = w;
            r.noalias() -= projections_.head(found_) * rotations_.topRows(found_);
            p.noalias() = r * problem_.xx.transpose();
            p -= x_.dot(r) * x_;
            const double squares = p.dot(r);
            if (!(squares > 1e-14 * variance * r.squaredNorm())) break;
            rotations_.row(found_) = r / std::sqrt(squares);
            loadings_.row(found_) = p / std::sqrt(squares);
            add_term(w, -value);
            add_term(p / squares - w, value);
        }
        return rotations_.topRows(found_);
    }

private:
    static constexpr double tolerance = sizeof(T) == 4 ? 1e-6 : 1e-10;

    void restart(const Matrix<double>& xy_gram, double total) {
        base_ = &xy_gram;
        term_count_ = 0;
        noise_floor_ = total * std::numeric_limits<double>::epsilon() / tolerance;
    }

    void add_term(const Vector<double>& vector, double sign) {
        terms_.row(term_count_) = vector;
        signs_[term_count_++] = sign;
    }

    /// (xy - x'y)(xy - x'y)' = M - g g' + (g - |y| x)(g - |y| x)', where g = xy y' / |y|.
    void subtract_row() {
        const double length = y_.norm();
        if (length == 0) return;
        const Vector<double> g = (y_ * problem_.xy.transpose()) / length;
        add_term(g, -1);
        add_term(g - length * x_, 1);
    }

    /// Once the terms have cancelled nearly all of M, what is left must be computed afresh.
    void rebuild() {
        Matrix<double> rest = problem_.xy;
        for (Index i = 0; i < size_; ++i) rest.row(i) -= x_[i] * y_;
        multiply_add(rest, loadings_.topRows(found_).transpose(), multiply(rotations_.topRows(found_), rest), -1);
        rebuilt_ = gram(rest.transpose());
        restart(rebuilt_, rebuilt_.trace());
    }

    double next_weights(Vector<double>& w) {
        const auto terms = terms_.topRows(term_count_);
        auto along = projections_.head(term_count_);
        const auto apply = [&](const VectorView<double>& v, Vector<double>& out) {
            if (base_->rows() == 1) {
                out = v.cwiseProduct(base_->row(0));
            } else {
                out.noalias() = v * base_->transpose();
            }
            along.noalias() = v * terms.transpose();
            along.array() *= signs_.head(term_count_).array();
            out.noalias() += along * terms;
        };
        w = starts_.row(found_);
        return lanczos_.solve(apply, w, tolerance);
    }

    const PlsProblem& problem_;
    Index size_;
    DominantEigen<double> lanczos_;
    const Matrix<double>* base_ = nullptr;  // M is this plus the sum of sign * term' term.
    Matrix<double> rebuilt_, terms_;
    Vector<double> signs_, projections_;
    Matrix<double> rotations_, loadings_, starts_;
    Vector<double> x_, y_;
    Index term_count_ = 0, found_ = 0;
    double noise_floor_ = 0;  // An eigenvalue below this is lost in the rounding of the base.
};

}  // namespace nnc::detail
