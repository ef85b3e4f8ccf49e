#pragma once

#include <algorithm>
#include <functional>
#include <nnc/core/error.hpp>
#include <nnc/core/matrix.hpp>
#include <nnc/core/parallel.hpp>
#include <nnc/core/progress.hpp>
#include <nnc/io/tensor.hpp>
#include <nnc/vision/averaging.hpp>
#include <numeric>
#include <string>
#include <vector>

namespace nnc {

/// Averages the caller's tensors. `tensor_of(word)` gives any xtensor container, view or expression, of any rank and
/// layout, with the images along its first axis. It is called in order on this thread, and may make each tensor on
/// demand.
template <Real T = float, class TensorOf>
ImageMeans<T> average_image_tensors(const std::vector<std::string>& words, TensorOf&& tensor_of,
                                    const ImageAveraging& averaging = {}, const Progress& progress = {}) {
    const auto fetch = [&](Index word, Index most) {
        const auto& tensor = tensor_of(at(words, word));
        require(tensor.dimension() > 0, "the features of ", in_quotes(at(words, word)), " are a single number");
        ImageBatch<T> batch{std::vector<Index>(tensor.shape().begin() + 1, tensor.shape().end())};
        batch.images.resize(std::min(most, static_cast<Index>(tensor.shape()[0])),
                            std::accumulate(batch.shape.begin(), batch.shape.end(), Index{1}, std::multiplies<>()));
        auto cell = tensor.template begin<xt::layout_type::row_major>();
        for (Index i = 0; i < batch.images.size(); ++i, ++cell) batch.images.data()[i] = static_cast<T>(*cell);
        return batch;
    };
    const ThreadLimit in_order(1);
    return averaging.average<T>(words, fetch, progress);
}

}  // namespace nnc
