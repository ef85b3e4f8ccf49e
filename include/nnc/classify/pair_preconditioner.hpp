#pragma once

#include <algorithm>
#include <cmath>
#include <nnc/classify/pair_product.hpp>
#include <nnc/classify/pair_words.hpp>
#include <nnc/core/error.hpp>
#include <nnc/core/matrix.hpp>
#include <nnc/core/parallel.hpp>
#include <nnc/core/product.hpp>
#include <nnc/core/random.hpp>
#include <nnc/linalg/cholesky.hpp>
#include <nnc/linalg/scaling.hpp>
#include <utility>
#include <vector>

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
    PairPreconditioner(const PairProduct<T>& kernel, double ridge, Seed seed)
        : by_modifier_(kernel.modifiers.sources, kernel.modifiers.values.rows()),
          by_head_(kernel.heads.sources, kernel.heads.values.rows()) {
        const double unexplained = find_basis(kernel, seed);
        centre_columns(basis_);
        damp(basis_, by_modifier_);
        damp(basis_, by_head_);
        Matrix<T> core = gram(basis_);
        // The factor keeps the inverse positive in spite of rounding.
        core.diagonal() = core.diagonal().array() * T(1.0001) + static_cast<T>(ridge + unexplained / 2);
        core_root_ = root_of(std::move(core));
    }

    /// Up to a constant factor, which conjugate gradients ignore.
    Matrix<T> solve(Matrix<T> x) const {
        damp(x, by_modifier_);
        damp(x, by_head_);
        const Matrix<T> shares = multiply(x.transpose(), basis_);
        multiply_add(x, basis_, multiply(core_root_.transpose(), multiply(core_root_, shares.transpose())), -1);
        damp(x, by_head_);
        damp(x, by_modifier_);
        centre_columns(x);
        return x;
    }

private:
    static Matrix<T> root_of(Matrix<T> matrix) {
        auto root = inverse_cholesky(std::move(matrix));
        require(root.has_value(), "the pair kernel is singular at this precision; try a larger ridge");
        return std::move(*root);
    }

    /// Makes basis basis' the landmarks' approximation of the kernel, and returns the mean that its diagonal lacks.
    double find_basis(const PairProduct<T>& kernel, Seed seed) {
        constexpr Index panel = 192;
        const Index rows = std::ssize(kernel.heads.sources);
        const Index count = std::clamp<Index>(rows / 16, 1, 1344);
        std::vector<Index> landmarks = Random(seed).permutation(rows);
        landmarks.resize(as_size(count));
        const auto towards_landmarks = [&](const WordTable<T>& table) {
            const std::vector<Index> words = take(table.sources, landmarks);
            Matrix<T> columns(table.values.rows(), count);
            parallel_each(columns.rows(), count, [&](Index w) {
                for (Index l = 0; l < count; ++l) columns(w, l) = table.values(w, at(words, l));
            });
            return columns;
        };
        const Matrix<T> modifiers = towards_landmarks(kernel.modifiers), heads = towards_landmarks(kernel.heads);
        const auto kernel_rows = [&](Index size, const auto& row_at) {
            Matrix<T> block(size, count);
            for (Index i = 0; i < size; ++i) {
                block.row(i) = view_row(modifiers, at(kernel.modifiers.sources, row_at(i)))
                                   .cwiseProduct(view_row(heads, at(kernel.heads.sources, row_at(i))));
            }
            return block;
        };

        Matrix<T> among = kernel_rows(count, [&](Index l) { return at(landmarks, l); });
        among.diagonal().array() += T(1e-3);  // Landmarks may repeat.
        const Matrix<T> upper = root_of(std::move(among)).transpose();
        basis_.resize(rows, count);
        Vector<double> lacking(rows);
        parallel_blocks(rows, 512, [&](Index first, Index size) {
            const Matrix<T> block = kernel_rows(size, [&](Index i) { return first + i; });
            for (Index j = 0; j < count; j += panel) {
                const Index end = std::min(j + panel, count);
                multiply_into(basis_.block(first, j, size, end - j), block.leftCols(end),
                              upper.block(0, j, end, end - j));
            }
            for (Index i = first; i < first + size; ++i) {
                const Index m = at(kernel.modifiers.sources, i), h = at(kernel.heads.sources, i);
                lacking[i] =
                    kernel.modifiers.values(m, m) * kernel.heads.values(h, h) - view_row(basis_, i).squaredNorm();
            }
        });
        return std::max(lacking.mean(), 0.0);
    }

    /// Multiplies by (I + shared J)^(-1/2), where J is 1 between rows that have the same word.
    static void damp(Matrix<T>& x, const RowsByWord& groups) {
        constexpr double shared = 0.2;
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
    Matrix<T> basis_, core_root_;
};

}  // namespace nnc::detail
