#pragma once

#include <array>
#include <nnc/core/matrix.hpp>
#include <nnc/data/compound.hpp>
#include <string>
#include <string_view>
#include <vector>

namespace nnc {

/// What a row of a space stands for. Verbs, other words and other phrases are rows only when the caller lists them.
enum class ItemKind {
    noun,            ///< A common noun.
    adjective,       ///< A target, or any other.
    verb,            ///< With the auxiliaries, unless the tags set them apart.
    other_word,      ///< Such as a proper noun or a function word.
    adjective_noun,  ///< As red_car is.
    noun_noun,       ///< As olive_oil is.
    other_phrase,    ///< Any other two words.
};

namespace detail {

inline constexpr std::array<std::string_view, 7> item_kind_names{
    "noun", "adjective", "verb", "other-word", "adjective-noun", "noun-noun", "other-phrase"};

constexpr std::string_view name_of(ItemKind kind) { return item_kind_names[static_cast<std::size_t>(kind)]; }

}  // namespace detail

/// A word or a phrase of a space.
struct SpaceItem {
    ItemKind kind = ItemKind::noun;  ///< A word's class, or the classes of a phrase's words.
    Index frequency = 0;             ///< Occurrences in the corpus.
    Compound parts{};  ///< Of a phrase, its constituents as keys. Only counts made elsewhere may lack their rows.

    /// Phrases are outside the core.
    bool is_phrase() const { return kind >= ItemKind::adjective_noun; }
    /// Compares every member.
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
