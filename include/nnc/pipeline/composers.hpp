#pragma once

#include <array>
#include <nnc/compose/adjective_matrix.hpp>
#include <nnc/compose/concat.hpp>
#include <nnc/compose/full_add.hpp>
#include <nnc/compose/learned_mixture.hpp>
#include <nnc/compose/mixture.hpp>
#include <nnc/compose/shrunk_matrices.hpp>
#include <nnc/pipeline/source.hpp>
#include <string_view>
#include <variant>

namespace nnc {

enum class ComposerKind {
    concat,
    fulladd,     ///< By ridge.
    fulladd_ls,  ///< By least squares, as in Lang et al.
    slm,         ///< Guevara's single linear map, by PLS.
    alm,         ///< A matrix for each modifier, by PLS.
    alm_ridge,
    shrunk,
    add,
    weighted_add,
    mult,
    dilation,
    head,
    modifier,
};

/// In the order of ComposerKind.
inline constexpr std::array<std::string_view, 13> composer_names{
    "concat", "fulladd",      "fulladd-ls", "slm",      "alm",  "alm-ridge", "shrunk",
    "add",    "weighted-add", "mult",       "dilation", "head", "modifier"};

/// In the order of Fallback.
inline constexpr std::array<std::string_view, 4> fallback_names{"error", "zeros", "head", "add"};

/// Any of the library's composers, fitted if it learns.
template <Real T>
using AnyComposer = std::variant<Concat, Mixture, PairMap<T>, ModifierMaps<T>>;

/// A composer chosen at run time.
struct ComposerChoice {
    ComposerKind kind = ComposerKind::concat;
    Fallback fallback = Fallback::add;  ///< For a modifier that alm has no matrix for.

    /// One that learns does so from the compounds that have an observed vector.
    template <Real T>
    AnyComposer<T> fit(const Compounds& compounds, const Source<T>& source, const KeyRules& keys,
                       const Progress& progress = {}) const {
        const auto learn = [&](const auto& method) -> AnyComposer<T> {
            const auto known = triples(compounds, source.store, source.observed.value_or(source.store), keys);
            known.require_some(
                text("for ", source.name, ", the composer ", composer_names.at(static_cast<std::size_t>(kind)))
                    .c_str());
            return method.fit(known);
        };
        switch (kind) {
            case ComposerKind::concat:
                break;
            case ComposerKind::fulladd:
                return learn(FullAdd<Ridge>{});
            case ComposerKind::fulladd_ls:
                return learn(FullAdd<LeastSquares>{});
            case ComposerKind::slm:
                return learn(FullAdd<Pls>{});
            case ComposerKind::alm:
                return learn(AdjectiveMatrix<Pls>{{}, fallback, 1, progress});
            case ComposerKind::alm_ridge:
                return learn(AdjectiveMatrix<Ridge>{{.intercept = true}, fallback, 1, progress});
            case ComposerKind::shrunk:
                return learn(ShrunkMatrices{.progress = progress});
            case ComposerKind::add:
                return additive;
            case ComposerKind::weighted_add:
                return learn(WeightedAdditive{});
            case ComposerKind::mult:
                return multiplicative;
            case ComposerKind::dilation:
                return learn(Dilation{});
            case ComposerKind::head:
                return head_only;
            case ComposerKind::modifier:
                return modifier_only;
        }
        return Concat{};
    }
};

}  // namespace nnc
