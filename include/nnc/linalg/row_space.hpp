#pragma once

#include <algorithm>
#include <cmath>
#include <limits>
#include <nnc/core/matrix.hpp>
#include <nnc/core/product.hpp>
#include <nnc/detail/symmetric_eigen.hpp>
#include <nnc/detail/vector_product.hpp>
#include <nnc/linalg/centred.hpp>

namespace nnc::detail {

/// The thin SVD x = U S V', from the smaller of x's two Gram matrices. A direction that rounding in that matrix
/// would swamp, weaker than about 1e-7 of the strongest, counts as absent.
template <Real T>
struct RowSpace {
    Vector<double> squares;  ///< Of the singular values, largest first.
    Matrix<double> axes;     ///< V', a row for each.

    explicit RowSpace(const Centred<T, double>& x) {
        const auto eigen = symmetric_eigen(x.gram());
        const double noise = static_cast<double>(std::max<Index>(x.size, 100)) * std::numeric_limits<double>::epsilon();
        squares = eigen.values.head((eigen.values.array() > noise * eigen.values[0]).count());
        axes = eigen.vectors.topRows(rank());
        if (x.wide) axes = unit_rows(x.combine(axes));
    }

    Index rank() const { return squares.size(); }

    /// U, given x again.
    Matrix<double> scores(const Centred<T, double>& x) const {
        Matrix<double> scaled = axes;
        for (Index k = 0; k < rank(); ++k) scaled.row(k) /= std::sqrt(squares[k]);
        return x.times(scaled.transpose());
    }
};

}  // namespace nnc::detail
