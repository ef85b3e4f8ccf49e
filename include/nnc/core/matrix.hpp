#pragma once

#include <Eigen/Core>
#include <concepts>
#include <cstddef>
#include <iterator>
#include <nnc/detail/strict_math.hpp>

namespace nnc {

/// A signed count or position.
using Index = Eigen::Index;

/// The two types of number that everything is a template on.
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

/// A row, with no copy.
template <class T>
VectorView<T> view_row(const Matrix<T>& matrix, Index row) {
    return {matrix.data() + row * matrix.cols(), matrix.cols()};
}

/// Eigen counts with signed integers and the standard containers do not; this and `at` bridge them.
constexpr std::size_t as_size(Index count) { return static_cast<std::size_t>(count); }

/// The item at a signed position, unchecked.
template <class Container>
constexpr decltype(auto) at(Container& container, Index position) {
    return container[as_size(position)];
}

/// Whether there is no NaN or infinity. Zero times anything finite is zero, and a sum is quicker than allFinite.
template <class M>
bool all_finite(const Eigen::MatrixBase<M>& values) {
    return (typename M::Scalar{0} * values).sum() == 0;
}

}  // namespace nnc
