#pragma once

#include <nnc/core/matrix.hpp>
#include <nnc/core/vocabulary.hpp>
#include <nnc/corpus/items.hpp>
#include <nnc/corpus/phrase_keys.hpp>
#include <nnc/data/compound.hpp>
#include <nnc/embed/neighbours.hpp>
#include <nnc/embed/table.hpp>
#include <nnc/linalg/sparse.hpp>
#include <optional>
#include <string>
#include <vector>

namespace nnc {

/// The rows that a space has for a compound.
struct FoundPhrase {
    std::optional<Index> modifier{};  ///< In the class that it has in the phrase.
    std::optional<Index> head{};      ///< The noun, where the lemma has several classes.
    std::optional<Index> phrase{};    ///< The observed vector of the whole.

    /// Compares every member.
    bool operator==(const FoundPhrase&) const = default;
};

/// Words and phrases as vectors of their contexts. Row i of `vectors`, `items` and `weighted` is the same item, and
/// the words come before the phrases.
///
/// A word's key is its lemma in lower case. Where one lemma is an item in several classes, a target adjective, or else
/// the most frequent, has that key, and the others add /n, /j, /v or /x. A phrase's key joins its constituents' keys
/// with an underscore. `locate` finds all three from the plain words.
template <Real T = float>
struct SemanticSpace {
    EmbeddingTable<T> vectors{{}, {}};      ///< Reduced, with the dimensions in order of weight. Not of unit length.
    std::vector<SpaceItem> items{};         ///< Empty in a space that is only a table of vectors.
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

    /// Finds a compound and its constituents: "property right" is property_right/n, with the head right/n. A key with
    /// its class, as `phrases` gives, stands for itself. Without items, `phrase_keys` and the key rules decide.
    FoundPhrase locate(const Compound& compound) const {
        if (items.empty()) {
            const PhraseKeys keys = phrase_keys(compound, vectors);
            return {find_row(vectors, keys.modifier), find_row(vectors, keys.head), find_row(vectors, keys.phrase)};
        }
        const Vocabulary& words = vectors.words();
        const auto is_phrase = [&](const std::string& key) {
            const auto row = words.find(key);
            return row && at(items, *row).is_phrase();
        };
        const Compound lemmas{key_of(compound.modifier), key_of(compound.head)};
        const PhraseKeys keys = detail::keys_in_phrase(lemmas, as_noun(lemmas.head), is_phrase);
        if (is_phrase(keys.phrase)) return {words.find(keys.modifier), words.find(keys.head), words.find(keys.phrase)};
        const bool verb = kind_of(keys.modifier) == ItemKind::verb;
        return {words.find(verb ? as_noun(keys.modifier) : keys.modifier), words.find(keys.head)};
    }

private:
    std::string key_of(const std::string& word) const {
        if (vectors.words().contains(word)) return word;
        const std::string lemma = detail::normal_spelling(word);
        const auto row = vectors.words().contains(lemma) ? std::nullopt : find_row(vectors, word);
        return row ? std::string(vectors.words()[*row]) : lemma;
    }

    std::optional<ItemKind> kind_of(const std::string& key) const {
        const auto row = vectors.words().find(key);
        return row ? std::optional(at(items, *row).kind) : std::nullopt;
    }

    std::string as_noun(const std::string& key) const {
        return kind_of(key) != ItemKind::noun && kind_of(key + "/n") == ItemKind::noun ? key + "/n" : key;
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
