#pragma once

#include <array>
#include <nnc/core/matrix.hpp>
#include <nnc/data/compound.hpp>
#include <string>
#include <string_view>
#include <vector>

namespace nnc {

/// What a row of a space stands for. Verbs, other words and other phrases are rows only when the caller lists them.
enum class ItemKind { noun, adjective, verb, other_word, adjective_noun, noun_noun, other_phrase };

namespace detail {

inline constexpr std::array<std::string_view, 7> item_kind_names{
    "noun", "adjective", "verb", "other-word", "adjective-noun", "noun-noun", "other-phrase"};

constexpr std::string_view name_of(ItemKind kind) { return item_kind_names[static_cast<std::size_t>(kind)]; }

}  // namespace detail

/// A word or a phrase of a space.
struct SpaceItem {
    ItemKind kind = ItemKind::noun;
    Index frequency = 0;  ///< Occurrences in the corpus.
    Compound parts{};     ///< Of a phrase, its constituents as keys. Only counts made elsewhere may lack their rows.

    bool is_phrase() const { return kind >= ItemKind::adjective_noun; }
    bool operator==(const SpaceItem&) const = default;
};

/// The 36 adjectives of Baroni and Zamparelli (2010).
inline std::vector<std::string> paper_adjectives() {
    return {"big",      "great",    "huge",      "large",      "major",       "small", "little", "american",
            "european", "national", "mental",    "historical", "electronic",  "white", "black",  "red",
            "green",    "nice",     "excellent", "important",  "appropriate", "old",   "recent", "new",
            "young",    "current",  "necessary", "possible",   "difficult",   "easy",  "good",   "bad",
            "special",  "general",  "different", "common"};
}

}  // namespace nnc
