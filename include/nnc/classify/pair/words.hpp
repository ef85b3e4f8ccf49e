#pragma once

#include <algorithm>
#include <nnc/classify/pair/rows_by_word.hpp>
#include <nnc/compose/features.hpp>
#include <nnc/core/error.hpp>
#include <nnc/core/labels.hpp>
#include <nnc/core/matrix.hpp>
#include <numeric>
#include <unordered_map>
#include <vector>

namespace nnc::detail {

enum class Role { modifier, head };

/// The number of stores behind features that Concat modalities made. Any other features are refused.
template <Real T>
Index count_stores(const Features<T>& features) {
    const auto& blocks = features.blocks();
    const auto& coverage = features.coverage();
    bool paired = !blocks.empty() && blocks.size() % 2 == 0 && blocks.size() == coverage.size();
    for (std::size_t b = 0; paired && b < blocks.size(); ++b) {
        paired = coverage[b].role == (b % 2 == 0 ? "modifiers" : "heads") &&
                 blocks[b].coverage.words() == coverage[b].coverage.words() &&
                 blocks[b].vectors.cols() == blocks[b - b % 2].vectors.cols();
    }
    require(paired,
            "the pair kernel needs the modifier's and the head's own vectors from each store, so every modality must "
            "use Concat; it cannot use composed vectors, vectors of whole compounds or a plain matrix");
    return std::ssize(blocks) / 2;
}

template <Real T>
const Lookup<T>& block_of(const Features<T>& features, Index store, Role role) {
    return at(features.blocks(), 2 * store + (role == Role::head ? 1 : 0));
}

/// The distinct words in one role of a run of rows. Words that no store has are one word.
struct RoleWords {
    Role role;
    std::vector<Index> of_row;     ///< Numbered from the word with most rows down, and then in order of arrival.
    std::vector<Index> first_row;  ///< Of each word, in the features.

    template <Real T>
    RoleWords(const Features<T>& features, Role which, Index first, Index count) : role(which), of_row(as_size(count)) {
        for (Index store = 0; 2 * store < std::ssize(features.blocks()); ++store) {
            const Lookup<T>& block = block_of(features, store, role);
            std::unordered_map<Index, Index> numbers;
            first_row.clear();
            for (Index i = 0; i < count; ++i) {
                const Index key = at(of_row, i) * (block.vectors.rows() + 1) + at(block.rows, first + i) + 1;
                const auto [entry, is_new] = numbers.try_emplace(key, size());
                if (is_new) first_row.push_back(first + i);
                at(of_row, i) = entry->second;
            }
        }
        const RowsByWord arrived(of_row, size());
        std::vector<Index> order(first_row.size()), renumbered(order);
        std::iota(order.begin(), order.end(), Index{0});
        std::stable_sort(order.begin(), order.end(),
                         [&](Index a, Index b) { return arrived.count(a) > arrived.count(b); });
        for (Index word = 0; word < size(); ++word) at(renumbered, at(order, word)) = word;
        first_row = take(first_row, order);
        of_row = take(renumbered, of_row);
    }

    Index size() const { return std::ssize(first_row); }

    /// A row for each word, of zeros where the store has none.
    template <Real T>
    Matrix<T> vectors(const Features<T>& features, Index store) const {
        const Lookup<T>& block = block_of(features, store, role);
        Matrix<T> rows = Matrix<T>::Zero(size(), block.vectors.cols());
        for (Index word = 0; word < size(); ++word) {
            const Index item = at(first_row, word);
            if (block.has(item)) rows.row(word) = view_row(block.vectors, at(block.rows, item));
        }
        require(all_finite(rows), "the features must be finite");
        return rows;
    }
};

}  // namespace nnc::detail
