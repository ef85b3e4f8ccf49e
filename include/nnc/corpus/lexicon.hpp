#pragma once

#include <algorithm>
#include <filesystem>
#include <nnc/core/error.hpp>
#include <nnc/core/unicode.hpp>
#include <nnc/core/vocabulary.hpp>
#include <nnc/corpus/items.hpp>
#include <nnc/data/table_reader.hpp>
#include <string>
#include <string_view>
#include <vector>

namespace nnc {

namespace detail {

/// The class of word that a tag or a class name stands for, in any case: Universal Dependencies, Penn, TreeTagger and
/// BNC tags, or noun, adjective, verb and their initials. Proper nouns are other words.
inline ItemKind word_class(std::string_view tag) {
    const auto begins = [tag](std::string_view start) {
        return tag.size() >= start.size() &&
               std::equal(start.begin(), start.end(), tag.begin(), [](char a, char b) { return a == (b | ' '); });
    };
    const auto is = [&](std::string_view name) { return tag.size() == name.size() && begins(name); };
    if (is("n") || is("noun") || is("nom") || (begins("nn") && !begins("nnp"))) return ItemKind::noun;
    if (is("a") || is("j") || begins("adj") || begins("jj") || begins("aj")) return ItemKind::adjective;
    return begins("v") ? ItemKind::verb : ItemKind::other_word;
}

/// A word as a space spells it: in lower case, with a plain apostrophe, and with hyphens for spaces and underscores,
/// so that an underscore in a key always joins a phrase.
inline std::string normal_spelling(std::string_view word) {
    std::string spelling = lower_case(word);
    std::replace_if(
        spelling.begin(), spelling.end(), [](char c) { return c == '_' || static_cast<unsigned char>(c) <= ' '; }, '-');
    constexpr std::string_view curly = "\xe2\x80\x99";
    for (auto i = spelling.find(curly); i != std::string::npos; i = spelling.find(curly, i)) {
        spelling.replace(i, curly.size(), "'");
    }
    return spelling;
}

}  // namespace detail

/// One reading of a word form.
struct Lemma {
    std::string spelling{};                ///< As a space spells it.
    ItemKind kind = ItemKind::other_word;  ///< Its class.

    /// Compares both members.
    bool operator==(const Lemma&) const = default;
};

/// What stands in for a tagger on plain text: one lemma and class for each word form.
struct Lexicon {
    Vocabulary forms{};           ///< In lower case.
    std::vector<Lemma> lemmas{};  ///< One for each form.
    Index conflicts = 0;          ///< Entries passed over because their form already had another reading.

    /// Gives the form this reading, unless it has one.
    void add(std::string_view form, std::string_view lemma, ItemKind kind) {
        const Index id = forms.add(detail::normal_spelling(form));
        const Lemma reading{detail::normal_spelling(lemma), kind};
        if (id == std::ssize(lemmas)) lemmas.push_back(reading);
        if (at(lemmas, id) != reading) ++conflicts;
    }
};

/// Reads a table of form, lemma and class. Of a form's several readings the first wins.
inline Lexicon read_lexicon(const std::filesystem::path& path, const TableOptions& options = {}) {
    TableReader table(path, {column("form", "word"), column("lemma"), column("class", "pos", "tag", "upos")}, options);
    Lexicon lexicon;
    bool has_noun = false;
    while (table.next()) {
        const ItemKind kind = detail::word_class(detail::keyword(table[2]));  // Dictionaries write "n." and "adj.".
        lexicon.add(table[0], table[1], kind);
        has_noun = has_noun || kind == ItemKind::noun;
    }
    require(has_noun, path.string(), " holds no nouns; its columns must be form, lemma and class, and the classes ",
            "noun, adjective and verb");
    return lexicon;
}

}  // namespace nnc
