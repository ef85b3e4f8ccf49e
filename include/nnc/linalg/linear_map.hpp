#pragma once

#include <nnc/core/error.hpp>
#include <nnc/core/matrix.hpp>
#include <nnc/core/parallel.hpp>
#include <nnc/core/product.hpp>
#include <nnc/detail/memory.hpp>
#include <nnc/detail/vector_product.hpp>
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
        Matrix<T> y = start(x.rows(), x.cols());
        add_product(y, x, factors.front(), 0);
        return finish(std::move(y));
    }

    /// The same for rows of x that come in two parts.
    Matrix<T> apply(const Matrix<T>& left, const Matrix<T>& right) const {
        require(left.rows() == right.rows(), "cannot put ", left.rows(), " rows beside ", right.rows());
        Matrix<T> y = start(left.rows(), left.cols() + right.cols());
        add_product(y, left, factors.front(), 0);
        add_product(y, right, factors.front(), left.cols());
        return finish(std::move(y));
    }

    /// W, with a row for each input.
    Matrix<T> weights() const {
        Matrix<T> product = factors.at(0);
        for (Index i = 1; i < std::ssize(factors); ++i) product = multiply(product, at(factors, i));
        return product;
    }

private:
    /// What the product with a factor is added to: the offset for the last, and else zeros.
    Matrix<T> base(Index rows, Index factor) const {
        const bool last = factor + 1 == std::ssize(factors);
        const Vector<T> row = last ? offset : Vector<T>::Zero(at(factors, factor).cols());
        auto y = detail::fresh_matrix<T>(rows, row.size());
        detail::each_row(y, [&](Index i) { y.row(i) = row; });
        return y;
    }

    Matrix<T> start(Index rows, Index cols) const {
        require(!empty() && cols == inputs() && factors.back().cols() == outputs(), "a map from ", inputs(), " to ",
                outputs(), " dimensions cannot take vectors of ", cols);
        return base(rows, 0);
    }

    Matrix<T> finish(Matrix<T> y) const {
        for (Index i = 1; i < std::ssize(factors); ++i) {
            require(y.cols() == at(factors, i).rows(), "the factors of a map do not fit each other");
            Matrix<T> next = base(y.rows(), i);
            add_product(next, y, at(factors, i), 0);
            y = std::move(next);
        }
        return y;
    }

    // The blocked product copies its right factor first, which for one row costs more than the arithmetic.
    static void add_product(Matrix<T>& y, const Matrix<T>& x, const Matrix<T>& factor, Index first) {
        if (x.rows() == 1) {
            detail::add_rows(y.data(), y.cols(), x.data(), x.cols(), factor.data() + first * y.cols(), y.cols());
        } else {
            detail::multiply_add(y, x, factor.middleRows(first, x.cols()));
        }
    }
};

}  // namespace nnc
