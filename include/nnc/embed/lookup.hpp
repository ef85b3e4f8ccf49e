#pragma once

#include <nnc/core/error.hpp>
#include <nnc/core/matrix.hpp>
#include <nnc/core/parallel.hpp>
#include <nnc/core/vocabulary.hpp>
#include <nnc/data/compound.hpp>
#include <nnc/detail/memory.hpp>
#include <nnc/embed/keys.hpp>
#include <nnc/embed/store.hpp>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace nnc {

/// How many distinct words were sought in a store, and how they fared.
struct Coverage {
    Index exact = 0;
    Index by_rule = 0;  ///< Found under another spelling.
    std::vector<std::string> missing{};
    std::vector<std::string> guessed{};  ///< Unknown to the store, which made a vector from the spelling alone.
    std::vector<std::pair<std::string, std::string>> respelled{};  ///< Each word found by rule, and its key.

    Index found() const { return exact + by_rule; }
    Index words() const { return found() + std::ssize(missing) + std::ssize(guessed); }
};

/// A vector for each of many items, with each distinct vector held once.
template <Real T>
struct Lookup {
    static constexpr Index absent = -1;

    Matrix<T> vectors{};
    std::vector<Index> rows{};  ///< For each item, its row of `vectors`, or `absent`.
    Coverage coverage{};

    Index size() const { return std::ssize(rows); }
    bool has(Index item) const { return at(rows, item) != absent; }

    /// A row for each item, of zeros where it has no vector.
    Matrix<T> dense() const {
        auto all = detail::fresh_matrix<T>(size(), vectors.cols());
        expand_into(all, 0);
        return all;
    }

    /// The same, into the columns of `all` that begin at `first`.
    void expand_into(Matrix<T>& all, Index first) const {
        detail::each_row(all, [&](Index i) {
            Eigen::Map<Vector<T>> row(all.row(i).data() + first, vectors.cols());
            if (has(i)) row = view_row(vectors, at(rows, i));
            if (!has(i)) row.setZero();
        });
    }
};

/// The vectors of the words, each sought under the key rules. A vector of zeros is no vector.
template <Store S>
Lookup<typename S::Scalar> look_up(const S& store, const std::vector<std::string>& words, const KeyRules& rules = {}) {
    using T = typename S::Scalar;
    Vocabulary distinct;
    Lookup<T> result;
    result.rows.reserve(words.size());
    for (const auto& word : words) result.rows.push_back(distinct.add(word));

    const auto dimension = static_cast<Index>(store.dimension());
    result.vectors = detail::fresh_matrix<T>(distinct.size(), dimension);
    Coverage& coverage = result.coverage;
    Index taken = 0;
    const auto take = [&](std::string_view word, std::string_view key) {
        const auto& hit = store.find(key);
        if (!hit) return false;
        const VectorView<T> vector((*hit).data(), static_cast<Index>((*hit).size()));
        if (vector.size() != dimension || !all_finite(vector)) {
            fail("the vector of ", in_quotes(key), " must be ", dimension, " finite numbers");
        }
        if (rules.skip_zeros && vector.isZero(0)) return false;
        result.vectors.row(taken++) = vector;
        bool known = true;
        if constexpr (requires { store.knows(key); }) known = store.knows(key);
        if (!known) coverage.guessed.emplace_back(word);
        if (known) ++(key == word ? coverage.exact : coverage.by_rule);
        if (known && key != word) coverage.respelled.emplace_back(word, key);
        return true;
    };
    const auto fetch = [&](std::string_view word) {
        if (take(word, word)) return taken - 1;
        for (const auto& key : rules.keys(word)) {
            if (key != word && take(word, key)) return taken - 1;
        }
        coverage.missing.emplace_back(word);
        return Lookup<T>::absent;
    };
    std::vector<Index> row_of(as_size(distinct.size()));
    for (Index id = 0; id < distinct.size(); ++id) at(row_of, id) = fetch(distinct[id]);
    for (Index& row : result.rows) row = at(row_of, row);
    result.vectors.conservativeResize(taken, dimension);
    return result;
}

/// One constituent of each compound.
inline std::vector<std::string> constituents(const Compounds& compounds, Side side) {
    std::vector<std::string> words;
    words.reserve(compounds.size());
    for (const auto& compound : compounds) words.push_back(compound.*side);
    return words;
}

/// Each compound as one phrase, under which a store may hold its observed vector.
inline std::vector<std::string> phrases(const Compounds& compounds) {
    std::vector<std::string> whole;
    whole.reserve(compounds.size());
    for (const auto& compound : compounds) whole.push_back(compound.phrase());
    return whole;
}

}  // namespace nnc
