#pragma once

#include <filesystem>
#include <nnc/compose/composer.hpp>
#include <nnc/core/error.hpp>
#include <nnc/core/unicode.hpp>
#include <nnc/core/vocabulary.hpp>
#include <nnc/data/compound.hpp>
#include <nnc/data/table_reader.hpp>
#include <nnc/embed/lookup.hpp>
#include <nnc/embed/neighbours.hpp>
#include <nnc/stats/correlation.hpp>
#include <nnc/stats/sample.hpp>
#include <optional>
#include <string>
#include <utility>
#include <vector>

namespace nnc {

/// How alike people found two phrases.
struct RatedPair {
    Compound first{}, second{};
    std::string type{};  ///< In lower case, such as "adjectivenouns"; may be empty.
    Sample ratings{};    ///< One from each person.
};

using RatedPairs = std::vector<RatedPair>;

/// Reads a rating a row, and gathers those of one pair. The columns are modifier1, head1, modifier2, head2, rating and
/// perhaps type, or those of Mitchell and Lapata (2010), whose "verbobjects" are turned round to put the verb first.
inline RatedPairs read_phrase_ratings(const std::filesystem::path& file) {
    TableReader table(file,
                      {column("modifier1", "s1lemma1"), column("head1", "s1lemma2"), column("modifier2", "s2lemma1"),
                       column("head2", "s2lemma2"), column("rating", "score", "similarity"), optional_column("type")});
    Vocabulary seen;
    RatedPairs pairs;
    while (table.next()) {
        const auto phrase = [&](Index first, bool turned) {
            return Compound{std::string(table[first + (turned ? 1 : 0)]), std::string(table[first + (turned ? 0 : 1)])};
        };
        const std::string type = lower_case(table[5]);
        RatedPair pair{phrase(0, type == "verbobjects"), phrase(2, type == "verbobjects"), type};
        if (pair.second < pair.first) std::swap(pair.first, pair.second);
        const Index id = seen.add(pair.first.modifier + '\t' + pair.first.head + '\t' + pair.second.modifier + '\t' +
                                  pair.second.head + '\t' + type);
        if (id == std::ssize(pairs)) pairs.push_back(std::move(pair));
        at(pairs, id).ratings.push_back(table.number(4));
    }
    require(!pairs.empty(), file.string(), " holds no ratings");
    return pairs;
}

/// Spearman's rho between cosines and ratings. It is NaN if fewer than 3 pairs are covered.
struct RatingAgreement {
    Index pairs = 0;
    Index covered = 0;  ///< The pairs for which both phrases have a vector.
    /// With every person's rating, as Mitchell and Lapata report it. Its p takes them as independent.
    Correlation each{};
    Correlation means{};  ///< With each pair's mean rating.
};

/// `vector_of(compound)` gives an optional Vector.
template <class VectorOf>
RatingAgreement rating_agreement(const RatedPairs& pairs, const VectorOf& vector_of) {
    Sample cosines, means, repeated, ratings;
    for (const RatedPair& pair : pairs) {
        const auto first = vector_of(pair.first), second = vector_of(pair.second);
        if (!first || !second) continue;
        using View = VectorView<typename decltype(first)::value_type::Scalar>;
        cosines.push_back(cosine(View(first->data(), first->size()), View(second->data(), second->size())));
        means.push_back(mean(pair.ratings));
        ratings.insert(ratings.end(), pair.ratings.begin(), pair.ratings.end());
        repeated.resize(ratings.size(), cosines.back());
    }
    if (cosines.size() < 3) return {std::ssize(pairs), std::ssize(cosines)};
    return {std::ssize(pairs), std::ssize(cosines), spearman(repeated, ratings), spearman(cosines, means)};
}

/// The phrase as composed from the store's vectors. Nothing if it lacks a word, or the composer `covers` only other
/// modifiers.
template <Store S, Composer<typename S::Scalar> C>
std::optional<Vector<typename S::Scalar>> compose_phrase(const Compound& phrase, const S& store, const C& composer) {
    const auto words = look_up(store, {phrase.modifier, phrase.head});
    if (!words.coverage.missing.empty()) return std::nullopt;
    if constexpr (requires { composer.covers(phrase.modifier); }) {
        if (!composer.covers(phrase.modifier)) return std::nullopt;
    }
    using Word = Constituent<typename S::Scalar>;
    return composer.compose(Word{phrase.modifier, view_row(words.vectors, words.rows[0])},
                            Word{phrase.head, view_row(words.vectors, words.rows[1])});
}

template <Store S, Composer<typename S::Scalar> C>
RatingAgreement rating_agreement(const RatedPairs& pairs, const S& store, const C& composer) {
    return rating_agreement(pairs, [&](const Compound& phrase) { return compose_phrase(phrase, store, composer); });
}

}  // namespace nnc
