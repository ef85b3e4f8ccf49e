#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <filesystem>
#include <nnc/core/error.hpp>
#include <nnc/core/numbers.hpp>
#include <nnc/core/progress.hpp>
#include <nnc/core/unicode.hpp>
#include <nnc/core/vocabulary.hpp>
#include <nnc/corpus/cooccurrences.hpp>
#include <nnc/corpus/corpus.hpp>
#include <nnc/corpus/items.hpp>
#include <nnc/corpus/plain_text.hpp>
#include <nnc/detail/lines.hpp>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace nnc {

/// Whether the name is that of a DISSECT count file: NAME.sm or NAME.sm.gz.
inline bool is_count_file(const std::filesystem::path& path) {
    const std::string name = lower_case(path.filename().string());
    return name.ends_with(".sm") || name.ends_with(".sm.gz");
}

namespace detail {

/// Counts by the names in the files. Repeated cells add up.
class CountFiles {
public:
    using Cells = std::vector<std::pair<std::uint32_t, double>>;

    Vocabulary rows, columns;
    std::vector<Cells> cells;

    template <class = void>
    void read(const std::filesystem::path& path, const Opener& open) {
        const auto only_rows = read_list(path, ".rows", rows, open);
        const auto only_columns = read_list(path, ".cols", columns, open);
        const auto in = open(path);
        LineReader lines(*in, path.string());
        while (auto line = lines.next()) {
            line = trimmed(*line);
            const auto row = take_field(*line), column = take_field(*line), number = take_field(*line);
            if (row.empty()) continue;
            const auto count = parse_number(number);
            if (!count || *count < 0 || !line->empty()) {
                lines.fail("expected a row, a column and a count that is not negative");
            }
            if ((only_rows && !only_rows->contains(row)) || (only_columns && !only_columns->contains(column))) continue;
            const Index i = add(rows, row, lines);
            cells.resize(as_size(rows.size()));
            Cells& own = at(cells, i);
            // Merging before each growth keeps memory to the distinct cells, however many shards repeat them.
            if (own.size() == own.capacity() && own.size() >= 1024) own.reserve(2 * merge(own).size());
            if (*count > 0) own.emplace_back(add(columns, column, lines), *count);
        }
        cells.resize(as_size(rows.size()));
    }

    template <class = void>
    static Cells& merge(Cells& own) {
        if (!std::is_sorted(own.begin(), own.end())) std::sort(own.begin(), own.end());
        std::size_t kept = 0;
        for (const auto& cell : own) {
            if (kept > 0 && own[kept - 1].first == cell.first) {
                own[kept - 1].second += cell.second;
            } else {
                own[kept++] = cell;
            }
        }
        own.resize(kept);
        return own;
    }

private:
    static Index add(Vocabulary& names, std::string_view name, const LineReader& lines) {
        const Index known = names.size(), id = names.add(name);
        if (id == known && !decode_utf8(name)) lines.fail(not_utf8);
        return id;
    }

    /// The names in the list beside the count file, if there is one. They join `all` in its order.
    static std::optional<Vocabulary> read_list(std::filesystem::path path, const char* extension, Vocabulary& all,
                                               const Opener& open) {
        if (lower_case(path.extension().string()) == ".gz") path.replace_extension();
        if (!std::filesystem::exists(path.replace_extension(extension))) return std::nullopt;
        const auto in = open(path);
        LineReader lines(*in, path.string());
        Vocabulary names;
        while (auto line = lines.next()) {
            line = trimmed(*line);
            if (const auto name = take_field(*line); !name.empty()) names.add(all[add(all, name, lines)]);
        }
        return names;
    }
};

/// The class that a name's ending gives, as in car-n, red-j and drive-v.
inline std::optional<ItemKind> marked_class(std::string_view name) {
    if (name.size() < 3 || name[name.size() - 2] != '-') return std::nullopt;
    if (std::string_view("njavr").find(name.back()) == std::string_view::npos) return std::nullopt;
    return word_class(name.substr(name.size() - 1));
}

/// The rows of a phrase's two words, or nothing if the name is a word's.
inline std::optional<std::pair<Index, Index>> phrase_parts(std::string_view name, const Vocabulary& rows) {
    const std::size_t joint = name.find('_');
    if (joint == std::string_view::npos || joint != name.rfind('_')) return std::nullopt;
    const std::string_view first = name.substr(0, joint), second = name.substr(joint + 1);
    const auto modifier = rows.find(first), head = rows.find(second);
    if (modifier && head) return std::pair(*modifier, *head);
    require(!marked_class(first) || !marked_class(second), "the phrase ", in_quotes(name), " has no row for its word ",
            in_quotes(modifier ? second : first), "; give the words' count file too");
    return std::nullopt;
}

}  // namespace detail

/// Reads DISSECT's sparse counts: lines of row, column and count, limited to the names in NAME.rows and NAME.cols if
/// those lie beside NAME.sm. The files add up. A row is a word (car-n, red-j, drive-v) or joins two other rows with an
/// underscore. A word with no class is a noun unless it is a target. An item's frequency is the sum of its row.
template <class = void>
Cooccurrences read_counts(const std::vector<std::filesystem::path>& files,
                          const std::vector<std::string>& targets = paper_adjectives(), const Opener& open = open_plain,
                          const Progress& progress = {}) {
    using namespace detail;
    CountFiles read;
    for (Index f = 0; f < std::ssize(files); ++f) {
        progress("reading the counts", static_cast<double>(f) / static_cast<double>(files.size()));
        read.read(at(files, f), open);
    }
    const auto frequency = [&](Index row) {
        double sum = 0;
        for (const auto& cell : at(read.cells, row)) sum += cell.second;
        return static_cast<Index>(std::min(std::round(sum), 1e18));
    };
    const Vocabulary adjectives = normal_spellings(targets);
    std::vector<CoreWord> words;
    std::vector<Index> order, place(as_size(read.rows.size()));
    for (Index row = 0; row < read.rows.size(); ++row) {
        const std::string_view name = read.rows[row];
        if (phrase_parts(name, read.rows)) continue;
        const auto marked = marked_class(name);
        const std::string lemma = detail::normal_spelling(name.substr(0, name.size() - (marked ? 2 : 0)));
        const ItemKind kind = marked.value_or(adjectives.contains(lemma) ? ItemKind::adjective : ItemKind::noun);
        at(place, row) = std::ssize(words);
        words.push_back({{lemma, kind}, frequency(row)});
        order.push_back(row);
    }
    Cooccurrences table = with_words(words, adjectives);
    for (Index row = 0; row < read.rows.size(); ++row) {
        if (const auto parts = phrase_parts(read.rows[row], read.rows)) {
            add_phrase(table, at(place, parts->first), at(place, parts->second), frequency(row));
            order.push_back(row);
        }
    }
    table.columns = std::move(read.columns);
    table.counts.cols = table.columns.size();
    for (const Index row : order) {
        auto own = std::move(at(read.cells, row));
        for (const auto& [column, count] : CountFiles::merge(own)) table.counts.push(column, count);
        table.counts.end_row();
    }
    require(table.counts.entries() > 0, "the count files hold no counts, or none that their .rows and .cols name");
    return table;
}

}  // namespace nnc
