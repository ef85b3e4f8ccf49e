#pragma once

#include <Eigen/Core>
#include <concepts>
#include <cstddef>
#include <iterator>

namespace nnc {

using Index = Eigen::Index;

template <class T>
concept Real = std::same_as<T, float> || std::same_as<T, double>;

/// Rows are samples, and each is contiguous.
template <class T>
using Matrix = Eigen::Matrix<T, Eigen::Dynamic, Eigen::Dynamic, Eigen::RowMajor>;

/// A row, so that it can be assigned to and from a row of a Matrix.
template <class T>
using Vector = Eigen::Matrix<T, 1, Eigen::Dynamic>;

/// A vector in somebody else's storage.
template <class T>
using VectorView = Eigen::Map<const Vector<T>>;

template <class T>
VectorView<T> view_row(const Matrix<T>& matrix, Index row) {
    return {matrix.data() + row * matrix.cols(), matrix.cols()};
}

/// Eigen counts with signed integers and the standard containers do not; these two bridge them.
constexpr std::size_t as_size(Index count) { return static_cast<std::size_t>(count); }

template <class Container>
constexpr decltype(auto) at(Container& container, Index position) {
    return container[as_size(position)];
}

/// Zero times anything finite is zero, and this one sum is much quicker than Eigen's allFinite.
template <class M>
bool all_finite(const Eigen::MatrixBase<M>& values) {
    return (typename M::Scalar{0} * values).sum() == 0;
}

}  // namespace nnc
