#pragma once

#include <nnc/compose/modality.hpp>
#include <nnc/core/progress.hpp>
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

    AnyStore<T> store;
    ScalingModel<T> scaling;

    Index dimension() const { return store.dimension(); }

    std::optional<Vector<T>> find(std::string_view word) const {
        auto vector = store.find(word);
        if (vector) *vector = scaling.transform(*vector);
        return vector;
    }
};

}  // namespace detail

/// A fitted modality without its store: all that is saved of one.
template <Real T = float>
struct Channel {
    StoreRecord record{};
    std::optional<ScalingModel<T>> scaling{};
    FittedComposer<T> composer{};
    Index triples = 0;  ///< How many observed phrases the composer learned from.

    /// The scaling is fitted on the training words, and the composer on the training compounds.
    static Channel fit(const Compounds& training, const Source<T>& source, const detail::ErasedComposer<T>& method,
                       const std::optional<Scaling>& scale = {}, const KeyRules& keys = {},
                       const Progress& progress = {}) {
        auto [record, vectors] = StoreRecord::of(source, training, keys);
        Channel channel{std::move(record)};
        if (scale) channel.scaling = scale->fit(vectors);
        if (source.kind == SourceKind::lexicon || source.kind == SourceKind::contextual) return channel;
        Triples<T> known;
        if (method.learns) {
            known = nnc::triples(training, channel.scaled(source.store),
                                 channel.scaled(source.observed.value_or(source.store)), keys);
            known.require_some(text("for ", source.name, ", the composer").c_str());
        }
        channel.triples = known.size();
        channel.composer = method.fit_with(known, progress);
        return channel;
    }

    /// The store must be the one it was fitted with, which `record.require_same` checks.
    Features<T> features(const Compounds& compounds, const AnyStore<T>& store) const {
        const WordRules rules{record.keys};
        if (record.kind == SourceKind::contextual) return Contextual{scaled(store), rules}.features(compounds);
        // Concat's features stay factored.
        if (composer.template as<Concat>()) return Modality{scaled(store), Concat{}, rules}.features(compounds);
        return Modality{scaled(store), composer, rules}.features(compounds);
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
    AnyStore<T> scaled(const AnyStore<T>& store) const {
        return scaling ? AnyStore<T>(detail::ScaledStore<T>{store, *scaling}) : store;
    }
};

}  // namespace nnc
