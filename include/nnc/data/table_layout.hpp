#pragma once

#include <algorithm>
#include <nnc/core/error.hpp>
#include <nnc/core/unicode.hpp>
#include <nnc/core/vocabulary.hpp>
#include <nnc/data/cells.hpp>
#include <nnc/data/column_places.hpp>
#include <nnc/data/columns.hpp>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace nnc::detail {

/// How a file lays out the wanted columns.
struct TableLayout {
    char separator = '\t';
    Places places{};
    bool has_header = false;
    bool guessed = false;          ///< Whether neither a header nor the user gave the places.
    Index last_preamble_line = 0;  ///< Of the header, or else of Excel's sep= hint; 0 if there is neither.
    Index width = max_cells;       ///< The most cells in a row. Between spaces, the only number.
    Index margin = 0;              ///< Empty columns on the left of a table with no header.
};

inline bool has_joint(std::string_view cell) { return cell.find_first_of(" _") != std::string_view::npos; }

/// Finds the separator, the header and the columns from a table's first rows.
class LayoutFinder {
public:
    /// The first line of `opening` is numbered `first_line`. All the arguments must outlive this.
    LayoutFinder(std::string_view opening, Index first_line, const std::string& name, const Columns& columns,
                 const TableOptions& options)
        : name_(name), columns_(columns), options_(options), sought_(columns, options) {
        std::string separators = "\t;,";
        // A word may have a space in it, so only quotes show that spaces part the cells of a word list.
        if (cells_needed(columns, false) > 1 || opening.starts_with('"')) separators += ' ';
        if (options.separator) separators = *options.separator;
        TextLines all(opening, first_line);
        // Excel may write a line such as sep=; above the table.
        if (TextLines rest = all; bare_cell(rest.next().value_or("")).starts_with("sep=")) {
            all = rest;
            hint_line_ = first_line;
        }
        constexpr std::size_t most_rows = 50;
        for (const char separator : separators) {
            auto& rows = splits_.emplace_back(Split{separator}).rows;
            TextLines lines = all;
            for (Row row; rows.size() < most_rows && row.read(lines, separator);) {
                if (!row.cells.empty()) rows.push_back(row);
            }
        }
    }

    TableLayout find() const {
        std::optional<TableLayout> best;
        for (const Split& split : splits_) {
            if (options_.header == false || (best && split.separator == ' ')) break;
            const auto layout = under_header(split);
            if (layout && (!best || layout->width > best->width)) best = layout;
        }
        TableLayout layout = best ? *best : without_names(fullest_split());
        for (const Place& a : layout.places) {
            const auto shares_cell = [&](const Place& b) {
                return &a != &b && a.found() && a.position == b.position &&
                       (a.share == b.share || a.share == Place::Share::cell);
            };
            require(std::none_of(layout.places.begin(), layout.places.end(), shares_cell), name_, ": column ",
                    a.position + 1, " has two roles; ", advice());
        }
        return layout;
    }

private:
    /// The first rows that are not blank, as one separator cuts them.
    struct Split {
        char separator;
        std::vector<Row> rows{};
    };

    std::string advice() const { return columns_advice(columns_, options_.prefix); }

    template <class... Parts>
    [[noreturn]] void refuse(const Row& row, const Parts&... message) const {
        fail(name_, ", line ", row.line, ": ", message...);
    }

    /// Rows above a header are titles if they are too narrow to be data, or if they are few and a blank row sets them
    /// apart.
    std::optional<TableLayout> under_header(const Split& split) const {
        Index widest = 0;
        Index last_line = hint_line_;
        for (auto row = split.rows.begin(); row != split.rows.end(); ++row) {
            const bool set_apart = row->line > last_line + 1 && row - split.rows.begin() <= 3;
            const Index data_width = std::min(row->filled(), std::max<Index>(2, cells_needed(columns_, false)));
            const Row* next = row + 1 == split.rows.end() ? nullptr : &row[1];
            if ((set_apart || widest < data_width) && is_header(*row, next, split.separator)) {
                const Index shift = has_row_names(*row, next, split.separator) ? 1 : 0;
                const Places places = sought_.under(*row, shift);
                refuse_repeated_names(*row);
                return TableLayout{split.separator, places, true, false, row->line, std::ssize(row->cells) + shift};
            }
            if (!row->cells.front().starts_with('#')) widest = std::max(widest, row->filled());
            last_line = row->line;
        }
        return std::nullopt;
    }

    /// R writes a name for each row, and none for that column.
    static bool has_row_names(const Row& header, const Row* next, char separator) {
        return next != nullptr && next->cells.size() == header.cells.size() + 1 &&
               (separator == ' ' || parse_number<Index>(next->cells[0]));
    }

    bool is_header(const Row& row, const Row* next, char separator) const {
        const Index shift = has_row_names(row, next, separator) ? 1 : 0;
        const Places places = sought_.under(row, shift);
        if (!row.fault.empty() || !sought_.lacking(places).empty()) return false;
        Index named = 0, joined = -1;
        bool all_mentioned = true;
        for (Index c = 0; c < std::ssize(places); ++c) {
            const Place& place = at(places, c);
            if (!place.found() || place.share == Place::Share::last_word) continue;
            const bool whole = place.share == Place::Share::cell;
            if (!whole) joined = place.position;
            if (!at(sought_.given(), c).found()) ++named;
            const auto& names = whole ? at(columns_, c).names : at(columns_, c).joined;
            all_mentioned = all_mentioned && mentions(row.cell(place.position - shift), names);
        }
        // "compound" and "phrase" are modifiers too, so alone they name a column only if it holds compounds.
        if (joined >= 0 && named == 1 && !sought_.chosen() && row.cells.size() > 1) {
            return next != nullptr && has_joint(next->cell(joined));
        }
        return named > 0 || all_mentioned;
    }

