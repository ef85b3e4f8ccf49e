#pragma once

#include <algorithm>
#include <nnc/core/error.hpp>
#include <nnc/core/matrix.hpp>
#include <nnc/core/vocabulary.hpp>
#include <nnc/data/compound.hpp>
#include <nnc/embed/keys.hpp>
#include <nnc/embed/store.hpp>
#include <string>
#include <string_view>
#include <vector>

namespace nnc {

/// How many distinct words were sought in a store, and how they fared.
struct Coverage {
    Index exact = 0;
    Index by_rule = 0;  ///< Found under another spelling.
    std::vector<std::string> missing{};

    Index found() const { return exact + by_rule; }
    Index words() const { return found() + std::ssize(missing); }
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
        Matrix<T> all = Matrix<T>::Zero(size(), vectors.cols());
        for (Index i = 0; i < size(); ++i) {
            if (has(i)) all.row(i) = vectors.row(at(rows, i));
        }
        return all;
    }
};

/// The vectors of the words, each sought under the key rules.
template <Store S>
Lookup<typename S::Scalar> look_up(const S& store, const std::vector<std::string>& words, const KeyRules& rules = {}) {
    using T = typename S::Scalar;
    Vocabulary distinct;
    Lookup<T> result;
    result.rows.reserve(words.size());
    for (const auto& word : words) result.rows.push_back(distinct.add(word));

    const auto dimension = static_cast<Index>(store.dimension());
    result.vectors.resize(distinct.size(), dimension);
    Coverage& coverage = result.coverage;
    const auto fetch = [&](std::string_view word) {
        for (const auto& key : rules.keys(word)) {
            const auto& hit = store.find(key);
            if (!hit) continue;
            const VectorView<T> vector((*hit).data(), static_cast<Index>((*hit).size()));
            if (vector.size() != dimension || !all_finite(vector)) {
                fail("the vector of ", in_quotes(key), " must be ", dimension, " finite numbers");
            }
            result.vectors.row(coverage.found()) = vector;
            ++(key == word ? coverage.exact : coverage.by_rule);
            return coverage.found() - 1;
        }
        coverage.missing.emplace_back(word);
        return Lookup<T>::absent;
    };
    std::vector<Index> row_of(as_size(distinct.size()));
    for (Index id = 0; id < distinct.size(); ++id) at(row_of, id) = fetch(distinct[id]);
    for (Index& row : result.rows) row = at(row_of, row);
    result.vectors.conservativeResize(coverage.found(), dimension);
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
