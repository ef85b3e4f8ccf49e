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
#include <numeric>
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

inline constexpr std::array<std::string_view, 3> pooling_names{"flatten", "channels-last", "channels-first"};

/// The features of one word's images.
template <Real T>
struct ImageBatch {
    std::vector<Index> shape{};  ///< Of one image.
    Matrix<T> images{};          ///< One a row, in C order.
};

template <Real T>
struct ImageMeans {
    EmbeddingTable<T> vectors;
    std::vector<std::string> too_few{};  ///< The words that were left out.
};

/// A word's vector as the mean of its images' features. Lang et al.'s ResNet10 is `ImageAveraging{.images = 10}`.
struct ImageAveraging {
    Index images = 0;  ///< The first so many, leaving out words that have fewer; 0 for all that each word has.
    Pooling pooling = Pooling::flatten;

    /// `fetch(i, most)` gives the images of word i, of which at most `most` are needed. It is called once for each
    /// word, on any thread, and each thread holds one batch at a time.
    template <Real T>
    ImageMeans<T> average(const std::vector<std::string>& words,
                          const std::function<ImageBatch<T>(Index word, Index most)>& fetch,
                          const Progress& progress = {}) const {
        require(images >= 0, "the number of images must not be negative, but is ", images);
        Vocabulary distinct, kept;
        for (const auto& word : words) {
            require(!distinct.contains(word), "the word ", in_quotes(word), " has two sets of images");
            distinct.add(word);
        }
        std::vector<std::string> too_few;
        Matrix<T> means;
        std::vector<Index> layout;
        const Index count = std::ssize(words), round = 8 * ThreadLimit::current();
        for (Index first = 0; first < count; first += round) {
            progress("averaging the images", static_cast<double>(first) / static_cast<double>(count));
            std::vector<ImageBatch<T>> done(as_size(std::min(round, count - first)));
            parallel_for(std::ssize(done), [&](Index i) {
                const Index most = images > 0 ? images : std::numeric_limits<Index>::max();
                at(done, i) = mean_of(fetch(first + i, most), at(words, first + i));
            });
            for (Index i = 0; i < std::ssize(done); ++i) {
                const auto& [shape, mean] = at(done, i);
                const std::string& word = at(words, first + i);
                if (mean.size() == 0) {
                    too_few.push_back(word);
                    continue;
                }
                if (kept.size() == 0) {
                    layout = shape;
                    means.resize(count - first - i, mean.cols());
                }
                require(shape == layout, "the images of ", in_quotes(word), " give features of shape ", shown(shape),
                        ", but those of ", in_quotes(kept.size() > 0 ? kept[0] : ""), " give ", shown(layout));
                means.row(kept.add(word)) = mean;
            }
        }
        progress("averaging the images", 1);
        require(kept.size() > 0, "none of the ", count, " words has ", std::max<Index>(images, 1), " or more images");
        means.conservativeResize(kept.size(), Eigen::NoChange);
        return {{std::move(kept), std::move(means)}, std::move(too_few)};
    }

private:
    static std::string shown(const std::vector<Index>& shape) {
        std::string extents;
        for (const Index extent : shape) extents += text(extents.empty() ? "" : " x ", extent);
        return extents;
    }

    /// One pooled image, or none if there are too few.
    template <Real T>
    ImageBatch<T> mean_of(ImageBatch<T> batch, const std::string& word) const {
        if (batch.images.rows() < std::max<Index>(images, 1)) return {};
        const std::vector<Index>& shape = batch.shape;
        require(!shape.empty(), "the features of ", in_quotes(word), " have one axis, but need one for the images and ",
                "at least one more; give a single image the shape 1 x ", batch.images.rows());
        const Index cells = std::accumulate(shape.begin(), shape.end(), Index{1}, std::multiplies<>());
        require(cells > 0 && cells == batch.images.cols(), "the features of ", in_quotes(word), " have the shape ",
                shown(shape), " and ", batch.images.cols(), " numbers an image");
        if (images > 0) batch.images.conservativeResize(images, Eigen::NoChange);
        const Vector<double> mean = detail::column_means(batch.images);
        require(all_finite(mean), "the features of ", in_quotes(word), " hold NaN or infinity");
        if (pooling == Pooling::flatten) return {shape, mean.cast<T>()};

        const bool last = pooling == Pooling::channels_last;
        const Index channels = last ? shape.back() : shape.front(), places = cells / channels;
        // A square map read from the wrong end, as 512 x 7 x 7 with 7 channels, would pool without complaint.
        require(shape.size() != 3 || channels != shape[1] || places <= channels * channels * channels,
                "the features of ", in_quotes(word), " have the shape ", shown(shape), ", so their channels come ",
                last ? "first" : "last", "; pool them so");
        Vector<double> sums = Vector<double>::Zero(channels);
        for (Index place = 0; place < places; ++place) {
            for (Index c = 0; c < channels; ++c) sums[c] += mean[last ? place * channels + c : c * places + place];
        }
        return {{channels}, (sums / static_cast<double>(places)).cast<T>()};
    }
};

}  // namespace nnc
