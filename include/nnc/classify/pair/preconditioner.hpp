#pragma once

#include <algorithm>
#include <cmath>
#include <nnc/classify/pair/landmarks.hpp>
#include <nnc/classify/pair/rows_by_word.hpp>
#include <nnc/core/matrix.hpp>
#include <nnc/core/parallel.hpp>
#include <nnc/core/product.hpp>
#include <nnc/core/random.hpp>
#include <nnc/detail/memory.hpp>
#include <nnc/linalg/scaling.hpp>
#include <utility>

namespace nnc::detail {

/// Takes each column's mean off it, and returns the means.
template <Real T>
Vector<T> centre_columns(Matrix<T>& x) {
    Vector<T> means = column_means(x).template cast<T>();
    for (Index i = 0; i < x.rows(); ++i) x.row(i) -= means;
    return means;
}

/// An approximate inverse of a training kernel plus its ridge, on columns that sum to zero. The kernel's large
/// eigenvalues have two causes, and each has its part: broad likeness, which random landmark rows capture (Nystrom's
/// method), and rows that share a word, whose common part is damped.
template <Real T>
class PairPreconditioner {
public:
    PairPreconditioner(const KernelFactor<T>& modifiers, const KernelFactor<T>& heads, double ridge, Seed seed)
        : by_modifier_(modifiers.side.rows, modifiers.side.words.rows()),
          by_head_(heads.side.rows, heads.side.words.rows()) {
        const Index rows = std::ssize(heads.side.rows);
        const PairLandmarks<T> landmarks(modifiers, heads, rank(rows), seed);
        basis_ = fresh_matrix<T>(rows, landmarks.size());
        landmarks.basis_rows(0, basis_);
        double unexplained = 0;
        for (Index i = 0; i < rows; ++i) {
            unexplained += modifiers.between(i, i) * heads.between(i, i) - view_row(basis_, i).squaredNorm();
        }
        const double shift = ridge + std::max(unexplained, 0.0) / static_cast<double>(rows) / 2;

        centre_columns(basis_);
        damp(basis_, by_modifier_);
        damp(basis_, by_head_);
        Matrix<T> capacitance = Matrix<T>::Zero(basis_.cols(), basis_.cols());
        for (Index first = 0; first < rows; first += landmarks.batch) {
            capacitance += gram(basis_.middleRows(first, std::min(landmarks.batch, rows - first)));
        }
        // The factor keeps the inverse positive in spite of rounding.
        capacitance.diagonal() = capacitance.diagonal().array() * T(1.0001) + static_cast<T>(shift);
        capacitance_root_ = inverse_root(std::move(capacitance));
    }

    static Index rank(Index rows) { return std::clamp<Index>(rows / 16, 1, 960); }

    /// By the Woodbury identity, up to a constant factor, which conjugate gradients ignore.
    Matrix<T> solve(Matrix<T> x) const {
        damp(x, by_modifier_);
        damp(x, by_head_);
        const Matrix<T> projected = multiply(x.transpose(), basis_);
        multiply_add(x, basis_,
                     multiply(capacitance_root_.transpose(), multiply(capacitance_root_, projected.transpose())), -1);
        damp(x, by_head_);
        damp(x, by_modifier_);
        centre_columns(x);
        return x;
    }

private:
    /// Multiplies by (I + shared J)^(-1/2), where J is 1 between rows that have the same word.
    static void damp(Matrix<T>& x, const RowsByWord& groups) {
        constexpr double shared = 0.1;
        constexpr Index run = 64;
        parallel_each(block_count(groups.words(), run), x.size() * run / groups.words(), [&](Index r) {
            Vector<T> sum(x.cols());
            for (Index word = r * run; word < std::min((r + 1) * run, groups.words()); ++word) {
                const Index first = groups.start(word), end = groups.start(word + 1);
                const auto count = static_cast<double>(end - first);
                sum.setZero();
                for (Index j = first; j < end; ++j) sum += view_row(x, at(groups.rows, j));
                sum *= static_cast<T>((1 - 1 / std::sqrt(1 + shared * count)) / count);
                for (Index j = first; j < end; ++j) x.row(at(groups.rows, j)) -= sum;
            }
        });
    }

    RowsByWord by_modifier_, by_head_;
    Matrix<T> basis_, capacitance_root_;
};

}  // namespace nnc::detail
