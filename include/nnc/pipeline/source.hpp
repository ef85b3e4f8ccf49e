#pragma once

#include <array>
#include <filesystem>
#include <nnc/embed/any_store.hpp>
#include <nnc/embed/lookup.hpp>
#include <nnc/embed/table_builder.hpp>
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

/// As messages call it.
inline std::string_view name_of(SourceKind kind) { return source_names.at(static_cast<std::size_t>(kind)); }

/// What a store of this kind is asked for.
inline std::vector<std::string> words_sought(const Compounds& compounds, SourceKind kind) {
    if (kind == SourceKind::contextual) return phrases(compounds);
    auto words = constituents(compounds, &Compound::modifier);
    for (const auto& compound : compounds) words.push_back(compound.head);
    return words;
}

/// Where a store is, and how it is read.
struct StoreFile {
    std::string path{};  ///< Empty if it is not in a file that stays.
    SourceKind kind = SourceKind::text;
    VectorFormat format = VectorFormat::automatic;
    std::string words{};        ///< The word list of a .npy file, if it is not the one beside it.
    std::string key_pattern{};  ///< See ReadOptions.
    std::string base_forms{};   ///< The WordNet folder or the lexicon that the key rules used.

    /// Replaces each path that is there by `moved(path)`.
    void move_paths(const auto& moved) {
        for (std::string* one : {&path, &words, &base_forms}) {
            if (!one->empty()) *one = moved(std::filesystem::path(*one)).generic_string();
        }
    }

    void serialize(auto& archive) {
        archive(path, kind, format, words, key_pattern, base_forms);
        archive.check(format <= VectorFormat::json, "stores");
    }
};

/// A store as a pipeline takes it.
template <Real T = float>
struct Source {
    std::string name;  ///< For messages and tables.
    AnyStore<T> store;
    SourceKind kind = SourceKind::text;
    std::optional<AnyStore<T>> observed{};  ///< Whole compounds for a composer to learn from, if not in `store`.
    /// What a composer learns from. By default, the training compounds and every key such as red_car.
    std::optional<Compounds> phrases{};
    bool other_phrases = true;  ///< If not, that default is the training compounds alone, as in Lang et al.
    StoreFile file{};           ///< For a model to remember; SourceReader sets it.
};

/// The stores of a pipeline, in order.
template <Real T = float>
using Sources = std::vector<Source<T>>;

}  // namespace nnc
