#pragma once

#include <nnc/core/error.hpp>
#include <nnc/core/matrix.hpp>
#include <string_view>

// xtensor's arrays are known by their members, so that only a program that has one compiles xtensor.
namespace nnc::detail {

/// An xtensor container, adaptor or strided view: one whose cells lie in memory at even steps.
template <class X>
concept StridedTensor = Real<typename X::value_type> && requires(const X& x) {
    x.data() + x.data_offset();
    x.dimension();
    x.shape();
    x.strides();
};

template <class X>
struct ScalarTrait {};

template <class X>
requires requires { typename X::Scalar; }
struct ScalarTrait<X> {
    using Type = typename X::Scalar;
};

template <StridedTensor X>
struct ScalarTrait<X> {
    using Type = typename X::value_type;
};

/// The type of a cell, which Eigen and xtensor name differently.
template <class X>
using ScalarOf = typename ScalarTrait<X>::Type;

template <class T>
using StridedMap = Eigen::Map<const Matrix<T>, 0, Eigen::Stride<Eigen::Dynamic, Eigen::Dynamic>>;

/// The tensor as a matrix, with no copy. An error calls it `what`.
template <StridedTensor X>
StridedMap<ScalarOf<X>> as_matrix(const X& tensor, std::string_view what) {
    require(tensor.dimension() == 2, "a tensor of ", what, " needs 2 axes, with a row for each item, but has ",
            tensor.dimension());
    const auto rows = static_cast<Index>(tensor.shape()[0]), cols = static_cast<Index>(tensor.shape()[1]);
    // xtensor gives an axis of length 1 the stride 0, and a product cannot step along a row by 0.
    const Index row_step = tensor.strides()[0], col_step = cols > 1 ? tensor.strides()[1] : 1;
    require(col_step != 0 || rows == 0, "the columns of a tensor of ", what, " must not share their cells");
    return {tensor.data() + tensor.data_offset(), rows, cols, {row_step, col_step}};
}

}  // namespace nnc::detail
