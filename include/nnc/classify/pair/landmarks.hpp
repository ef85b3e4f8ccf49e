#pragma once

#include <algorithm>
#include <limits>
#include <nnc/classify/pair/model.hpp>
#include <nnc/classify/pair/side.hpp>
#include <nnc/core/error.hpp>
#include <nnc/core/matrix.hpp>
#include <nnc/core/parallel.hpp>
#include <nnc/core/product.hpp>
#include <nnc/core/progress.hpp>
#include <nnc/core/random.hpp>
#include <nnc/detail/cholesky.hpp>
#include <nnc/linalg/scaling.hpp>
#include <utility>
#include <vector>

namespace nnc::detail {

template <Real T>
Matrix<T> inverse_root(Matrix<T> matrix) {
    auto root = inverse_cholesky(std::move(matrix));
    require(root.has_value(), "the pair kernel is singular at this precision; try a larger ridge");
    return std::move(*root);
}

/// Nystrom's approximation of the training kernel as B B', from its columns at random landmark rows (Williams
/// and Seeger, 2001).
template <Real T>
class PairLandmarks {
public:
    /// So many rows of B stay in the cache while they are multiplied.
    static constexpr Index batch = 2048;

    PairLandmarks(const KernelFactor<T>& modifiers, const KernelFactor<T>& heads, Index count, Seed seed)
        : modifiers_(modifiers), heads_(heads), landmarks_(Random(seed).permutation(rows())) {
        landmarks_.resize(as_size(std::min(count, rows())));
        to_modifiers_ = modifiers_.towards(landmarks_);
        to_heads_ = heads_.towards(landmarks_);
        Matrix<T> among = kernel_rows(size(), [&](Index l) { return at(landmarks_, l); });
        among.diagonal().array() += T(1e-3);  // Landmarks may be alike.
        upper_ = inverse_root(std::move(among)).transpose();
    }

    Index rows() const { return std::ssize(heads_.rows); }
    Index size() const { return std::ssize(landmarks_); }

    /// Fills `out` with the rows of B from `first` on.
    void basis_rows(Index first, Eigen::Ref<Matrix<T>> out) const {
        constexpr Index panel = 192;
        parallel_blocks(out.rows(), 512, [&](Index top, Index height) {
            const Matrix<T> block = kernel_rows(height, [&](Index i) { return first + top + i; });
            for (Index j = 0; j < size(); j += panel) {
                const Index end = std::min(j + panel, size());
                multiply_into(out.block(top, j, height, end - j), block.leftCols(end),
                              upper_.block(0, j, end, end - j));
            }
        });
    }

    /// Ridge regression on B with an intercept, as a model whose coefficients are zero but at the landmarks.
    void regress(const Matrix<T>& targets, double ridge, PairKernelModel<T>& model, const Progress& progress) const {
        const Vector<T> target_means = column_means(targets).template cast<T>();
        const auto total = static_cast<T>(rows());
        Matrix<T> normal = Matrix<T>::Zero(size(), size()), right = Matrix<T>::Zero(size(), targets.cols()), basis;
        Vector<T> means = Vector<T>::Zero(size());
        for (Index first = 0; first < rows(); first += batch) {
            progress("fitting the pair kernel", static_cast<double>(first) / total);
            basis.resize(std::min(batch, rows() - first), size());
            basis_rows(first, basis);
            normal += gram(basis);
            const Matrix<T> centred = targets.middleRows(first, basis.rows()).rowwise() - target_means;
            multiply_add(right, basis.transpose(), centred);
            means += column_means(basis).template cast<T>() * (static_cast<T>(basis.rows()) / total);
        }
        // The factor keeps the matrix positive in spite of rounding.
        normal.diagonal() =
            normal.diagonal().array() * (1 + 100 * std::numeric_limits<T>::epsilon()) + static_cast<T>(ridge);
        multiply_add(normal, means.transpose(), means, -total);
        const Matrix<T> root = inverse_root(std::move(normal));
        const Matrix<T> weights = multiply(root.transpose(), multiply(root, right));

        const Matrix<T> at_landmarks = multiply(upper_, weights);
        model.coefficients.setZero(rows(), targets.cols());
        for (Index l = 0; l < size(); ++l) model.coefficients.row(at(landmarks_, l)) = view_row(at_landmarks, l);
        model.intercepts = target_means - multiply(means, weights);
        progress("fitting the pair kernel", 1);
    }

private:
    template <class RowAt>
    Matrix<T> kernel_rows(Index count, const RowAt& row_at) const {
        Matrix<T> block(count, size());
        for (Index i = 0; i < count; ++i) {
            block.row(i) = view_row(to_modifiers_, at(modifiers_.rows, row_at(i)))
                               .cwiseProduct(view_row(to_heads_, at(heads_.rows, row_at(i))));
        }
        return block;
    }

    const KernelFactor<T>& modifiers_;
    const KernelFactor<T>& heads_;
    std::vector<Index> landmarks_;
    Matrix<T> to_modifiers_, to_heads_;
    Matrix<T> upper_;  // B is the kernel's columns at the landmarks times this.
};

}  // namespace nnc::detail