    void refuse_repeated_names(const Row& header) const {
        const Places places = sought_.under(header);
        for (Index c = 0; c < std::ssize(places); ++c) {
            if (!at(places, c).found() || at(sought_.given(), c).found()) continue;
            const std::string name = lower_case(header.cell(at(places, c).position));
            const auto same = [&](const std::string& cell) { return lower_case(cell) == name; };
            if (std::count_if(header.cells.begin(), header.cells.end(), same) > 1) {
                refuse(header, "two columns are named ", in_quotes(name), "; ", advice());
            }
        }
    }

    /// The split in which most rows have enough cells. Spaces part cells only if nothing else does.
    const Split& fullest_split() const {
        const Index all = std::max(cells_needed(columns_, true), cells_needed(columns_, sought_.given()));
        const Split* best = &splits_.front();
        Index most = 0;
        // If no row has enough, the split that gives two cells makes the clearest error.
        for (const Index needed : {std::max<Index>(2, all), Index{2}}) {
            for (const Split& split : splits_) {
                const Index full = std::count_if(split.rows.begin(), split.rows.end(), [&](const Row& row) {
                    return row.fault.empty() && std::ssize(row.cells) >= needed;
                });
                if (full <= most || (split.separator == ' ' && most > 0)) continue;
                best = &split;
                most = full;
            }
            if (most > 0) break;
        }
        return *best;
    }

    /// The layout when no row names the columns: they stand where the user says, or else in their own order.
    TableLayout without_names(Split split) const {
        std::vector<Row>& rows = split.rows;
        TableLayout layout{split.separator, sought_.given()};
        layout.last_preamble_line = hint_line_;
        if (rows.empty()) return layout;

        if (sought_.chosen() && !sought_.lacking(layout.places).empty()) {
            const std::string_view unnamed = sought_.lacking(sought_.under(rows[0]));
            refuse(rows[0], "no column of ", rows[0].shown(), " is named ",
                   in_quotes(unnamed.empty() ? sought_.lacking(layout.places) : unnamed), "; ", advice());
        }
        if (!options_.header && looks_like_header(rows[0])) {
            refuse(rows[0], rows[0].shown(), " looks like a header, but does not name each column; ", advice(),
                   ", or give ", options_.prefix, "header or ", options_.prefix, "no-header");
        }
        layout.has_header = options_.header.value_or(false);
        if (layout.has_header) {
            layout.last_preamble_line = rows.front().line;
            rows.erase(rows.begin());
        }
        if (rows.empty()) return layout;
        if (!sought_.chosen()) place_in_order(layout, rows);
        if (split.separator == ' ') layout.width = std::min(layout.width, std::ssize(rows[0].cells));
        return layout;
    }

    /// It speaks of two of the columns, or is the 0, 1, 2 of a pandas frame with no names.
    bool looks_like_header(const Row& row) const {
        const auto mentioned = [&](const Column& column) {
            return std::any_of(row.cells.begin(), row.cells.end(), [&](const std::string& cell) {
                return mentions(cell, column.names) || mentions(cell, column.joined);
            });
        };
        return std::count_if(columns_.begin(), columns_.end(), mentioned) >= 2 || row.numbers_its_columns();
    }

    void place_in_order(TableLayout& layout, const std::vector<Row>& rows) const {
        // A table need not start in a sheet's first column.
        const auto indented = [&](const Row& row) {
            return std::ssize(row.cells) > cells_needed(columns_, true) + layout.margin &&
                   row.cell(layout.margin).empty();
        };
        while (std::all_of(rows.begin(), rows.end(), indented)) ++layout.margin;
        const Index apart = layout.margin + cells_needed(columns_, false);
        const bool joined =
            std::all_of(rows.begin(), rows.end(), [&](const Row& row) { return std::ssize(row.cells) < apart; });
        layout.places = places_in_order(columns_, joined, layout.margin);
        layout.width = layout.places.back().position + 1;
        layout.guessed = true;

        const auto variety = [&](Index position, const auto& counts) {
            Vocabulary values;
            for (const Row& row : rows) {
                if (counts(row.cell(position))) values.add(row.cell(position));
            }
            return values.size();
        };
        for (Index c = 0; c < std::ssize(columns_) && !joined; ++c) {
            if (at(columns_, c).joined.empty()) continue;
            for (const Index position : {layout.margin + c, layout.margin + c + 1}) {
                if (2 * variety(position, has_joint) <= std::max<Index>(2, std::ssize(rows))) continue;
                refuse(rows[0], "column ", position + 1, " of ", rows[0].shown(),
                       " and the rows below may hold whole compounds, or words of two parts; ", advice());
            }
        }
        // Between spaces, a further cell could be a word too many, unless it is a label that recurs or a key.
        const auto any = [](std::string_view) { return true; };
        if (layout.separator == ' ' && std::ssize(rows[0].cells) > apart && !has_joint(rows[0].cell(apart)) &&
            variety(apart, any) == std::ssize(rows)) {
            refuse(rows[0], rows[0].shown(), " has a word too many; if a cell has a space in it, put a comma or a tab ",
                   "between cells, or else ", advice());
        }
    }

    const std::string& name_;
    const Columns& columns_;
    const TableOptions& options_;
    SoughtColumns sought_;
    std::vector<Split> splits_;
    Index hint_line_ = 0;
};

}  // namespace nnc::detail
