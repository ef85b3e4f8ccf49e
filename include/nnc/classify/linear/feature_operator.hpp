#pragma once

#include <algorithm>
#include <concepts>
#include <nnc/compose/features.hpp>
#include <nnc/core/matrix.hpp>
#include <nnc/core/parallel.hpp>
#include <nnc/core/product.hpp>
#include <nnc/detail/packets.hpp>
#include <nnc/detail/strided_tensor.hpp>
#include <span>
#include <vector>

namespace nnc {

/// What the linear classifiers read in place: Features; any Eigen matrix, map or block; or an xtensor array, adaptor or
/// strided view with two axes. Either storage order will do.
template <class X>
concept LinearInput = Real<detail::ScalarOf<X>> &&
    (std::same_as<X, Features<detail::ScalarOf<X>>> || detail::StridedTensor<X> || requires(const X& x) {
        x.data();
        x.rowStride();
    });

/// A view of the feature matrix X, with a last column of ones for the intercept, as the products that solvers need.
/// Each class is a row of their arguments and results. It copies nothing, and serves one caller at a time.
template <Real T>
class FeatureOperator {
public:
    explicit FeatureOperator(const Features<T>& features) : rows_(features.rows()) {
        for (const auto& block : features.blocks()) add(block.vectors, block.rows);
    }

    template <class M>
    explicit FeatureOperator(const Eigen::MatrixBase<M>& matrix) : rows_(matrix.rows()) {
        add(matrix.derived(), {});
    }

    template <detail::StridedTensor Tensor>
    explicit FeatureOperator(const Tensor& tensor) : FeatureOperator(detail::as_matrix(tensor, "features")) {}

    Index rows() const { return rows_; }
    Index cols() const { return cols_ + 1; }

    /// Multiplications in one product, for each class.
    Index cost() const {
        Index cells = rows_;
        for (const auto& block : blocks_) cells += block.vectors.rows * block.vectors.cols;
        return cells;
    }

    /// scores = weights X'. The distinct vectors are multiplied, and their scores gathered.
    void multiply(const Matrix<T>& weights, Matrix<T>& scores) {
        const Index classes = weights.rows();
        scores.resize(classes, rows_);
        for (auto& block : blocks_) {
            block.by_vector.resize(block.vectors.rows, classes);
            block.by_class.resize(classes, block.vectors.rows + 1);
            const auto own = detail::strided(weights).block(0, block.first, classes, block.vectors.cols);
            detail::share_out<T>({detail::strided(block.by_vector), block.vectors, own.transpose()});
        }
        detail::parallel_each(classes, rows_, [&](Index k) {
            T* row = scores.data() + k * rows_;
            std::fill_n(row, rows_, weights(k, cols_));
            for (auto& block : blocks_) {
                T* score = &block.by_class(k, 1);
                score[Lookup<T>::absent] = 0;
                for (Index v = 0; v < block.vectors.rows; ++v) score[v] = block.by_vector(v, k);
                if (block.rows.empty()) detail::combine_cells(T{1}, row, T{1}, score, rows_);
                for (Index i = 0; i < std::ssize(block.rows); ++i) row[i] += score[at(block.rows, i)];
            }
        });
    }

    /// coefficients X. The coefficients are summed for each distinct vector, and then multiplied.
    Matrix<T> multiply_transposed(const Matrix<T>& coefficients) {
        const Index classes = coefficients.rows();
        Matrix<T> sums = Matrix<T>::Zero(classes, cols());
        for (auto& block : blocks_) block.by_class.resize(classes, block.vectors.rows + 1);
        detail::parallel_each(classes, rows_, [&](Index k) {
            const T* row = coefficients.data() + k * rows_;
            sums(k, cols_) = view_row(coefficients, k).sum();
            for (auto& block : blocks_) {
                if (block.rows.empty()) continue;
                T* sum = &block.by_class(k, 1);
                std::fill(sum + Lookup<T>::absent, sum + block.vectors.rows, T{0});
                for (Index i = 0; i < rows_; ++i) sum[at(block.rows, i)] += row[i];
            }
        });
        for (const auto& block : blocks_) {
            const auto summed = block.rows.empty()
                                    ? detail::strided(coefficients)
                                    : detail::strided(block.by_class).block(0, 1, classes, block.vectors.rows);
            detail::share_out<T>(
                {detail::strided(sums).block(0, block.first, classes, block.vectors.cols), summed, block.vectors});
        }
        return sums;
    }

    /// At most `count` rows of X, evenly spread.
    Matrix<T> sample(Index count) const {
        count = std::min(count, rows_);
        Matrix<T> sampled = Matrix<T>::Zero(count, cols());
        for (Index s = 0; s < count; ++s) {
            for (const auto& block : blocks_) {
                const Index v = block.vector_of(s * rows_ / count);
                if (v == Lookup<T>::absent) continue;
                for (Index j = 0; j < block.vectors.cols; ++j) sampled(s, block.first + j) = block.vectors(v, j);
            }
            sampled(s, cols_) = 1;
        }
        return sampled;
    }

private:
    struct Block {
        detail::Strided<const T> vectors;
        std::span<const Index> rows;  ///< Empty if row i of X is row i of `vectors`.
        Index first;                  ///< Its first column in X.
        Matrix<T> by_vector{};        ///< Working room, with a row for each vector.
        Matrix<T> by_class{};         ///< Its transpose, after a column for the absent vector, whose number is -1.

        Index vector_of(Index row) const { return rows.empty() ? row : at(rows, row); }
    };

    template <class M>
    void add(const M& vectors, std::span<const Index> rows) {
        if (vectors.size() > 0) blocks_.push_back({detail::strided(vectors), rows, cols_});
        cols_ += vectors.cols();
    }

    std::vector<Block> blocks_;
    Index rows_;
    Index cols_ = 0;
};

}  // namespace nnc
