#pragma once

#include <algorithm>
#include <concepts>
#include <nnc/compose/features.hpp>
#include <nnc/core/error.hpp>
#include <nnc/core/matrix.hpp>
#include <nnc/core/parallel.hpp>
#include <nnc/core/product.hpp>
#include <span>
#include <vector>

namespace nnc {

/// What the linear classifiers read: Features, or any Eigen matrix, map or block, in either storage order.
template <class X>
concept LinearInput = Real<typename X::Scalar> &&
    (std::same_as<X, Features<typename X::Scalar>> || requires(const X& x) {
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

    Index rows() const { return rows_; }
    Index cols() const { return cols_ + 1; }

    /// Multiplications in one product, for each class.
    Index cost() const {
        Index cells = rows_;
        for (const auto& block : blocks_) cells += block.vectors.size();
        return cells;
    }

    /// scores = weights X'. The distinct vectors are multiplied, and their scores gathered.
    void multiply(const Matrix<T>& weights, Matrix<T>& scores) {
        const Index classes = weights.rows();
        scores.resize(classes, rows_);
        for (auto& block : blocks_) {
            block.buffer.resize(classes, block.vectors.rows() + 1);
            block.turned.resize(block.vectors.rows(), classes);
            multiply_into(block.turned, block.vectors,
                          weights.middleCols(block.first, block.vectors.cols()).transpose());
        }
        parallel_each(classes, rows_, [&](Index k) {
            T* row = scores.row(k).data();
            std::fill_n(row, rows_, weights(k, cols_));
            for (auto& block : blocks_) {
                auto distinct = block.buffer.row(k);
                distinct[0] = 0;
                distinct.tail(block.vectors.rows()) = block.turned.col(k);
                if (block.rows.empty()) scores.row(k) += distinct.tail(rows_);
                const T* score = distinct.data() + 1;  // So that an absent row, -1, reads the zero.
                for (Index i = 0; i < std::ssize(block.rows); ++i) row[i] += score[at(block.rows, i)];
            }
        });
    }

    /// coefficients X. The coefficients are summed for each distinct vector, and then multiplied.
    Matrix<T> multiply_transposed(const Matrix<T>& coefficients) {
        const Index classes = coefficients.rows();
        Matrix<T> sums = Matrix<T>::Zero(classes, cols());
        for (auto& block : blocks_) block.buffer.resize(classes, block.vectors.rows() + 1);
        parallel_each(classes, rows_, [&](Index k) {
            const T* row = coefficients.row(k).data();
            sums(k, cols_) = coefficients.row(k).sum();
            for (auto& block : blocks_) {
                if (block.rows.empty()) continue;
                T* sum = block.buffer.row(k).setZero().data() + 1;
                for (Index i = 0; i < rows_; ++i) sum[at(block.rows, i)] += row[i];
            }
        });
        for (const auto& block : blocks_) {
            const Matrix<T>& summed = block.rows.empty() ? coefficients : block.buffer;
            multiply_into(sums.middleCols(block.first, block.vectors.cols()), summed.rightCols(block.vectors.rows()),
                          block.vectors);
        }
        return sums;
    }

    /// At most `count` rows of X, evenly spread.
    Matrix<T> sample(Index count) const {
        count = std::min(count, rows_);
        Matrix<T> sampled = Matrix<T>::Zero(count, cols());
        for (Index s = 0; s < count; ++s) {
            const Index i = s * rows_ / count;
            for (const auto& block : blocks_) {
                const Index row = block.rows.empty() ? i : at(block.rows, i);
                if (row == Lookup<T>::absent) continue;
                sampled.row(s).segment(block.first, block.vectors.cols()) = block.vectors.row(row);
            }
            sampled(s, cols_) = 1;
        }
        return sampled;
    }

private:
    using Strides = Eigen::Stride<Eigen::Dynamic, Eigen::Dynamic>;

    struct Block {
        Eigen::Map<const Matrix<T>, 0, Strides> vectors;
        std::span<const Index> rows;  ///< Empty if row i of X is row i of `vectors`.
        Index first;                  ///< Its first column in X.
        Matrix<T> buffer{}, turned{};
    };

    template <class M>
    void add(const M& vectors, std::span<const Index> rows) {
        const Strides strides(vectors.rowStride(), vectors.colStride());
        if (vectors.size() > 0)
            blocks_.push_back({{vectors.data(), vectors.rows(), vectors.cols(), strides}, rows, cols_});
        cols_ += vectors.cols();
    }

    std::vector<Block> blocks_;
    Index rows_;
    Index cols_ = 0;
};

}  // namespace nnc
