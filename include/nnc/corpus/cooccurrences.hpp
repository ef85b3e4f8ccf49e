#pragma once

#include <algorithm>
#include <nnc/core/matrix.hpp>
#include <nnc/core/vocabulary.hpp>
#include <nnc/corpus/items.hpp>
#include <nnc/corpus/lexicon.hpp>
#include <nnc/linalg/sparse.hpp>
#include <numeric>
#include <string>
#include <string_view>
#include <tuple>
#include <vector>

namespace nnc {

/// How often each item has each context. Keys, items and rows are as in a SemanticSpace.
struct Cooccurrences {
    Vocabulary keys{};                      ///< Of the rows.
    std::vector<SpaceItem> items{};         ///< What each row stands for.
    Vocabulary columns{};                   ///< The contexts, such as car/n.
    SparseRows<double> counts{};            ///< A row for each item.
    std::vector<std::string> adjectives{};  ///< The target adjectives that were found.
    std::vector<std::string> missing{};     ///< Those that were not, and then the listed words and phrases.
    Index corpus_words = 0;                 ///< The tokens read, or 0 for counts made elsewhere.

    /// The number of words, whose rows come before the phrases'.
    Index core() const {
        return std::count_if(items.begin(), items.end(), [](const SpaceItem& item) { return !item.is_phrase(); });
    }
};

namespace detail {

inline std::string with_class(std::string_view lemma, ItemKind kind) {
    return std::string(lemma) + '/' + "njvx"[static_cast<int>(kind)];
}

inline Vocabulary normal_spellings(const std::vector<std::string>& words) {
    Vocabulary spellings;
    for (const auto& word : words) spellings.add(normal_spelling(word));
    return spellings;
}

struct CoreWord {
    Lemma lemma;
    Index frequency;
    bool only_listed = false;  // It takes no key from a word that would have a row anyway.
};

/// The words as the first items, under the keys that SemanticSpace describes.
template <class = void>
Cooccurrences with_words(const std::vector<CoreWord>& words, const Vocabulary& targets) {
    const auto is_target = [&](Index i) {
        return at(words, i).lemma.kind == ItemKind::adjective && targets.contains(at(words, i).lemma.spelling);
    };
    std::vector<Index> claims(words.size());
    std::iota(claims.begin(), claims.end(), Index{0});
    const auto claim = [&](Index i) {
        return std::tuple(is_target(i), !at(words, i).only_listed, at(words, i).frequency);
    };
    std::stable_sort(claims.begin(), claims.end(), [&](Index a, Index b) { return claim(a) > claim(b); });
    Vocabulary taken, found;
    std::vector<std::string> keys(words.size());
    for (const Index i : claims) {
        std::string& key = at(keys, i) = at(words, i).lemma.spelling;
        if (is_target(i)) found.add(key);
        while (taken.contains(key)) key = with_class(key, at(words, i).lemma.kind);
        taken.add(key);
    }
    Cooccurrences table;
    for (Index i = 0; i < std::ssize(words); ++i) {
        table.keys.add(at(keys, i));
        table.items.push_back({at(words, i).lemma.kind, at(words, i).frequency, {}});
    }
    for (Index i = 0; i < targets.size(); ++i) {
        (found.contains(targets[i]) ? table.adjectives : table.missing).emplace_back(targets[i]);
    }
    return table;
}

inline ItemKind phrase_kind(ItemKind modifier, ItemKind head) {
    if (head != ItemKind::noun || modifier > ItemKind::adjective) return ItemKind::other_phrase;
    return modifier == ItemKind::noun ? ItemKind::noun_noun : ItemKind::adjective_noun;
}

/// A word's key and class.
inline Lemma word_in(const Cooccurrences& table, Index row) {
    return {std::string(table.keys[row]), at(table.items, row).kind};
}

/// Adds the phrase of two words, which are spelled as keys.
inline void add_phrase(Cooccurrences& table, Lemma modifier, const Lemma& head, Index frequency) {
    while (table.keys.contains(modifier.spelling + '_' + head.spelling)) {
        modifier.spelling = with_class(modifier.spelling, modifier.kind);
    }
    table.keys.add(modifier.spelling + '_' + head.spelling);
    table.items.push_back({phrase_kind(modifier.kind, head.kind), frequency, {modifier.spelling, head.spelling}});
}

}  // namespace detail
}  // namespace nnc
