#pragma once

#include <algorithm>
#include <cmath>
#include <nnc/core/error.hpp>
#include <nnc/core/matrix.hpp>
#include <nnc/core/parallel.hpp>
#include <nnc/detail/householder.hpp>
#include <nnc/detail/memory.hpp>
#include <nnc/detail/tridiagonal.hpp>
#include <numeric>
#include <optional>
#include <type_traits>
#include <utility>
#include <vector>

namespace nnc::detail {

template <Real T>
struct Eigenpairs {
    Vector<T> values{};   ///< Descending.
    Matrix<T> vectors{};  ///< One a row, of length 1, with its largest cell positive.
};

/// Settles the sign that an eigenvector or a singular vector leaves open, as scikit-learn does.
template <Real T>
void make_largest_positive(Matrix<T>& rows) {
    for (Index i = 0; i < rows.rows(); ++i) {
        if (-view_row(rows, i).minCoeff() > view_row(rows, i).maxCoeff()) rows.row(i) *= T{-1};
    }
}

/// The eigenpairs of a symmetric matrix, so that matrix = vectors' diag(values) vectors, or the `count` of them with
/// the largest values. Only the lower triangle is read, and the work is done in double precision.
template <class Derived>
Eigenpairs<typename Derived::Scalar> symmetric_eigen(const Eigen::MatrixBase<Derived>& matrix,
                                                     std::optional<Index> count = {}) {
    using T = typename Derived::Scalar;
    using Wide = std::common_type_t<T, double>;  // Depends on T, so that an unused solver is never compiled.
    const Index size = matrix.rows(), wanted = count.value_or(size);
    require(matrix.cols() == size, "a symmetric matrix must be square, but is ", size, " x ", matrix.cols());
    require(wanted >= 0 && wanted <= size, "a matrix of size ", size, " does not have ", wanted, " eigenvalues");

    Matrix<Wide> scaled = Householder<Wide>::padded(size);
    const auto& cells = matrix.eval();
    Wide largest = 0;
    for (Index i = 0; i < size; ++i) {
        for (Index j = 0; j <= i; ++j) scaled(i, j) = cells(i, j);
        const VectorView<Wide> lower(&scaled(i, 0), i + 1);
        require(all_finite(lower), "cannot find the eigenvalues of a matrix that holds NaN or infinity");
        largest = std::max(largest, lower.cwiseAbs().maxCoeff());
    }
    const Wide scale = largest > 0 ? std::ldexp(Wide{1}, std::ilogb(largest)) : 1;
    scaled /= scale;
    const Householder<Wide> reduced(std::move(scaled), size);
    const TridiagonalEigen<Wide> solver(reduced.diagonal, reduced.subdiagonal, wanted);

    std::vector<Index> order(as_size(size));
    std::iota(order.begin(), order.end(), Index{0});
    std::sort(order.begin(), order.end(),
              [&](Index a, Index b) { return std::pair(-solver.values[a], a) < std::pair(-solver.values[b], b); });

    Eigenpairs<T> pairs{Vector<T>(wanted), fresh_matrix<T>(wanted, size)};
    const ThreadLimit limit(size < 100 ? 1 : ThreadLimit::current());
    constexpr Index tile_cols = 3 * WidestSimd<Wide>::lanes;
    parallel_blocks(wanted, 2 * tile_cols, [&](Index first, Index width) {
        // Padded to whole packets, so that a vector is rounded alike however many are wanted.
        Matrix<Wide> strip = Matrix<Wide>::Zero(size, block_count(width, tile_cols) * tile_cols);
        for (Index i = 0; i < size; ++i) {
            for (Index j = 0; j < width; ++j) strip(i, j) = solver.vectors(at(order, first + j), i);
        }
        reduced.apply(strip);
        for (Index j = 0; j < width; ++j) {
            pairs.values[first + j] = static_cast<T>(scale * solver.values[at(order, first + j)]);
            for (Index i = 0; i < size; ++i) pairs.vectors(first + j, i) = static_cast<T>(strip(i, j));
        }
    });
    make_largest_positive(pairs.vectors);
    return pairs;
}

}  // namespace nnc::detail
