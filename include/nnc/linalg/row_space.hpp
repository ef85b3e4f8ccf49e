#pragma once

#include <algorithm>
#include <cmath>
#include <limits>
#include <nnc/core/matrix.hpp>
#include <nnc/core/product.hpp>
#include <nnc/detail/symmetric_eigen.hpp>

namespace nnc::detail {

/// The thin SVD x = U S V', from the smaller of x's two Gram matrices. A direction that rounding in that matrix
/// would swamp, weaker than about 1e-7 of the strongest, counts as absent.
template <Real T>
struct RowSpace {
    Vector<T> squares;  ///< Of the singular values, largest first.
    Matrix<T> axes;     ///< V', a row for each.

    explicit RowSpace(const Matrix<T>& x) {
        const bool wide = x.rows() < x.cols();
        const auto eigen = symmetric_eigen(wide ? gram(x.transpose()) : gram(x));
        const T noise = static_cast<T>(std::max<Index>(eigen.values.size(), 100)) * std::numeric_limits<T>::epsilon();
        squares = eigen.values.head((eigen.values.array() > noise * eigen.values[0]).count());
        axes = eigen.vectors.topRows(rank());
        if (wide) axes = unit_rows(multiply(axes, x));
    }

    Index rank() const { return squares.size(); }

    /// U, given x again.
    Matrix<T> scores(const Matrix<T>& x) const {
        Matrix<T> scaled = axes;
        for (Index k = 0; k < rank(); ++k) scaled.row(k) /= std::sqrt(squares[k]);
        return multiply(x, scaled.transpose());
    }
};

}  // namespace nnc::detail
