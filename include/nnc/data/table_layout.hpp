#pragma once

#include <algorithm>
#include <nnc/core/unicode.hpp>
#include <nnc/data/cells.hpp>
#include <nnc/detail/lines.hpp>
#include <optional>
#include <sstream>
#include <string>
#include <string_view>
#include <vector>

namespace nnc {

/// A column that a TableReader is to find.
struct Column {
    std::vector<std::string> names{};  ///< What a header may call it, in lower case and in order of preference.
    bool required = true;              ///< If not, the column may be absent and its cells empty.
};

using Columns = std::vector<Column>;

template <class... Names>
Column column(const Names&... names) {
    return {{std::string(names)...}, true};
}

template <class... Names>
Column optional_column(const Names&... names) {
    return {{std::string(names)...}, false};
}

namespace detail {

/// How a file lays out the wanted columns.
struct TableLayout {
    static constexpr Index absent = -1;

    char separator = '\t';
    bool has_header = false;
    Index last_preamble_line = 0;  ///< Of the header, or else of Excel's sep= hint; 0 if there is neither.
    Index width = 0;
    std::vector<Index> positions{};
    Index margin = 0;  ///< Empty columns on the left of a table with no header.
};

inline Index required_count(const Columns& columns) {
    return std::count_if(columns.begin(), columns.end(), [](const Column& column) { return column.required; });
}

/// Where the column stands if the row is taken as a header.
inline Index named_position(const Row& row, const Column& column) {
    Index position = TableLayout::absent;
    auto best = column.names.end();
    for (Index i = 0; i < std::ssize(row.cells); ++i) {
        std::string_view cell = at(row.cells, i);
        if (cell.starts_with('#')) cell = trimmed(cell.substr(1));
        // Every row of data is asked this, so only a cell that could match is put in lower case.
        const auto name = std::find_if(column.names.begin(), best, [&](const std::string& one) {
            if (cell.empty() || one.size() != cell.size()) return false;
            return ((one[0] | ' ') == (cell[0] | ' ') || !is_ascii(one)) && lower_case(cell) == one;
        });
        if (name != best) position = i;
        best = name;
    }
    return position;
}

inline std::vector<Index> named_positions(const Row& row, const Columns& columns) {
    std::vector<Index> positions;
    for (const Column& column : columns) positions.push_back(named_position(row, column));
    return positions;
}

/// The first required column that the row does not name.
inline const Column* unnamed_column(const Row& row, const Columns& columns) {
    for (const Column& column : columns) {
        if (column.required && named_position(row, column) == TableLayout::absent) return &column;
    }
    return nullptr;
}

/// The first rows of the text, as split by the separator.
inline std::vector<Row> opening_rows(LineReader& lines, char separator) {
    constexpr std::size_t most_bytes = 1U << 16U;
    constexpr std::size_t most_rows = 50;
    std::istringstream head(std::string(lines.bytes().peek(most_bytes).substr(0, most_bytes)));
    LineReader probe(head, lines.name());
    std::vector<Row> rows;
    for (Row row; rows.size() < most_rows && row.read(probe, separator);) {
        if (!row.cells.empty()) rows.push_back(row);
    }
    return rows;
}

/// The layout that a header among the rows gives. Rows above it are titles if they are too narrow to be data, or
/// if they are few and a blank row sets them apart.
inline std::optional<TableLayout> header_layout(const LineReader& lines, const std::vector<Row>& rows, char separator,
                                                const Columns& columns) {
    Index widest = 0;
    Index last_line = 0;
    for (const Row& row : rows) {
        const bool set_apart = row.line > last_line + 1 && &row - rows.data() <= 3;
        if (row.fault.empty() && !unnamed_column(row, columns) &&
            (set_apart || widest < std::min(row.filled(), std::max<Index>(2, required_count(columns))))) {
            const auto positions = named_positions(row, columns);
            for (const Index position : positions) {
                if (position == TableLayout::absent) continue;
                const std::string name = lower_case(at(row.cells, position));
                const auto same = [&](const std::string& cell) { return lower_case(cell) == name; };
                if (std::count_if(row.cells.begin(), row.cells.end(), same) > 1) {
                    lines.fail_at(row.line, "two columns are named ", in_quotes(name));
                }
            }
            return TableLayout{separator, true, row.line, std::ssize(row.cells), positions};
        }
        if (!row.cells.front().starts_with('#')) widest = std::max(widest, row.filled());
        last_line = row.line;
    }
    return std::nullopt;
}

/// Finds the separator and the header. With no header, the columns stand in the order given.
inline TableLayout find_layout(LineReader& lines, const Columns& columns) {
    TableLayout plain;
    std::optional<TableLayout> named;
    std::vector<Row> opening;
    Index most_split = -1;
    for (const char separator : {'\t', ';', ','}) {
        const auto rows = opening_rows(lines, separator);
        const auto layout = header_layout(lines, rows, separator, columns);
        if (layout && (!named || layout->width > named->width)) named = layout;
        const Index split = std::count_if(rows.begin(), rows.end(), [&](const Row& row) {
            return row.fault.empty() && std::ssize(row.cells) >= std::max<Index>(2, required_count(columns));
        });
        if (split > most_split) {
            most_split = split;
            plain.separator = separator;
            opening = rows;
        }
    }
    if (named) return *named;

    if (!opening.empty() && opening[0].cells.size() == 1 && opening[0].cells[0].starts_with("sep=")) {
        plain.last_preamble_line = opening[0].line;
        opening.erase(opening.begin());
    }
    // A table need not start in a sheet's first column.
    const auto indented = [&](const Row& row) {
        return row.cells.size() > columns.size() + as_size(plain.margin) && at(row.cells, plain.margin).empty();
    };
    while (!opening.empty() && std::all_of(opening.begin(), opening.end(), indented)) ++plain.margin;
    for (plain.width = plain.margin; plain.positions.size() < columns.size();) plain.positions.push_back(plain.width++);

    const Row first = opening.empty() ? Row{} : opening.front();
    const auto positions = named_positions(first, columns);
    const Column* lacking = unnamed_column(first, columns);
    // "head label" could be a compound, but nothing is lost by asking for a full header above it.
    if (lacking && std::ssize(columns) - std::count(positions.begin(), positions.end(), TableLayout::absent) >= 2) {
        lines.fail_at(first.line, "this looks like a header, but no column is named ", in_quotes(lacking->names.at(0)));
    }
    return plain;
}

}  // namespace detail
}  // namespace nnc
