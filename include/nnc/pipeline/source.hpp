#pragma once

#include <array>
#include <nnc/embed/any_store.hpp>
#include <nnc/embed/lookup.hpp>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace nnc {

/// How a pipeline uses a store.
enum class SourceKind {
    text,        ///< Word vectors, put together by the pipeline's composer.
    image,       ///< The same, after scaling.
    lexicon,     ///< Word vectors that no phrase has, such as WordNet's. They always stand side by side.
    contextual,  ///< A vector for each whole compound.
};

/// In the order of SourceKind.
inline constexpr std::array<std::string_view, 4> source_names{"text", "image", "lexicon", "contextual"};

inline std::string_view name_of(SourceKind kind) { return source_names.at(static_cast<std::size_t>(kind)); }

/// What a store of this kind is asked for.
inline std::vector<std::string> words_sought(const Compounds& compounds, SourceKind kind) {
    if (kind == SourceKind::contextual) return phrases(compounds);
    auto words = constituents(compounds, &Compound::modifier);
    for (const auto& compound : compounds) words.push_back(compound.head);
    return words;
}

/// A store as a pipeline takes it.
template <Real T = float>
struct Source {
    std::string name;  ///< For messages and tables.
    AnyStore<T> store;
    SourceKind kind = SourceKind::text;
    std::optional<AnyStore<T>> observed{};  ///< Whole compounds for a composer to learn from, if not in `store`.
    std::string key_pattern{};              ///< The one that its file was read with, for a model to remember.
};

template <Real T = float>
using Sources = std::vector<Source<T>>;

}  // namespace nnc
