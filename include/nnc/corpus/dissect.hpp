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

/// NAME.rows or NAME.cols, for NAME.sm or NAME.sm.gz.
inline std::filesystem::path list_beside(std::filesystem::path counts, const char* extension) {
    if (lower_case(counts.extension().string()) == ".gz") counts.replace_extension();
    return counts.replace_extension(extension);
}

namespace detail {

/// The place of the underscore before a name's last word, if it has one.
inline std::optional<std::size_t> joint_of(std::string_view name) {
    const std::size_t joint = name.rfind('_');
    return joint != std::string_view::npos && joint > 0 && joint + 1 < name.size() ? std::optional(joint)
                                                                                   : std::nullopt;
}

/// Counts by the names in the files. Repeated cells add up.
class CountFiles {
public:
    using Cells = std::vector<std::pair<std::uint32_t, double>>;

    Vocabulary rows, columns;
    std::vector<Cells> cells;
    std::vector<bool> among_words;  // Whether a row is in a file that has a name with no underscore.

    template <class = void>
    void read(const std::filesystem::path& path, const Opener& open) {
        const auto only_rows = read_list(list_beside(path, ".rows"), rows, open);
        const auto only_columns = read_list(list_beside(path, ".cols"), columns, open);
        const auto in = open(path);
        LineReader lines(*in, path.string());
        std::vector<bool> here;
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
            here.resize(cells.size());
            at(here, i) = true;
            Cells& own = at(cells, i);
            // Merging before each growth keeps memory to the distinct cells, however many shards repeat them.
            if (own.size() == own.capacity() && own.size() >= 1024) own.reserve(2 * merge(own).size());
            if (*count > 0) own.emplace_back(add(columns, column, lines), *count);
        }
        cells.resize(as_size(rows.size()));
        among_words.resize(cells.size());
        bool has_words = false;
        for (Index i = 0; i < std::ssize(here); ++i) has_words = has_words || (at(here, i) && !joint_of(rows[i]));
        for (Index i = 0; i < std::ssize(here); ++i)
            at(among_words, i) = at(among_words, i) || (at(here, i) && has_words);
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
    static std::optional<Vocabulary> read_list(const std::filesystem::path& path, Vocabulary& all, const Opener& open) {
        if (!std::filesystem::exists(path)) return std::nullopt;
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

/// The word that a name stands for. With no class it is a noun, unless it is a target.
inline Lemma word_named(std::string_view name, const Vocabulary& targets) {
    const auto marked = marked_class(name);
    const std::string lemma = normal_spelling(name.substr(0, name.size() - (marked ? 2 : 0)));
    return {lemma, marked.value_or(targets.contains(lemma) ? ItemKind::adjective : ItemKind::noun)};
}

/// Whether a row is a phrase, and not a word such as new_york or new_york-n.
inline bool is_phrase_row(const CountFiles& read, Index row) {
    const std::string_view name = read.rows[row];
    const auto joint = joint_of(name);
    if (!joint) return false;
    const std::string_view modifier = name.substr(0, *joint), head = name.substr(*joint + 1);
    if (!at(read.among_words, row) || (marked_class(modifier) && marked_class(head))) return true;
    return read.rows.contains(head) && (!marked_class(head) || read.rows.contains(modifier));
}

}  // namespace detail

/// Reads DISSECT's sparse counts: lines of row, column and count, limited to the names in NAME.rows and NAME.cols if
/// those lie beside NAME.sm. The files add up. A row is a word (car-n, red-j, drive-v), or a phrase (red-j_car-n) that
/// stays outside the core and whose words need no rows. A word with no class is a noun unless it is a target. An
/// item's frequency is the sum of its row.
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
    std::vector<Index> order, phrases;
    Vocabulary word_names;
    for (Index row = 0; row < read.rows.size(); ++row) (is_phrase_row(read, row) ? phrases : order).push_back(row);
    for (const Index row : order) {
        word_names.add(read.rows[row]);
        words.push_back({word_named(read.rows[row], adjectives), frequency(row)});
    }
    require(!words.empty() || phrases.empty(), "the count files hold only phrases; give the words' count file too");
    Cooccurrences table = with_words(words, adjectives);
    const auto constituent = [&](std::string_view name) {
        const auto row = word_names.find(name);
        return row ? word_in(table, *row) : word_named(name, adjectives);
    };
    for (const Index row : phrases) {
        const std::string_view name = read.rows[row];
        const std::size_t joint = name.rfind('_');
        add_phrase(table, constituent(name.substr(0, joint)), constituent(name.substr(joint + 1)), frequency(row));
        order.push_back(row);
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
