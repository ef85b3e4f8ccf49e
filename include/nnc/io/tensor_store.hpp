#pragma once

#include <memory>
#include <nnc/core/error.hpp>
#include <nnc/core/matrix.hpp>
#include <nnc/core/vocabulary.hpp>
#include <nnc/detail/strided_tensor.hpp>
#include <nnc/io/tensor.hpp>
#include <optional>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>
#include <vector>

namespace nnc {

/// A Store over an xtensor array, adaptor or strided view that has a row for each word. The array is never copied, and
/// copies of the store share it.
///
///     const xt::xtensor<float, 2> array{{1, 0}, {0, 1}};
///     const nnc::TensorStore store({"olive", "oil"}, array);
template <detail::StridedTensor Tensor>
class TensorStore {
public:
    using Scalar = typename Tensor::value_type;

    /// What `find` gives: the row in place if the tensor's type is row-major, and otherwise that one row gathered.
    using Row =
        std::conditional_t<Tensor::static_layout == xt::layout_type::row_major, VectorView<Scalar>, Vector<Scalar>>;

    /// Borrows the tensor, which must outlive the store and keep its shape.
    TensorStore(const std::vector<std::string>& words, const Tensor& tensor)
        : TensorStore(words, std::shared_ptr<const Tensor>(std::addressof(tensor), [](const Tensor*) {})) {}

    /// Keeps a temporary or moved tensor. A view still borrows what it views.
    TensorStore(const std::vector<std::string>& words, Tensor&& tensor)
        : TensorStore(words, std::make_shared<const Tensor>(std::move(tensor))) {}

    /// A const temporary can be neither moved nor borrowed.
    TensorStore(const std::vector<std::string>& words, const Tensor&& tensor) = delete;

    Index size() const { return words_->size(); }
    Index dimension() const { return matrix().cols(); }
    const Vocabulary& words() const { return *words_; }

    /// The vector under exactly this key.
    std::optional<Row> find(std::string_view word) const {
        const auto row = words_->find(word);
        if (!row) return std::nullopt;
        const auto cells = matrix();
        if constexpr (std::is_same_v<Row, Vector<Scalar>>) {
            return cells.row(*row);
        } else {
            return Row(cells.row(*row).data(), cells.cols());
        }
    }

private:
    TensorStore(const std::vector<std::string>& words, std::shared_ptr<const Tensor> tensor)
        : tensor_(std::move(tensor)) {
        require(matrix().rows() == std::ssize(words), "a store needs one row for each word, but got ", words.size(),
                " words and ", matrix().rows(), " rows");
        Vocabulary distinct;
        for (const auto& word : words) {
            if (distinct.contains(word)) fail("the word ", in_quotes(word), " has two rows");
            distinct.add(word);
        }
        words_ = std::make_shared<const Vocabulary>(std::move(distinct));
    }

    detail::StridedMap<Scalar> matrix() const { return detail::as_matrix(*tensor_, "word vectors"); }

    std::shared_ptr<const Tensor> tensor_;
    std::shared_ptr<const Vocabulary> words_;
};

}  // namespace nnc
