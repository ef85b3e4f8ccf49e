#pragma once

#include <algorithm>
#include <array>
#include <functional>
#include <limits>
#include <nnc/core/error.hpp>
#include <nnc/core/matrix.hpp>
#include <nnc/core/parallel.hpp>
#include <nnc/core/progress.hpp>
#include <nnc/core/vocabulary.hpp>
#include <nnc/embed/table.hpp>
#include <nnc/linalg/scaling.hpp>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace nnc {

/// How one image's tensor becomes a vector.
enum class Pooling {
    flatten,         ///< All its cells in C order: 7 x 7 x 2048 gives 100,352.
    channels_last,   ///< The mean over all axes but the last: 7 x 7 x 2048 gives 2,048.
    channels_first,  ///< The mean over all axes but the first, as for PyTorch's 2048 x 7 x 7.
};

/// The name of each Pooling on a command line.
inline constexpr std::array<std::string_view, 3> pooling_names{"flatten", "channels-last", "channels-first"};

/// The features of one word's images.
template <Real T>
struct ImageBatch {
    std::vector<Index> shape{};  ///< Of one image.
    Matrix<T> images{};          ///< One a row, in C order.
};

/// The mean features of each word that has enough images.
template <Real T>
struct ImageMeans {
    EmbeddingTable<T> vectors;
    std::vector<std::string> too_few{};  ///< The words that were left out.
};

namespace detail {

template <class Shape>
std::string shape_text(const Shape& shape) {
    std::string extents;
    for (const auto extent : shape) extents += text(extents.empty() ? "" : " x ", extent);
    return extents;
}

/// Makes a table from `mean_of(i, most)`: the mean of word i's first `most` images, as a batch of one, or an empty
/// batch if it has too few. `images` is as in ImageAveraging.
template <Real T, class MeanOf>
ImageMeans<T> collect_means(const std::vector<std::string>& words, Index images, const MeanOf& mean_of,
                            const Progress& progress) {
    require(images >= 0, "the number of images must not be negative, but is ", images);
    Vocabulary distinct, kept;
    for (const auto& word : words) {
        require(!distinct.contains(word), "the word ", in_quotes(word), " has two sets of images");
        distinct.add(word);
    }
    std::vector<std::string> too_few;
    Matrix<T> means;
    std::vector<Index> layout;
    const Index most = images > 0 ? images : std::numeric_limits<Index>::max();
    const Index count = std::ssize(words), round = 8 * ThreadLimit::current();
    for (Index first = 0; first < count; first += round) {
        progress("averaging the images", static_cast<double>(first) / static_cast<double>(count));
        std::vector<ImageBatch<T>> done(as_size(std::min(round, count - first)));
        parallel_for(std::ssize(done), [&](Index i) {
            at(done, i) = mean_of(first + i, most);
            require(all_finite(at(done, i).images), "the features of ", in_quotes(at(words, first + i)),
                    " hold NaN or infinity");
        });
        for (Index i = 0; i < std::ssize(done); ++i) {
            const auto& [shape, mean] = at(done, i);
            const std::string& word = at(words, first + i);
            if (mean.rows() == 0) {
                too_few.push_back(word);
                continue;
            }
            if (kept.size() == 0) {
                layout = shape;
                means.resize(count - first - i, mean.cols());
            }
            require(shape == layout, "the images of ", in_quotes(word), " give features of shape ", shape_text(shape),
                    ", but those of ", in_quotes(kept.size() > 0 ? kept[0] : ""), " give ", shape_text(layout));
            means.row(kept.add(word)) = mean;
        }
    }
    progress("averaging the images", 1);
    require(kept.size() > 0, "none of the ", count, " words has ", std::max<Index>(images, 1), " or more images");
    means.conservativeResize(kept.size(), Eigen::NoChange);
    return {{std::move(kept), std::move(means)}, std::move(too_few)};
}

}  // namespace detail

/// A word's vector as the mean of its images' features. Lang et al.'s ResNet10 is `ImageAveraging{.images = 10}`.
struct ImageAveraging {
    Index images = 0;  ///< The first so many, leaving out words that have fewer; 0 for all that each word has.
    Pooling pooling = Pooling::flatten;  ///< For average_image_folder and average_image_tensors.

    /// Averages images that are the rows of a matrix. `fetch(i, most)` gives those of word i, of which at most `most`
    /// are needed. It is called once for each word, on any thread, and each thread holds one batch at a time.
    template <Real T>
    ImageMeans<T> average(const std::vector<std::string>& words,
                          const std::function<ImageBatch<T>(Index word, Index most)>& fetch,
                          const Progress& progress = {}) const {
        require(pooling == Pooling::flatten, "pooling needs tensors: use average_image_tensors, from <nnc/io.hpp>");
        const auto mean_of = [&](Index word, Index most) -> ImageBatch<T> {
            Matrix<T> rows = fetch(word, most).images;
            if (rows.rows() < std::max<Index>(images, 1)) return {};
            require(rows.cols() > 0, "the images of ", in_quotes(at(words, word)), " have no features");
            rows.conservativeResize(std::min(most, rows.rows()), Eigen::NoChange);
            return {{rows.cols()}, detail::column_means(rows).template cast<T>()};
        };
        return detail::collect_means<T>(words, images, mean_of, progress);
    }
};

}  // namespace nnc
