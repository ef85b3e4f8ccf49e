#pragma once

#include <nnc/compose/composer.hpp>
#include <nnc/core/labels.hpp>
#include <nnc/data/compound.hpp>
#include <nnc/data/rated_pairs.hpp>
#include <nnc/embed/lookup.hpp>
#include <nnc/embed/neighbours.hpp>
#include <nnc/eval/clustered.hpp>
#include <nnc/stats/correlation.hpp>
#include <nnc/stats/sample.hpp>
#include <optional>
#include <vector>

namespace nnc {

/// Spearman's rho between cosines and ratings. It is NaN if fewer than 3 pairs are covered. As in ClusteredTest, each p
/// takes pairs with a shared modifier or head as dependent, and so the ratings of one pair too.
struct RatingAgreement {
    Index pairs = 0;      ///< All that were rated.
    Index covered = 0;    ///< The pairs for which both phrases have a vector.
    Correlation each{};   ///< With every person's rating, as Mitchell and Lapata report it.
    Correlation means{};  ///< With each pair's mean rating.
};

/// `vector_of(compound)` gives an optional Vector.
template <class VectorOf>
RatingAgreement rating_agreement(const RatedPairs& pairs, const VectorOf& vector_of) {
    Compounds firsts, seconds;
    Sample cosines, means, ratings;
    std::vector<Index> pair_of_rating;
    for (const RatedPair& pair : pairs) {
        const auto first = vector_of(pair.first), second = vector_of(pair.second);
        if (!first || !second) continue;
        using View = VectorView<typename decltype(first)::value_type::Scalar>;
        ratings.insert(ratings.end(), pair.ratings.begin(), pair.ratings.end());
        pair_of_rating.resize(ratings.size(), std::ssize(cosines));
        firsts.push_back(pair.first);
        seconds.push_back(pair.second);
        cosines.push_back(cosine(View(first->data(), first->size()), View(second->data(), second->size())));
        means.push_back(mean(pair.ratings));
    }
    if (cosines.size() < 3) return {std::ssize(pairs), std::ssize(cosines)};
    const detail::WordClusters of_ratings(take(firsts, pair_of_rating), take(seconds, pair_of_rating));
    return {std::ssize(pairs), std::ssize(cosines),
            detail::clustered_spearman(of_ratings, take(cosines, pair_of_rating), ratings),
            detail::clustered_spearman(detail::WordClusters(firsts, seconds), cosines, means)};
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

/// The agreement of phrases as the composer makes them from the store's vectors.
template <Store S, Composer<typename S::Scalar> C>
RatingAgreement rating_agreement(const RatedPairs& pairs, const S& store, const C& composer) {
    return rating_agreement(pairs, [&](const Compound& phrase) { return compose_phrase(phrase, store, composer); });
}

}  // namespace nnc
