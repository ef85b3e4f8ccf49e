#include <nnc/classify/linear/softmax.hpp>
#include <nnc/classify/linear/svm.hpp>
#include <nnc/compose/concat.hpp>
#include <nnc/compose/modality.hpp>
#include <nnc/core/random.hpp>
#include <nnc/embed/table.hpp>
#include <nnc/io/tensor_store.hpp>
#include <string>
#include <utility>
#include <vector>
#include "support.hpp"

#if __has_include(<xtensor/views/xview.hpp>)
#include <xtensor/views/xview.hpp>
#else
#include <xtensor/xview.hpp>
#endif

namespace tensor_tests {
using namespace nnc;
using M = Matrix<double>;
using Array = xt::xarray<double>;
using ByColumn = xt::xtensor<double, 2, xt::layout_type::column_major>;
using Shape = std::vector<std::size_t>;
using xt::placeholders::_;

/// The cells as xtensor's own indexing gives them.
template <class Tensor>
M cells_of(const Tensor& tensor) {
    M cells(tensor.shape()[0], tensor.shape()[1]);
    for (Index i = 0; i < cells.rows(); ++i) {
        for (Index j = 0; j < cells.cols(); ++j) cells(i, j) = tensor(i, j);
    }
    return cells;
}

/// Calls the check with each kind of tensor that has two axes.
template <class Check>
void for_each_kind(const Check& check) {
    M numbers = Random(1).normal<double>(60, 12);
    Array array = detail::as_tensor(numbers, Shape{60, 12}), cube = detail::as_tensor(numbers, Shape{30, 4, 6});
    ByColumn by_column = array;
    check(array);
    check(by_column);
    check(xt::adapt(numbers.data(), 720, xt::no_ownership(), Shape{60, 12}));
    check(xt::adapt<xt::layout_type::column_major>(numbers.data(), 720, xt::no_ownership(), Shape{60, 12}));
    check(xt::view(array, xt::range(10, 50), xt::all()));
    check(xt::view(by_column, xt::range(1, 60, 2), xt::range(2, 12, 3)));
    check(xt::view(cube, xt::all(), 2, xt::all()));
    check(xt::strided_view(array, {xt::range(_, _, -1), xt::range(_, _, -2)}));
    check(xt::strided_view(array, {xt::all(), xt::range(3, 4)}));
    check(xt::transpose(array));
}

TEST_CASE("the linear classifiers read a tensor of any kind as they do a matrix, and in place") {
    for_each_kind([](auto&& tensor) {
        const M matrix = cells_of(tensor);
        Labels labels;
        for (Index i = 0; i < matrix.rows(); ++i) labels.push_back(static_cast<Label>(i % 3));
        const auto agree = [&](const auto& classifier) {
            const auto model = classifier.fit(tensor, labels), expected = classifier.fit(matrix, labels);
            CHECK(support::distance(model.weights, expected.weights) < 1e-10);
            CHECK(support::distance(model.decision_values(tensor), expected.decision_values(matrix)) < 1e-10);
            CHECK(model.predict(tensor) == expected.predict(matrix));
        };
        agree(LinearSvm{});
        agree(Softmax{});

        const FeatureOperator<double> features(tensor);
        tensor(5, 0) += 1;
        CHECK(features.sample(matrix.rows())(5, 0) == matrix(5, 0) + 1);
    });
}

TEST_CASE("a store reads a tensor of any kind in place") {
    for_each_kind([](auto&& tensor) {
        std::vector<std::string> words;
        for (std::size_t i = 0; i < tensor.shape()[0]; ++i) words.push_back(text('w', i));
        const TensorStore store(words, tensor);
        tensor(5, 0) += 1;
        const M expected = cells_of(tensor);
        CHECK(support::distance(look_up(store, words).vectors, expected) == 0);
        CHECK(!store.find("other"));
    });
}

TEST_CASE("a store keeps a moved tensor, and serves a modality") {
    xt::xtensor<float, 2> array{{1, 2}, {3, 4}};
    const float* cells = array.data();
    const TensorStore store({"olive", "oil"}, std::move(array));
    CHECK(store.find("oil")->data() == cells + 2);
    const Modality modality{store, Concat{}};
    CHECK(modality.features({{"oil", "olive"}}).dense() == Matrix<float>{{3, 4, 1, 2}});
}

TEST_CASE("a tensor of the wrong rank or size is refused") {
    const Array line{1, 2}, square{{1, 0}, {0, 1}}, cube{{{1, 2}}, {{3, 4}}};
    CHECK_ERROR(LinearSvm{}.fit(cube, {0, 1}),
                "a tensor of features needs 2 axes, with a row for each item, but has 3");
    CHECK_ERROR(Softmax{}.fit(square, {0, 1}).predict(line), "needs 2 axes, with a row for each item, but has 1");
    CHECK_ERROR(TensorStore({"a", "b"}, cube), "a tensor of word vectors needs 2 axes");
    CHECK_ERROR(TensorStore({"a", "b", "c"}, square), "3 words and 2 rows");
    CHECK_ERROR(TensorStore({"a", "a"}, square), "\"a\" has two rows");
}

}  // namespace tensor_tests
