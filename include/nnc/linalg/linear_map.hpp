#pragma once

#include <algorithm>
#include <nnc/core/error.hpp>
#include <nnc/core/matrix.hpp>
#include <nnc/core/product.hpp>
#include <utility>
#include <vector>

namespace nnc {

/// y = x W + offset, as every regression returns it. W is the product of the factors: one matrix, or two thin ones
/// where that is smaller, so that a map fitted on three rows costs no more than those rows.
template <Real T>
struct LinearMap {
    std::vector<Matrix<T>> factors{};
    Vector<T> offset{};
    Index rank = 0;      ///< The directions of x that it may use: for least squares the rank, for PLS the components.
    double penalty = 0;  ///< The ridge penalty, whether given or chosen.

    bool empty() const { return factors.empty(); }
    Index inputs() const { return empty() ? 0 : factors.front().rows(); }
    Index outputs() const { return offset.size(); }

    /// A row of y for each row of x.
    Matrix<T> apply(const Matrix<T>& x) const {
        require_inputs(x.cols());
        return finish(multiply(x, factors.front()));
    }

    /// The same for rows of x that come in two parts.
    Matrix<T> apply(const Matrix<T>& left, const Matrix<T>& right) const {
        require(left.rows() == right.rows(), "cannot put ", left.rows(), " rows beside ", right.rows());
        require_inputs(left.cols() + right.cols());
        Matrix<T> y = multiply(left, factors.front().topRows(left.cols()));
        detail::multiply_add(y, right, factors.front().bottomRows(right.cols()));
        return finish(std::move(y));
    }

    /// W, with a row for each input.
    Matrix<T> weights() const {
        Matrix<T> product = factors.at(0);
        for (Index i = 1; i < std::ssize(factors); ++i) product = multiply(product, at(factors, i));
        return product;
    }

    void serialize(auto& archive) {
        archive(factors, offset, rank, penalty);
        archive.check(empty() || factors.back().cols() == outputs(), "linear maps");
        for (std::size_t i = 1; i < factors.size(); ++i) {
            const Index inner = factors[i].rows();
            archive.check(factors[i - 1].cols() == inner && inner <= std::max<Index>(factors[i].size(), 1),
                          "linear maps");
        }
    }

private:
    void require_inputs(Index cols) const {
        require(!empty() && cols == inputs() && factors.back().cols() == outputs(), "a map from ", inputs(), " to ",
                outputs(), " dimensions cannot take vectors of ", cols);
    }

    /// Takes x times the first factor through the others.
    Matrix<T> finish(Matrix<T> y) const {
        for (Index i = 1; i < std::ssize(factors); ++i) y = multiply(y, at(factors, i));
        y.rowwise() += offset;
        return y;
    }
};

}  // namespace nnc
