#pragma once

#include <nnc/compose/composer.hpp>
#include <nnc/data/compound.hpp>
#include <nnc/data/rated_pairs.hpp>
#include <nnc/embed/lookup.hpp>
#include <nnc/embed/neighbours.hpp>
#include <nnc/eval/clustered.hpp>
#include <nnc/stats/correlation.hpp>
#include <nnc/stats/sample.hpp>
#include <optional>

namespace nnc {

/// Spearman's rho between cosines and ratings. It is NaN if fewer than 3 pairs are covered. As in ClusteredTest, each p
/// takes pairs with a shared modifier or head as dependent, and so the ratings of one pair too.
struct RatingAgreement {
    Index pairs = 0;      ///< All that were rated.
    Index covered = 0;    ///< The pairs for which both phrases have a vector.
    Correlation each{};   ///< With every person's rating, as Mitchell and Lapata report it.
    Correlation means{};  ///< With each pair's mean rating.
};

namespace detail {

/// Rows of a pair of phrases, their cosine and a rating.
struct RatedCosines {
    Compounds firsts{}, seconds{};
    Sample cosines{}, ratings{};

    void add(const RatedPair& pair, double cosine, double rating) {
        firsts.push_back(pair.first);
        seconds.push_back(pair.second);
        cosines.push_back(cosine);
        ratings.push_back(rating);
    }
};

}  // namespace detail

/// `vector_of(compound)` gives an optional Vector.
template <class VectorOf>
RatingAgreement rating_agreement(const RatedPairs& pairs, const VectorOf& vector_of) {
    detail::RatedCosines each, means;
    for (const RatedPair& pair : pairs) {
        const auto first = vector_of(pair.first), second = vector_of(pair.second);
        if (!first || !second) continue;
        using View = VectorView<typename decltype(first)::value_type::Scalar>;
        const double similarity = cosine(View(first->data(), first->size()), View(second->data(), second->size()));
        means.add(pair, similarity, mean(pair.ratings));
        for (const double rating : pair.ratings) each.add(pair, similarity, rating);
    }
    const Index covered = std::ssize(means.cosines);
    if (covered < 3) return {std::ssize(pairs), covered};
    const auto rho = [](const auto& rows) {
        return detail::clustered_spearman(detail::WordClusters(rows.firsts, rows.seconds), rows.cosines, rows.ratings);
    };
    return {std::ssize(pairs), covered, rho(each), rho(means)};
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
