#pragma once

#include <algorithm>
#include <filesystem>
#include <nnc/core/error.hpp>
#include <nnc/core/labels.hpp>
#include <nnc/core/vocabulary.hpp>
#include <nnc/data/dataset.hpp>
#include <nnc/data/relation_names.hpp>
#include <nnc/data/table_reader.hpp>
#include <string>
#include <string_view>
#include <vector>

namespace nnc {

namespace detail {

inline Column modifier_column() { return column("modifier", "mod", "adjective", "adj", "w1", "word1", "n1", "noun1"); }
inline Column head_column() { return column("head", "w2", "word2", "n2", "noun2", "noun"); }
inline Column relation_column() { return column("relation", "label", "gold", "class", "category"); }

/// With no header, a "relation" column that varies far more than a constituent's shows that the order is another.
inline bool columns_look_swapped(const Part& part) {
    const Index relations = std::ssize(distinct(part.labels));
    if (part.size() < 50 || 4 * relations < part.size()) return false;
    Vocabulary modifiers, heads;
    for (const Compound& compound : part.compounds) {
        modifiers.add(compound.modifier);
        heads.add(compound.head);
    }
    return relations > 2 * std::min(modifiers.size(), heads.size());
}

/// Reads files into train, val and test; an empty path leaves its part empty.
inline Dataset read_parts(const std::filesystem::path& train, const std::filesystem::path& val,
                          const std::filesystem::path& test) {
    RelationNames names;
    Labels opening;  // The first label of each file with no header.
    Labels all;
    const auto read = [&](const std::filesystem::path& path) {
        Part part;
        TableReader table(path, {modifier_column(), head_column(), relation_column()});
        while (table.next()) {
            part.compounds.push_back({std::string(table[0]), std::string(table[1])});
            part.labels.push_back(names.add(table[2], table));
        }
        require(!part.empty() || path == val, path.string(), " holds no compounds");
        if (!part.empty() && !table.has_header()) opening.push_back(part.labels.front());
        require(table.has_header() || !columns_look_swapped(part), path.string(),
                ": the third column has too many values to be the relation; start the file with a header that says "
                "which column is the modifier, head and relation");
        all.insert(all.end(), part.labels.begin(), part.labels.end());
        return part;
    };
    Dataset data{.train = read(train)};
    if (!val.empty()) data.val = read(val);
    if (!test.empty()) data.test = read(test);

    // A header in unknown words shows itself as a label that opens files and is used nowhere else.
    for (const Label label : opening) {
        const bool labels_recur = std::ssize(all) >= 20 * names.size();
        if (labels_recur &&
            std::count(all.begin(), all.end(), label) == std::count(opening.begin(), opening.end(), label)) {
            fail(names.first_place(label), ": this looks like a header, since no later row has its label; start the ",
                 "file with the header modifier, head, relation");
        }
    }
    data.relations = names.sorted({&data.train.labels, &data.val.labels, &data.test.labels});
    return data;
}

}  // namespace detail

/// Reads train.tsv, test.tsv and, if it is there, val.tsv. Relations are numbered in sorted order of their names.
inline Dataset read_dataset(const std::filesystem::path& folder) {
    require(std::filesystem::is_directory(folder), folder.string(),
            " is not a folder; one with train.tsv and test.tsv in it is needed");
    const auto val = folder / "val.tsv";
    const bool has_val = std::filesystem::exists(std::filesystem::symlink_status(val));
    return detail::read_parts(folder / "train.tsv", has_val ? val : "", folder / "test.tsv");
}

/// Reads one table of modifier, head and relation, all into the training part.
inline Dataset read_labelled(const std::filesystem::path& file) { return detail::read_parts(file, {}, {}); }

/// Reads a table of modifier and head. A third column of relations is passed over.
inline Compounds read_phrases(const std::filesystem::path& file) {
    TableReader table(file,
                      {detail::modifier_column(), detail::head_column(), {detail::relation_column().names, false}});
    Compounds compounds;
    while (table.next()) compounds.push_back({std::string(table[0]), std::string(table[1])});
    require(!compounds.empty(), file.string(), " holds no phrases");
    return compounds;
}

/// Reads a word from each row, in order and with any repeats. A header calls the column "word".
inline std::vector<std::string> read_words(const std::filesystem::path& file) {
    TableReader table(file, {column("word", "words")});
    std::vector<std::string> words;
    while (table.next()) words.emplace_back(table[0]);
    require(!words.empty(), file.string(), " holds no words");
    return words;
}

}  // namespace nnc
