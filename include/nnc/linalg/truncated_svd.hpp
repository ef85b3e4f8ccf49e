#pragma once

#include <algorithm>
#include <nnc/core/error.hpp>
#include <nnc/core/matrix.hpp>
#include <nnc/detail/top_eigen.hpp>
#include <nnc/linalg/singular_vectors.hpp>
#include <nnc/linalg/sparse.hpp>
#include <nnc/linalg/sparse_product.hpp>
#include <optional>
#include <utility>

namespace nnc {

/// What TruncatedSvd learns.
template <Real T>
struct SvdModel {
    Matrix<T> components{};  ///< The right singular vectors, one a row.
    Vector<T> singular_values{};

    /// The rows projected onto the components: U S for the rows that were fitted.
    Matrix<T> transform(const SparseRows<T>& rows) const {
        return detail::multiply_top(rows, rows.rows(), Matrix<T>(components.transpose()));
    }
};

namespace detail {

template <Real T, Real Work>
struct SparseSide {
    const SparseRows<T>& matrix;
    const SparseRows<T>& transposed;
    Work scale;
    bool wide = transposed.cols < matrix.cols;
    Index size = std::min(transposed.cols, matrix.cols);

    Matrix<Work> times(const Matrix<Work>& block) const { return multiply_top(matrix, transposed.cols, block, scale); }
    Matrix<Work> transposed_times(const Matrix<Work>& block) const {
        return multiply_top(transposed, matrix.cols, block, scale);
    }
    Matrix<Work> square(const Matrix<Work>& block) const {
        return wide ? times(transposed_times(block)) : transposed_times(times(block));
    }
    Matrix<Work> combine(const Matrix<Work>& weights) const {
        return transposed_times(weights.transpose()).transpose();
    }
};

}  // namespace detail

/// The best approximation X = U S V' of low rank to a sparse matrix, which is not centred.
struct TruncatedSvd {
    Index dimension = 300;  ///< At most: the model stops at the rank.
    detail::EigenSearch search{};

    /// Fits the first `top` rows, or all.
    template <Real T>
    SvdModel<T> fit(const SparseRows<T>& matrix, std::optional<Index> top = {}) const {
        const Index rows = top.value_or(matrix.rows());
        require(dimension >= 1, "the SVD needs at least 1 dimension, but got ", dimension);
        require(rows >= 0 && rows <= matrix.rows(), "cannot fit ", rows, " of ", matrix.rows(), " rows");
        const VectorView<T> values(matrix.values.data(), at(matrix.starts, rows));
        require(all_finite(values), "the SVD got NaN or infinity");
        const T largest = values.size() > 0 ? values.cwiseAbs().maxCoeff() : 0;
        require(largest > 0, "the SVD got a matrix of zeros");

        const SparseRows<T> transposed = detail::transpose_top(matrix, rows);
        const auto side_in = [&]<class Work>(Work) {
            return detail::SparseSide<T, Work>{matrix, transposed, detail::unit_scale(largest)};
        };
        auto pairs = detail::singular_vectors<T>(side_in, std::min({dimension, rows, matrix.cols}), search);
        return {std::move(pairs.vectors), std::move(pairs.values)};
    }
};

}  // namespace nnc
