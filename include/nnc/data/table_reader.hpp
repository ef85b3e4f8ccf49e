#pragma once

#include <algorithm>
#include <concepts>
#include <filesystem>
#include <fstream>
#include <istream>
#include <nnc/core/files.hpp>
#include <nnc/core/numbers.hpp>
#include <nnc/core/unicode.hpp>
#include <nnc/data/cells.hpp>
#include <nnc/data/table_layout.hpp>
#include <nnc/detail/lines.hpp>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace nnc {

/// Reads chosen columns of a table as people and spreadsheets save it: with tabs, commas or semicolons, quotes, blank
/// rows, and perhaps a header with titles above it. With no header, the file holds just these columns, in this order.
///
///     TableReader table(path, {column("word"), column("rating", "conc.m")});
///     while (table.next()) ratings[std::string(table[0])] = table.number(1);
class TableReader {
public:
    TableReader(const std::filesystem::path& path, Columns columns)
        : file_(open_input(path)), lines_(file_, path.string()), columns_(std::move(columns)) {}

    TableReader(std::istream& in, std::string name, Columns columns)
        : lines_(in, std::move(name)), columns_(std::move(columns)) {}

    TableReader(const TableReader&) = delete;
    TableReader& operator=(const TableReader&) = delete;

    /// Moves to the next row of data, whose required cells are all filled. False after the last.
    bool next() {
        while (row_.read(lines_, layout_.separator)) {
            if (row_.line == layout_.last_preamble_line) header_ = row_.cells;
            if (row_.line <= layout_.last_preamble_line) continue;
            if (!row_.fault.empty()) fail(row_.fault);
            // Files that were joined end to end repeat their header.
            if (row_.cells.empty() || (header_.size() > 1 && row_.cells == header_)) continue;
            check_row();
            return true;
        }
        return false;
    }

    /// The cell of a column, numbered as in the constructor. Valid until `next`.
    std::string_view operator[](Index column) const {
        const Index position = at(layout_.positions, column);
        if (position == detail::TableLayout::absent || position >= std::ssize(row_.cells)) return {};
        return at(row_.cells, position);
    }

    /// The cell as a finite number. The file's first mark, point or comma, is its decimal mark, unless it could be for
    /// thousands.
    template <class Number = double>
    Number number(Index column) {
        std::string cell((*this)[column]);
        const std::size_t mark = cell.find_first_of(",.");
        if (std::floating_point<Number> && mark != std::string::npos) {
            const std::size_t lead = cell.find_first_not_of("+-");
            const bool may_be_thousands = mark + 4 == cell.size() && mark - lead <= 3 && cell[lead] != '0';
            if (decimal_mark_ == 0) decimal_mark_ = may_be_thousands && layout_.separator != ';' ? '.' : cell[mark];
            if (cell[mark] != decimal_mark_) {
                fail("the mark in ", in_quotes(cell), " could stand for decimals or for thousands; write numbers with ",
                     "one decimal mark throughout, and no other");
            }
            cell[mark] = '.';
        }
        const auto value = detail::parse_number<Number>(cell);
        if (!value) {
            fail("the ", name_of(column), " must be a ", std::integral<Number> ? "whole " : "", "number, but is ",
                 in_quotes((*this)[column]));
        }
        return *value;
    }

    bool has_header() const { return layout_.has_header; }
    Index line() const { return row_.line; }
    const std::string& name() const { return lines_.name(); }

    /// Throws an error that names the file and this row's line.
    template <class... Parts>
    [[noreturn]] void fail(const Parts&... message) const {
        lines_.fail_at(row_.line, message...);
    }

private:
    const std::string& name_of(Index column) const { return at(columns_, column).names.at(0); }

    std::string names() const {
        std::string all;
        for (const Column& column : columns_) {
            if (column.required) all.append(all.empty() ? "" : ", ").append(column.names.at(0));
        }
        return all;
    }

    void check_row() const {
        const Index width = std::ssize(row_.cells);
        if (width > layout_.width && has_header()) {
            fail("the row has ", width, " cells but the header has ", layout_.width,
                 "; put a cell in quotes if it holds the separator");
        }
        const auto filled = [](const std::string& cell) { return !cell.empty(); };
        if (width > layout_.width ||
            std::any_of(row_.cells.begin(), row_.cells.begin() + std::min(width, layout_.margin), filled)) {
            fail("the row has ", width, " cells; add a header that names the columns to use (", names(), ")");
        }
        if (width == 1 && detail::required_count(columns_) > 1) {
            fail("expected the columns ", names(), ", with the same tab, comma or semicolon between them on every ",
                 "line, but found only ", in_quotes(row_.cells[0]));
        }
        for (Index c = 0; c < std::ssize(columns_); ++c) {
            const std::string_view cell = (*this)[c];
            if (cell.empty() && at(columns_, c).required) fail("the ", name_of(c), " is empty");
            if (detail::is_printable_ascii(cell)) continue;
            if (std::any_of(cell.begin(), cell.end(), [](char b) { return static_cast<unsigned char>(b) < ' '; })) {
                fail("the ", name_of(c), ' ', in_quotes(cell), " holds a line break, a tab or a control character");
            }
            if (!detail::decode_utf8(cell)) fail("the ", name_of(c), " is not UTF-8; save the file as UTF-8");
        }
        if (detail::required_count(columns_) > 1 && !detail::unnamed_column(row_, columns_)) {
            fail("this looks like a header, but the rows above it look like data; remove it or them");
        }
    }

    std::ifstream file_;
    detail::LineReader lines_;
    Columns columns_;
    detail::TableLayout layout_ = detail::find_layout(lines_, columns_);
    std::vector<std::string> header_;
    detail::Row row_;
    char decimal_mark_ = 0;
};

}  // namespace nnc
