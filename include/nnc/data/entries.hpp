#pragma once

#include <array>
#include <filesystem>
#include <nnc/core/error.hpp>
#include <nnc/core/vocabulary.hpp>
#include <nnc/data/columns.hpp>
#include <nnc/data/read.hpp>
#include <string>
#include <string_view>
#include <vector>

namespace nnc {

/// What `read_entries` takes from a table of compounds.
enum class EntryKind {
    constituents,  ///< Each modifier and head.
    compounds,     ///< Each compound, as one phrase.
    both,          ///< A compound's modifier, its head, and then its phrase.
};

/// The names of the kinds, in their order.
inline constexpr std::array<std::string_view, 3> entry_kind_names{"constituents", "compounds", "both"};

namespace detail {

/// A word list has a column named word, or else has no tab and a line that is a single word. A list of
/// nothing but phrases is a table of compounds.
inline bool is_word_list(const std::filesystem::path& file, const TableOptions& options) {
    if (is_conll(file)) return false;
    if (!options.columns.empty()) return lower_case(options.columns).starts_with("word=");
    if (!options.header && TableReader(file, {column("word", "words")}, options).has_header()) return true;
    const std::string separators = options.separator ? std::string{*options.separator} : "\t,;";
    const auto in = open_text(file);
    LineReader lines(*in, file.string());
    bool single = false;
    while (const auto line = lines.next()) {
        const std::string_view entry = bare_cell(*line);
        if (entry.empty() || (lines.number() == 1 && mentions(entry, modifier_column().joined))) continue;
        single = single || (!has_joint(entry) && entry.find_first_of(separators) == std::string_view::npos);
        if (entry.find('\t') != std::string_view::npos) return false;
    }
    return single;
}

}  // namespace detail

/// What needs a vector, each once and in order: the entries of word lists, and from tables of compounds their
/// constituents, their phrases or both.
inline Vocabulary read_entries(const std::vector<std::filesystem::path>& files, EntryKind kind = EntryKind::both,
                               const TableOptions& options = {}) {
    Vocabulary entries;
    for (const auto& file : files) {
        if (detail::is_word_list(file, options)) {
            for (const std::string& word : read_words(file, options)) entries.add(word);
            continue;
        }
        for (const Compound& compound : read_phrases(file, options)) {
            if (kind != EntryKind::compounds) {
                entries.add(compound.modifier);
                entries.add(compound.head);
            }
            if (kind != EntryKind::constituents) entries.add(compound.phrase());
        }
    }
    return entries;
}

}  // namespace nnc
