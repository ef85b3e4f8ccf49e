#pragma once

#include <nnc/compose/modality.hpp>
#include <nnc/compose/observed_phrases.hpp>
#include <nnc/core/progress.hpp>
#include <nnc/eval/learnable.hpp>
#include <nnc/linalg/scaling.hpp>
#include <nnc/pipeline/built_ins.hpp>
#include <nnc/pipeline/source.hpp>
#include <nnc/pipeline/store_record.hpp>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace nnc {

namespace detail {

/// A store's vectors, scaled as they are found.
template <Real T>
struct ScaledStore {
    using Scalar = T;

    const AnyStore<T>& store;
    const std::optional<ScalingModel<T>>& scaling;
    bool skips_zeros;

    Index dimension() const { return store.dimension(); }
    bool knows(std::string_view word) const { return store.knows(word); }

    std::optional<Vector<T>> find(std::string_view word) const {
        auto vector = store.find(word);
        if (!vector || !scaling || vector->size() != dimension() || (skips_zeros && vector->isZero(0))) return vector;
        *vector = (*vector - scaling->centre).cwiseProduct(scaling->factor);
        const double length = scaling->unit ? precise_length(VectorView<T>(vector->data(), vector->size())) : 0;
        if (length > 0) *vector /= static_cast<T>(length);
        return vector;
    }
};

/// The phrases that a composer may learn from, none of them held out. Unless the source lists them, they are the
/// training compounds and then the store's own phrases.
template <Real T>
Compounds learning_phrases(const Source<T>& source, const Compounds& training, const Compounds& held_out) {
    constexpr Index most_others = 100'000;  // GoogleNews has two million.
    const PhraseSet excluded(held_out), listed(training);
    Compounds phrases = source.phrases.value_or(training), others;
    if (const Vocabulary* keys = source.observed.value_or(source.store).keys();
        keys && !source.phrases && source.other_phrases) {
        others = joined_phrases(*keys, [&](std::string_view word) { return source.store.find(word).has_value(); });
    }
    std::erase_if(others, [&](const Compound& phrase) { return listed.contains(phrase); });
    if (std::ssize(others) > most_others) {
        others = take(others, std::span<const Index>(Random(0).permutation(std::ssize(others))).first(most_others));
    }
    phrases.insert(phrases.end(), others.begin(), others.end());
    std::erase_if(phrases, [&](const Compound& phrase) { return excluded.contains(phrase); });
    return phrases;
}

template <Real T>
Triples<T> without(const Triples<T>& triples, const Compounds& phrases) {
    const PhraseSet held_out(phrases);
    std::vector<Index> kept;
    for (Index i = 0; i < triples.size(); ++i) {
        if (!held_out.contains(at(triples.pairs.compounds, i))) kept.push_back(i);
    }
    return triples.take(kept);
}

}  // namespace detail

/// A fitted modality without its store: all that is saved of one.
template <Real T = float>
struct Channel {
    StoreRecord record{};
    std::optional<ScalingModel<T>> scaling{};
    FittedComposer<T> composer{};
    PhraseSet learned{};        ///< The observed phrases that the composer learned from.
    bool unit_phrases = false;  ///< Whether composed vectors are scaled to length 1.

    /// A channel that concatenates, with its scaling fitted on the training words.
    static Channel of(const Source<T>& source, const Compounds& training, const Scaling& scale, const KeyRules& keys) {
        auto [record, vectors] = StoreRecord::of(source, training, keys);
        Channel channel{std::move(record)};
        if (scale.to != Scaling::none) channel.scaling = scale.fit(vectors);
        return channel;
    }

    /// Those of the phrases that have all three vectors, scaled.
    Triples<T> triples(const Source<T>& source, const Compounds& phrases) const {
        const AnyStore<T>& wholes = source.observed ? *source.observed : source.store;
        // Phrases from another space can share no scaling with the words but that to length 1.
        std::optional<ScalingModel<T>> own = scaling;
        if (own && wholes.dimension() != source.store.dimension()) {
            own = {Vector<T>::Zero(wholes.dimension()), Vector<T>::Ones(wholes.dimension()), scaling->unit};
        }
        return nnc::triples(record.spelled(phrases, source.store), scaled(source.store),
                            detail::ScaledStore<T>{wholes, own, true}, record.keys);
    }

    /// Fits the composer. Triples too few for it are TooLittleData.
    void learn(const detail::ErasedComposer<T>& method, const Triples<T>& known, const Progress& progress) {
        if (method.learns) detail::require_learnable(method, known, "the composer for " + record.name);
        composer = method.fit_with(known, progress);
        learned = PhraseSet(known.pairs.compounds);
    }

    /// Calls visit(rows, channel) for the compounds that the composer learned from, in five turns, each with a channel
    /// that was fitted on the same triples less those rows.
    template <class Visit>
    void in_turns(const detail::ErasedComposer<T>& method, const Triples<T>& known, const Compounds& compounds,
                  const Progress& progress, const Visit& visit) const {
        const std::vector<Index> seen = learned.positions_in(compounds);
        if (seen.empty()) return;
        for (const auto& fold :
             seen.size() > 1 ? phrase_folds(take(compounds, seen), 5) : std::vector{PhraseFold{{0}}}) {
            const std::vector<Index> rows = take(seen, fold.held_out);
            const auto fitted = method.fit_with(detail::without(known, take(compounds, rows)), progress);
            visit(rows, Channel{record, scaling, fitted, {}, unit_phrases});
        }
    }

    /// The store must be the one it was fitted with, which `record.require_same` checks.
    Features<T> features(const Compounds& asked, const AnyStore<T>& given) const {
        const AnyStore<T> store = given.for_model_version(record.version);
        const Compounds compounds = record.spelled(asked, store);
        const WordRules rules{record.keys};
        if (record.kind == SourceKind::contextual) return Contextual{scaled(store), rules}.features(compounds);
        // Concat's features stay factored.
        if (composer.template as<Concat>()) return Modality{scaled(store), Concat{}, rules}.features(compounds);
        Features<T> composed = Modality{scaled(store), composer, rules}.features(compounds);
        return unit_phrases ? Features<T>(unit_rows(composed.dense()), composed.coverage()) : composed;
    }

    /// The phrases that get the composer's fallback, since their modifier has no matrix.
    std::vector<std::string> without_matrix(const Compounds& compounds) const {
        std::vector<std::string> lacking;
        for (const auto& compound : compounds) {
            if (composer.falls_back(compound.modifier)) lacking.push_back(compound.phrase());
        }
        return lacking;
    }

private:
    detail::ScaledStore<T> scaled(const AnyStore<T>& store) const { return {store, scaling, record.keys.skip_zeros}; }
};

}  // namespace nnc
