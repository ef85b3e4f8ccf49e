#pragma once

#include <nnc/compose/modality.hpp>
#include <nnc/linalg/scaling.hpp>
#include <nnc/pipeline/composers.hpp>
#include <nnc/pipeline/source.hpp>
#include <nnc/pipeline/store_record.hpp>
#include <optional>
#include <string_view>
#include <utility>
#include <variant>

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
    AnyComposer<T> composer{};

    /// The scaling is fitted on the training words, and the composer on the training compounds.
    static Channel fit(const Compounds& training, Source<T> source, const ComposerChoice& choice,
                       const std::optional<Scaling>& scale = {}, const KeyRules& keys = {},
                       const Progress& progress = {}) {
        auto [record, vectors] = StoreRecord::of(source, training, keys);
        Channel channel{std::move(record)};
        if (scale) channel.scaling = scale->fit(vectors);
        if (source.kind == SourceKind::lexicon || source.kind == SourceKind::contextual) return channel;
        source.store = channel.scaled(source.store);
        if (source.observed) source.observed = channel.scaled(*source.observed);
        channel.composer = choice.fit(training, source, keys, progress);
        return channel;
    }

    /// The store must be the one it was fitted with, which `record.require_same` checks.
    Features<T> features(const Compounds& compounds, const AnyStore<T>& store, Missing missing = Missing::zeros) const {
        const WordRules rules{record.keys, missing};
        if (record.kind == SourceKind::contextual) return Contextual{scaled(store), rules}.features(compounds);
        return std::visit([&](const auto& own) { return composed_features(compounds, scaled(store), own, rules); },
                          composer);
    }

    /// How many observed compounds its matrices were fitted on, if it has any.
    std::optional<Index> triples() const {
        if (const auto* map = std::get_if<PairMap<T>>(&composer)) return map->triples;
        if (const auto* maps = std::get_if<ModifierMaps<T>>(&composer)) return maps->triples;
        return std::nullopt;
    }

    /// The phrases that get the composer's fallback, since their modifier has no matrix.
    std::vector<std::string> without_matrix(const Compounds& compounds) const {
        std::vector<std::string> lacking;
        const auto* maps = std::get_if<ModifierMaps<T>>(&composer);
        if (maps == nullptr || !maps->shared.empty()) return lacking;
        for (const auto& compound : compounds) {
            if (maps->find(compound.modifier) == nullptr) lacking.push_back(compound.phrase());
        }
        return lacking;
    }

private:
    AnyStore<T> scaled(const AnyStore<T>& store) const {
        return scaling ? AnyStore<T>(detail::ScaledStore<T>{store, *scaling}) : store;
    }
};

}  // namespace nnc
