#pragma once

#include <nnc/core/vocabulary.hpp>
#include <optional>
#include <string>
#include <utility>
#include <vector>

namespace nnc {

/// What a user can say about a table that does not explain itself. Every reader of tables takes it.
///
///     read_labelled("types.txt", {.columns = "compound=1,relation=2"});
///     read_labelled("daten.csv", {.columns = "modifier=Erstglied,head=Zweitglied,relation=Klasse"});
struct TableOptions {
    /// Each role with its column, as a name in the header or a position from 1. A role that is left out is found by its
    /// usual names. A rating may be a range such as 2-5, which gives the mean of those columns.
    std::string columns{};
    /// The character between cells, where a space stands for any run of spaces and tabs. By default it is found among
    /// tab, semicolon, comma and space.
    std::optional<char> separator{};
    /// Whether the table has a header. By default it has one if a row names the columns.
    std::optional<bool> header{};
    /// What messages put before the names of these three options.
    std::string prefix = "--";
    /// Relations that are known from elsewhere, as from a model. A first row with one of them is no header.
    Vocabulary relations{};
};

/// A column that a TableReader is to find.
struct Column {
    std::vector<std::string> names{};  ///< What a header may call it, in lower case and in order of preference.
    bool required = true;              ///< If not, the column may be absent and its cells empty.
    /// The names of one column that may hold both this word and the next column's, as "olive oil" or "olive_oil".
    std::vector<std::string> joined{};
    bool averaged = false;  ///< Whether it may be a range of columns, of which `number` gives the mean.
};

/// The columns of a table, in their order when it has no header.
using Columns = std::vector<Column>;

/// A column that every row must fill, under any of these names.
template <class... Names>
Column column(const Names&... names) {
    return {{std::string(names)...}, true};
}

/// A column that may be absent, or have empty cells.
template <class... Names>
Column optional_column(const Names&... names) {
    return {{std::string(names)...}, false};
}

namespace detail {

inline Column modifier_column() {
    Column modifier = column("modifier", "mod", "adjective", "adj", "w1", "word1", "n1", "noun1");
    modifier.joined = {"compound", "phrase"};
    return modifier;
}

inline Column head_column() { return column("head", "w2", "word2", "n2", "noun2", "noun"); }
inline Column relation_column() { return column("relation", "label", "gold", "class", "category"); }

/// A list of phrases may be labelled, or give each phrase's key. That column is passed over.
inline Columns phrase_columns() { return {modifier_column(), head_column(), {relation_column().names, false}}; }

}  // namespace detail
}  // namespace nnc
