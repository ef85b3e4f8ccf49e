#pragma once

#include <array>
#include <nnc/corpus/lexicon.hpp>
#include <nnc/data/compound.hpp>
#include <nnc/embed/store.hpp>
#include <string>

// A space tells a lemma's classes apart by its keys, as in right, right/n and property_right/n.
namespace nnc {

/// What to seek for a compound's constituents, and for the whole.
struct PhraseKeys {
    std::string modifier;  ///< In the class that it has in the phrase.
    std::string head;      ///< The noun.
    std::string phrase;    ///< Both together.

    /// Compares every member.
    bool operator==(const PhraseKeys&) const = default;
};

namespace detail {

inline constexpr std::array class_marks{"", "/n", "/j", "/v", "/x"};

/// The keys of two lemmas and their phrase, given the key of the head as a noun and a test for a phrase's key.
template <class HasPhrase>
PhraseKeys keys_in_phrase(const Compound& lemmas, const std::string& noun, const HasPhrase& has_phrase) {
    // A phrase may have been counted under another class of its head.
    for (const std::string* head : {&noun, &lemmas.head}) {
        for (const char* mark : class_marks) {
            const std::string modifier = lemmas.modifier + mark, phrase = modifier + '_' + *head;
            if (has_phrase(phrase)) return {modifier, noun, phrase};
        }
    }
    return {lemmas.modifier, noun, lemmas.modifier + '_' + noun};
}

inline Compound normal_spelling_of(const Compound& compound) {
    return {normal_spelling(compound.modifier), normal_spelling(compound.head)};
}

}  // namespace detail

/// The keys of a compound in a store that may be a space's vectors.bin: "property right" gives `property`, `right/n`
/// and `property_right/n` if the store has those. Any other store leaves the words and their phrase as they are.
template <Store S>
PhraseKeys phrase_keys(const Compound& compound, const S& store) {
    const auto has = [&](const std::string& key) { return static_cast<bool>(store.find(key)); };
    const Compound lemmas = detail::normal_spelling_of(compound);
    // Vectors of web text have keys such as b/n.
    const bool marked_head = lemmas.head.size() > 1 && has(lemmas.head + "/n");
    const PhraseKeys keys = detail::keys_in_phrase(lemmas, lemmas.head + (marked_head ? "/n" : ""), has);
    // A subword model has a vector for any key, even with a mark that no space uses.
    const bool marked = (marked_head || keys.modifier != lemmas.modifier) && !has(lemmas.head + "/?");
    return marked ? keys : PhraseKeys{compound.modifier, compound.head, compound.phrase()};
}

}  // namespace nnc
