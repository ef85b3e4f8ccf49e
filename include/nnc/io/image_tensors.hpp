#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <nnc/core/error.hpp>
#include <nnc/core/matrix.hpp>
#include <nnc/core/parallel.hpp>
#include <nnc/core/progress.hpp>
#include <nnc/io/tensor.hpp>
#include <nnc/vision/averaging.hpp>
#include <string>
#include <utility>
#include <vector>

namespace nnc {
namespace detail {

/// The sum of the first `count` entries along the first axis, which are read in place. xt::sum is slow unless it is
/// made immediate, and then crashes in xtensor 0.24 under g++ and C++20.
template <class Tensor>
auto sum_of_first(const Tensor& tensor, std::size_t count) {
    xt::xarray<double, xt::layout_type::row_major> sum = xt::strided_view(tensor, {0});
    for (std::size_t i = 1; i < count; ++i) xt::noalias(sum) += xt::strided_view(tensor, {static_cast<Index>(i)});
    return sum;
}

/// The mean of one image over all axes but that of its channels.
template <class Image>
Image channel_means(Image image, Pooling pooling, const std::string& word) {
    const bool last = pooling == Pooling::channels_last;
    const auto shape = image.shape();
    const std::size_t channels = last ? shape.back() : shape.front(), places = image.size() / channels;
    // A square map read from the wrong end, as 512 x 7 x 7 with 7 channels, would pool without complaint.
    require(shape.size() != 3 || channels != shape[1] || places <= channels * channels * channels, "the features of ",
            in_quotes(word), " have the shape ", shape_text(shape), ", so their channels come ",
            last ? "first" : "last", "; pool them so");
    image.reshape(last ? std::array{places, channels} : std::array{channels, places});
    const Image sums = last ? sum_of_first(image, places) : sum_of_first(xt::transpose(image), places);
    return sums / static_cast<double>(places);
}

/// The pooled mean of the first `most` images of a tensor, for collect_means.
template <Real T, class Tensor>
ImageBatch<T> pooled_mean(const Tensor& images, Index most, const ImageAveraging& averaging, const std::string& word) {
    require(images.dimension() > 0, "the features of ", in_quotes(word), " are a single number");
    const Index count = std::min(most, static_cast<Index>(images.shape()[0]));
    if (count < std::max<Index>(averaging.images, 1)) return {};
    require(images.dimension() > 1, "the features of ", in_quotes(word), " have one axis, but need one for the images ",
            "and at least one more; give a single image the shape 1 x ", images.shape()[0]);
    require(images.size() > 0, "the features of ", in_quotes(word), " have the empty shape ",
            shape_text(images.shape()));

    auto sum = sum_of_first(images, as_size(count));
    if (averaging.pooling != Pooling::flatten) sum = channel_means(std::move(sum), averaging.pooling, word);
    const VectorView<double> cells(sum.data(), std::ssize(sum));
    return {{sum.shape().begin(), sum.shape().end()}, (cells / static_cast<double>(count)).cast<T>()};
}

}  // namespace detail

/// Averages the caller's tensors. `tensor_of(word)` gives any xtensor container, view or expression, of any rank and
/// layout, with the images along its first axis. It is called in order on this thread, and may make each tensor on
/// demand.
template <Real T = float, class TensorOf>
ImageMeans<T> average_image_tensors(const std::vector<std::string>& words, TensorOf&& tensor_of,
                                    const ImageAveraging& averaging = {}, const Progress& progress = {}) {
    const auto mean_of = [&](Index word, Index most) {
        return detail::pooled_mean<T>(tensor_of(at(words, word)), most, averaging, at(words, word));
    };
    const ThreadLimit in_order(1);
    return detail::collect_means<T>(words, averaging.images, mean_of, progress);
}

}  // namespace nnc
