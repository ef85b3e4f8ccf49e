#pragma once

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
    Index rank = 0;      ///< The directions of x that it uses: the rank of the data, or the PLS components.
    double penalty = 0;  ///< The ridge penalty, whether given or chosen.

    bool empty() const { return factors.empty(); }
    Index inputs() const { return empty() ? 0 : factors.front().rows(); }
    Index outputs() const { return offset.size(); }

    /// A row of y for each row of x.
    Matrix<T> apply(const Matrix<T>& x) const {
        require(!empty() && x.cols() == inputs() && factors.back().cols() == outputs(), "a map from ", inputs(), " to ",
                outputs(), " dimensions cannot take vectors of ", x.cols());
        Matrix<T> y = times(x, factors.front());
        for (Index i = 1; i < std::ssize(factors); ++i) y = times(y, at(factors, i));
        y.rowwise() += offset;
        return y;
    }

    /// W, with a row for each input.
    Matrix<T> weights() const {
        Matrix<T> product = factors.at(0);
        for (Index i = 1; i < std::ssize(factors); ++i) product = multiply(product, at(factors, i));
        return product;
    }

private:
    // The blocked product copies its right factor first, which for one row costs more than the arithmetic.
    static Matrix<T> times(const Matrix<T>& x, const Matrix<T>& factor) {
        if (x.rows() != 1 || x.cols() != factor.rows()) return multiply(x, factor);
        return Vector<T>(view_row(x, 0) * factor);
    }
};

}  // namespace nnc
