#pragma once

#include <algorithm>
#include <cstddef>
#include <filesystem>
#include <nnc/io/npy.hpp>
#include <vector>

// xtensor 0.26 moved its headers.
#if __has_include(<xtensor/containers/xarray.hpp>)
#include <xtensor/containers/xarray.hpp>
#else
#include <xtensor/xarray.hpp>
#endif

namespace nnc {

/// A .npy array of any rank as a row-major tensor, with at most `most_rows` of its first axis: the first images, say.
template <Real T = float>
xt::xarray<T, xt::layout_type::row_major> read_tensor(const std::filesystem::path& path,
                                                      Index most_rows = detail::all_rows) {
    const NpyArray<T> array = read_npy<T>(path, most_rows);
    const std::vector<std::size_t> shape(array.shape.begin(), array.shape.end());
    auto tensor = xt::xarray<T, xt::layout_type::row_major>::from_shape(shape);
    std::copy_n(array.rows.data(), array.rows.size(), tensor.data());
    return tensor;
}

}  // namespace nnc
