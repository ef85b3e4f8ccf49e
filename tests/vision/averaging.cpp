#include <algorithm>
#include <functional>
#include <map>
#include <nnc/core/random.hpp>
#include <nnc/embed/transformed.hpp>
#include <nnc/io/image_folder.hpp>
#include <nnc/io/image_tensors.hpp>
#include <nnc/vision/image_transform.hpp>
#include <numeric>
#include <string>
#include <vector>
#include "support.hpp"

namespace averaging_tests {
using namespace nnc;
using M = Matrix<double>;
using Strings = std::vector<std::string>;
using Tensor = xt::xarray<double, xt::layout_type::column_major>;

ImageMeans<float> averaged(const std::map<std::string, Tensor>& tensors, const ImageAveraging& averaging = {}) {
    Strings words;
    for (const auto& entry : tensors) words.push_back(entry.first);
    return average_image_tensors(
        words, [&](const std::string& word) { return tensors.at(word); }, averaging);
}

double gap(const ImageMeans<float>& means, const M& expected) {
    return support::distance(means.vectors.vectors().cast<double>(), expected);
}

TEST_CASE("tensors are flattened in C order or pooled, over the first images") {
    const Tensor cat{{{1, 2, 3}, {4, 5, 6}}};
    const Tensor dog{{{0, 0, 0}, {2, 2, 2}}, {{2, 4, 6}, {0, 2, 4}}, {{7, 5, 3}, {1, 2, 3}}};
    CHECK(gap(averaged({{"cat", cat}, {"dog", dog}}), M{{1, 2, 3, 4, 5, 6}, {3, 3, 3, 1, 2, 3}}) == 0);
    const auto two = averaged({{"cat", cat}, {"dog", dog}}, {.images = 2});
    CHECK(gap(two, M{{1, 2, 3, 1, 2, 3}}) == 0);
    CHECK(two.vectors.words() == Vocabulary{"dog"});
    CHECK(two.too_few == Strings{"cat"});
    const Tensor pooled{{7, 8, 9}};
    CHECK(gap(averaged({{"cat", cat}, {"eel", pooled}}, {.pooling = Pooling::channels_last}),
              M{{2.5, 3.5, 4.5}, {7, 8, 9}}) == 0);
    CHECK(gap(averaged({{"cat", cat}}, {.pooling = Pooling::channels_first}), M{{2, 5}}) == 0);

    CHECK_ERROR(averaged({{"cat", cat}, {"eel", pooled}}),
                "\"eel\" give features of shape 3, but those of \"cat\" give 2 x 3");
    CHECK_ERROR(averaged({{"cat", cat}}, {.images = 2}), "has 2 or more images");
    CHECK_ERROR(averaged({{"cat", Tensor{1, 2, 3}}}), "the shape 1 x 3");
    CHECK_ERROR(averaged({{"cat", Tensor{{1, std::nan("")}}}}), "NaN");
    CHECK_ERROR(averaged({{"cat", Tensor(Tensor::shape_type{1, 512, 7, 7}, 1.0)}}, {.pooling = Pooling::channels_last}),
                "channels come first");
}

TEST_CASE("pooling equals a plain loop at any shape, from a tensor in either layout, an expression or a file") {
    const support::Scratch scratch;
    const std::vector<std::vector<Index>> shapes{{3, 5},       {1, 1},       {2, 1, 4},       {2, 4, 1},   {1, 3, 4},
                                                 {4, 3, 4, 5}, {2, 1, 1, 1}, {3, 2, 1, 3, 2}, {2, 1, 2, 1}};
    for (const auto& shape : shapes) {
        const Index cells = std::accumulate(shape.begin() + 1, shape.end(), Index{1}, std::multiplies<>());
        const M rows = Random(1).normal<double>(shape[0], cells);
        const auto in_c_order = detail::as_tensor(rows, shape);
        const std::string bytes(reinterpret_cast<const char*>(rows.data()), sizeof(double) * as_size(rows.size()));
        scratch.write("cat.npy", detail::NpyHeader{sizeof(double), false, shape}.bytes() + bytes);
        for (const Pooling pooling : {Pooling::flatten, Pooling::channels_last, Pooling::channels_first}) {
            const bool first = pooling == Pooling::channels_first;
            const Index channels = pooling == Pooling::flatten ? cells : first ? shape[1] : shape.back();
            const Index images = std::min<Index>(shape[0], 2), places = cells / channels;
            M expected = M::Zero(1, channels);
            for (Index i = 0; i < images; ++i) {
                for (Index j = 0; j < cells; ++j) expected(first ? j / places : j % channels) += rows(i, j);
            }
            expected /= static_cast<double>(images * places);
            const ImageAveraging averaging{images, pooling};
            const auto doubled = [&](const std::string&) { return 2 * in_c_order; };
            CHECK(gap(averaged({{"cat", in_c_order}}, averaging), expected) < 1e-6);
            CHECK(gap(average_image_tensors({"cat"}, doubled, averaging), 2 * expected) < 1e-6);
            CHECK(gap(average_image_folder(scratch.root(), averaging), expected) < 1e-6);
        }
    }
    const Tensor hollow(Tensor::shape_type{2, 3, 0}, 1.0);
    CHECK_ERROR(averaged({{"cat", hollow}}, {.pooling = Pooling::channels_last}), "the empty shape 2 x 3 x 0");
}

TEST_CASE("images that are the rows of a matrix are averaged without tensors") {
    const auto fetch = [](Index word, Index) {
        return ImageBatch<float>{{2}, Matrix<float>{{1, 2}, {3, 6}, {9, 9}}.topRows(1 + 2 * word)};
    };
    const auto means = ImageAveraging{.images = 2}.average<float>({"cat", "dog"}, fetch);
    CHECK(gap(means, M{{2, 4}}) == 0);
    CHECK(means.too_few == Strings{"cat"});
    CHECK_ERROR(ImageAveraging{.pooling = Pooling::channels_last}.average<float>({"cat"}, fetch), "needs tensors");
}

TEST_CASE("a folder of .npy files is averaged in order of name") {
    const support::Scratch scratch;
    CHECK_ERROR(average_image_folder(scratch.root()), "holds no .npy files");
    CHECK_ERROR(average_image_folder(scratch / "none"), "cannot read the folder");
    M expected(40, 2);
    for (int i = 0; i < 40; ++i) {
        const double x = i;
        write_npy(scratch / text("word ", 100 + i, ".npy"), M{{x, 0}, {x, 2}, {9, 9}});
        expected.row(i) << x, 1;
    }
    write_npy(scratch / "a.npy", M{{1, 2}});
    scratch.write("._a.npy", "a resource fork");
    scratch.write("notes.txt", "");
    const auto means = average_image_folder(scratch.root(), {.images = 2});
    CHECK(gap(means, expected) == 0);
    CHECK(means.vectors.words()[39] == "word_139");
    CHECK(means.too_few == Strings{"a"});

    write_npy(scratch / "word_100.npy", M{{1, 2}});
    CHECK_ERROR(average_image_folder(scratch.root()), "two sets of images");
}

TEST_CASE("the image transform reduces, scales, and applies to new words") {
    const EmbeddingTable<float> means({"a", "b", "c", "d"}, Random(1).normal<float>(4, 9));
    const auto fitted = ImageTransform{.dimension = 2, .scaling = {.to = Scaling::mean_length, .length = 3}}.fit(means);
    CHECK(fitted.vectors.dimension() == 2);
    CHECK(mean_length(fitted.vectors.vectors()) == doctest::Approx(3));
    const auto again = transformed(EmbeddingTable<float>({"new"}, means.vectors().row(2)), fitted.model);
    CHECK(support::distance(again.vectors().cast<double>(), fitted.vectors.vectors().row(2).cast<double>()) < 1e-6);
    CHECK(ImageTransform{.dimension = 0, .scaling = {.to = Scaling::none}}.fit(means).vectors.vectors() ==
          means.vectors());
}

}  // namespace averaging_tests
