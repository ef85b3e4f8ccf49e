#pragma once

#include <algorithm>
#include <filesystem>
#include <nnc/core/error.hpp>
#include <nnc/core/labels.hpp>
#include <nnc/core/vocabulary.hpp>
#include <nnc/data/columns.hpp>
#include <nnc/data/dataset.hpp>
#include <nnc/data/part_files.hpp>
#include <nnc/data/relation_names.hpp>
#include <nnc/data/table_reader.hpp>
#include <string>
#include <utility>
#include <vector>

namespace nnc {

namespace detail {

inline bool is_conll(const std::filesystem::path& path) {
    return lower_case(unpacked_name(path).extension().string()) == ".conll";
}

/// The CoNLL files of Fares et al. (2018): a compound is a sentence of two tokens, each with the relation.
inline Part read_token_pairs(const std::filesystem::path& path, TableOptions options, RelationNames& names) {
    if (options.columns.empty()) options.columns = "word=2,relation=8";
    options.header = options.header.value_or(false);
    TableReader table(path, {column("word", "form"), relation_column()}, options);
    Part part;
    for (Index last_line = -1; table.next(); last_line = table.line()) {
        const Index line = table.line();
        const std::string modifier = table.word(0);
        const Label label = names.add(table.word(1), table);
        require(line > last_line + 1 && table.next() && table.line() == line + 1, table.name(), ", line ", line,
                ": a compound must be two tokens, with a blank line after them");
        if (names.add(table.word(1), table) != label)
            table.fail("the two tokens of a compound differ in their relation");
        part.compounds.push_back({modifier, table.word(0)});
        part.labels.push_back(label);
    }
    return part;
}

/// Whether a constituent's column has under half as many values as the relations', as the true relations would.
inline bool columns_look_swapped(const Part& part) {
    const Index relations = std::ssize(distinct(part.labels));
    for (const Side side : {&Compound::modifier, &Compound::head}) {
        Vocabulary words;
        for (Index i = 0; i < part.size() && 2 * words.size() < relations; ++i) words.add(at(part.compounds, i).*side);
        if (words.size() > 1 && relations > 2 * words.size()) return true;
    }
    return false;
}

/// A header in unknown words shows itself as a first label that no other compound has, where other labels recur.
inline bool starts_like_header(const Dataset& data) {
    Labels others;
    for (const Part* part : data.parts()) {
        for (Index i = 0; i < part->size(); ++i) {
            if (at(part->compounds, i) == data.train.compounds[0]) continue;
            if (others.emplace_back(at(part->labels, i)) == data.train.labels[0]) return false;
        }
    }
    return distinct(others).size() < others.size();
}

inline Dataset read_parts(const PartFiles& files, const TableOptions& options) {
    const Columns columns{modifier_column(), head_column(), relation_column()};
    const std::string advice = columns_advice(columns, options.prefix);
    RelationNames names;
    std::string doubtful_row;  // The first of the training part, if nothing says whether it is a header.
    const auto read = [&](const std::filesystem::path& path) {
        if (path.empty()) return Part{};
        if (is_conll(path)) {
            return read_token_pairs(path, options, names);
        }
        Part part;
        TableReader table(path, columns, options);
        std::string first;
        while (table.next()) {
            if (part.empty()) first = text(path.string(), ", line ", table.line(), ": ", table.shown());
            part.compounds.push_back(table.compound());
            part.labels.push_back(names.add(table.word(2), table));
        }
        if (path == files.train && !table.has_header() && !options.header) doubtful_row = first;
        require(!table.in_default_order() || !columns_look_swapped(part), first,
                " starts a table whose last column has too many values to be the relation; ", advice);
        return part;
    };
    Dataset data{.train = read(files.train), .val = read(files.val), .test = read(files.test)};
    require(!data.train.empty(), files.train.string(), " holds no compounds");
    require(!data.test.empty() || files.test.empty(), files.test.string(), " holds no compounds");
    require(doubtful_row.empty() || options.relations.contains(names.name(data.train.labels[0])) ||
                !starts_like_header(data),
            doubtful_row, " looks like a header, since no other row has its label; give ", options.prefix, "header or ",
            options.prefix, "no-header, or ", advice);
    data.relations = names.sorted({&data.train.labels, &data.val.labels, &data.test.labels});
    return data;
}

}  // namespace detail

/// Reads a data set that is already split: train.tsv, test.tsv and val.tsv, or the others that `part_files` finds. Only
/// the training part must be there. Relations are numbered in sorted order of their names.
inline Dataset read_dataset(const std::filesystem::path& folder, const TableOptions& options = {}) {
    require(is_split(folder), folder.string(), " is not a folder; one with train.tsv and test.tsv in it is needed");
    const PartFiles files = part_files(folder);
    require(!files.train.empty(), folder.string(),
            " holds no train.tsv or the like; for files such as NAME_train.tsv, ", "give ", (folder / "NAME").string());
    return detail::read_parts(files, options);
}

/// Reads one table of modifier, head and relation, all into the training part.
inline Dataset read_labelled(const std::filesystem::path& file, const TableOptions& options = {}) {
    require(!file.empty(), "cannot read a file with an empty name");
    return detail::read_parts({.train = file}, options);
}

/// Reads a table of modifier and head. A third column, of relations or keys, is passed over.
inline Compounds read_phrases(const std::filesystem::path& file, const TableOptions& options = {}) {
    if (detail::is_conll(file)) return read_labelled(file, options).train.compounds;
    Compounds compounds;
    for (TableReader table(file, detail::phrase_columns(), options); table.next();)
        compounds.push_back(table.compound());
    require(!compounds.empty(), file.string(), " holds no phrases");
    return compounds;
}

/// Reads a word from each row, in order and with any repeats. A header calls the column "word".
inline std::vector<std::string> read_words(const std::filesystem::path& file, const TableOptions& options = {}) {
    std::vector<std::string> words;
    for (TableReader table(file, {column("word", "words")}, options); table.next();) words.push_back(table.word(0));
    require(!words.empty(), file.string(), " holds no words");
    return words;
}

}  // namespace nnc
