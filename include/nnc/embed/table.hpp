#pragma once

#include <memory>
#include <nnc/core/error.hpp>
#include <nnc/core/matrix.hpp>
#include <nnc/core/vocabulary.hpp>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace nnc {

/// What reading a vector file showed, also of the keys that were not kept.
struct VectorFileNotes {
    Index repeats = 0;                      ///< Rows left out because their word had come before.
    std::vector<std::string> first_keys{};  ///< A few that were passed over, for messages.
    bool class_marks = false;               ///< Whether one that was passed over has a mark such as that of right/n.
};

namespace detail {

/// As a space writes them. Vectors of web text have keys such as b/n.
constexpr bool has_class_mark(std::string_view key) {
    return key.size() > 3 && (key.ends_with("/n") || key.ends_with("/j"));
}

}  // namespace detail

/// The usual Store: a row of a matrix for each word. It never changes, so copies share their data and cost nothing.
template <Real T = float>
class EmbeddingTable {
public:
    using Scalar = T;

    /// Word i has row i.
    EmbeddingTable(Vocabulary words, Matrix<T> vectors, VectorFileNotes file = {})
        : data_(std::make_shared<const Data>(Data{std::move(words), std::move(vectors), std::move(file)})) {
        require(data_->words.size() == data_->vectors.rows(), "a table needs one row for each distinct word, but got ",
                data_->words.size(), " words and ", data_->vectors.rows(), " rows");
    }

    Index size() const { return words().size(); }
    Index dimension() const { return vectors().cols(); }
    const Vocabulary& words() const { return data_->words; }
    const Matrix<T>& vectors() const { return data_->vectors; }

    /// How many rows of its file were left out because their word had come before.
    Index repeats() const { return file().repeats; }
    const VectorFileNotes& file() const { return data_->file; }

    /// The vector under exactly this key, which is valid while the table or a copy lives.
    std::optional<VectorView<T>> find(std::string_view word) const {
        const auto row = words().find(word);
        return row ? std::optional(view_row(vectors(), *row)) : std::nullopt;
    }

private:
    struct Data {
        Vocabulary words;
        Matrix<T> vectors;
        VectorFileNotes file;
    };
    std::shared_ptr<const Data> data_;
};

}  // namespace nnc
