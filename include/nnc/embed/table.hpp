#pragma once

#include <memory>
#include <nnc/core/error.hpp>
#include <nnc/core/matrix.hpp>
#include <nnc/core/vocabulary.hpp>
#include <optional>
#include <string_view>
#include <utility>

namespace nnc {

/// The usual Store: a row of a matrix for each word. It never changes, so copies share their data and cost nothing.
template <Real T = float>
class EmbeddingTable {
public:
    using Scalar = T;

    /// Word i has row i.
    EmbeddingTable(Vocabulary words, Matrix<T> vectors, Index repeats = 0)
        : data_(std::make_shared<const Data>(Data{std::move(words), std::move(vectors), repeats})) {
        require(data_->words.size() == data_->vectors.rows(), "a table needs one row for each distinct word, but got ",
                data_->words.size(), " words and ", data_->vectors.rows(), " rows");
    }

    Index size() const { return words().size(); }
    Index dimension() const { return vectors().cols(); }
    const Vocabulary& words() const { return data_->words; }
    const Matrix<T>& vectors() const { return data_->vectors; }

    /// How many rows of its file were left out because their word had come before.
    Index repeats() const { return data_->repeats; }

    /// The vector under exactly this key, which is valid while the table or a copy lives.
    std::optional<VectorView<T>> find(std::string_view word) const {
        const auto row = words().find(word);
        return row ? std::optional(view_row(vectors(), *row)) : std::nullopt;
    }

private:
    struct Data {
        Vocabulary words;
        Matrix<T> vectors;
        Index repeats;
    };
    std::shared_ptr<const Data> data_;
};

}  // namespace nnc
