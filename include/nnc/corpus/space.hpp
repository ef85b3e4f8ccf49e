#pragma once

#include <nnc/core/matrix.hpp>
#include <nnc/core/vocabulary.hpp>
#include <nnc/corpus/items.hpp>
#include <nnc/data/compound.hpp>
#include <nnc/embed/table.hpp>
#include <nnc/linalg/sparse.hpp>
#include <optional>
#include <string>
#include <vector>

namespace nnc {

/// Words and phrases as vectors of their contexts. Row i of `vectors`, `items` and `weighted` is the same item, and
/// the words come before the phrases.
///
/// A word's key is its lemma in lower case. Where one lemma is an item in several classes, a target adjective, or else
/// the most frequent, has that key, and the others add /n, /j, /v or /x. A phrase's key joins its constituents' keys
/// with an underscore, so the usual key rules find it.
template <Real T = float>
struct SemanticSpace {
    EmbeddingTable<T> vectors{{}, {}};  ///< Reduced, with the dimensions in order of weight. Not of unit length.
    std::vector<SpaceItem> items{};
    SparseRows<T> weighted{};               ///< Unreduced. No cell is negative.
    Vocabulary columns{};                   ///< The context lemmas of `weighted`.
    std::vector<std::string> adjectives{};  ///< The target adjectives that the corpus has.
    std::string weighting{};                ///< lmi, ppmi, log or raw.

    /// All the phrases, or those of one kind, in the order of their rows.
    Compounds phrases(std::optional<ItemKind> kind = std::nullopt) const {
        Compounds found;
        for (const auto& item : items) {
            if (item.is_phrase() && (!kind || item.kind == *kind)) found.push_back(item.parts);
        }
        return found;
    }
};

/// The phrases of a space's target adjectives.
template <Real T>
Compounds target_phrases(const SemanticSpace<T>& space) {
    Vocabulary targets;
    for (const auto& adjective : space.adjectives) targets.add(adjective);
    Compounds phrases = space.phrases(ItemKind::adjective_noun);
    std::erase_if(phrases, [&](const Compound& phrase) { return !targets.contains(phrase.modifier); });
    return phrases;
}

}  // namespace nnc
