#pragma once

#include <cstddef>
#include <filesystem>
#include <nnc/io/npy.hpp>
#include <vector>

// xtensor 0.26 moved its headers.
#if __has_include(<xtensor/containers/xadapt.hpp>)
#include <xtensor/containers/xadapt.hpp>
#include <xtensor/core/xnoalias.hpp>
#else
#include <xtensor/xadapt.hpp>
#include <xtensor/xnoalias.hpp>
#endif

namespace nnc {
namespace detail {

/// The cells of the matrix as a row-major tensor of this shape, with no copy.
template <class M, class Shape>
auto as_tensor(M& matrix, const Shape& shape) {
    return xt::adapt<xt::layout_type::row_major>(matrix.data(), as_size(matrix.size()), xt::no_ownership(),
                                                 std::vector<std::size_t>(shape.begin(), shape.end()));
}

}  // namespace detail

/// A .npy array of any rank as a row-major tensor, with at most `most_rows` of its first axis: the first images, say.
template <Real T = float>
xt::xarray<T, xt::layout_type::row_major> read_tensor(const std::filesystem::path& path,
                                                      Index most_rows = detail::all_rows) {
    const NpyArray<T> array = read_npy<T>(path, most_rows);
    return detail::as_tensor(array.rows, array.shape);
}

}  // namespace nnc
