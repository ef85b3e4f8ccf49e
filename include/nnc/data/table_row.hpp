#pragma once

#include <algorithm>
#include <concepts>
#include <nnc/core/error.hpp>
#include <nnc/core/numbers.hpp>
#include <nnc/core/unicode.hpp>
#include <nnc/data/cells.hpp>
#include <nnc/data/columns.hpp>
#include <nnc/data/compound.hpp>
#include <nnc/data/table_layout.hpp>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace nnc {

/// The row of a table that is being read. Its columns are numbered as they were asked for, whatever the file's order.
class TableRow {
public:
    /// The cell as the file spells it. Valid until the next row.
    std::string_view operator[](Index column) const {
        const detail::Place& place = at(layout_.places, column);
        const std::string_view cell = row_.cell(place.position);
        if (place.share == detail::Place::Share::cell) return cell;
        const std::size_t joint = cell.rfind(cell.find(' ') == std::string_view::npos ? '_' : ' ');
        if (joint == std::string_view::npos) return {};
        return detail::trimmed(place.share == detail::Place::Share::first_word ? cell.substr(0, joint)
                                                                               : cell.substr(joint + 1));
    }

    /// The cell in `normal_form`, and with plain spaces.
    std::string word(Index column) const {
        const std::string_view cell = (*this)[column];
        return detail::is_ascii(cell) ? std::string(cell) : normal_form(detail::with_plain_spaces(cell));
    }

    /// The words of a column and the next.
    Compound compound(Index column = 0) const { return {word(column), word(column + 1)}; }

    /// The cell as a finite number, or the mean of a range of cells. The file's first mark, point or comma, is its
    /// decimal mark, unless it could be for thousands.
    template <class Number = double>
    Number number(Index column) {
        const detail::Place& place = at(layout_.places, column);
        Number sum = 0;
        for (Index i = 0; i < place.count; ++i) {
            sum += number_in<Number>(row_.cell(place.position + i), column) / static_cast<Number>(place.count);
        }
        return sum;
    }

    /// Whether the table has a header.
    bool has_header() const { return layout_.has_header; }
    /// Whether the columns are taken in their own order, since neither a header nor the options place them.
    bool in_default_order() const { return layout_.guessed; }
    /// The line on which the row starts, counting from 1.
    Index line() const { return row_.line; }
    /// What messages call the table.
    const std::string& name() const { return name_; }
    /// All the row's cells, for a message.
    std::string shown() const { return row_.shown(); }

    /// Throws an error that names the file and this row's line.
    template <class... Parts>
    [[noreturn]] void fail(const Parts&... message) const {
        nnc::fail(name_, ", line ", row_.line, ": ", message...);
    }

protected:
    /// `name` is what messages call the table.
    TableRow(std::string name, Columns columns, TableOptions options)
        : name_(std::move(name)), columns_(std::move(columns)), options_(std::move(options)), usual_(columns_, {}) {
        const detail::SoughtColumns checked(columns_, options_);  // A bad option is no fault of any one line.
    }

    /// Finds the layout from the table's first lines.
    void lay_out(std::string_view opening, Index first_line = 1) {
        layout_ = detail::LayoutFinder(opening, first_line, name_, columns_, options_).find();
    }

    /// Moves to the next row of data in the lines. False after the last.
    template <class Lines>
    bool read(Lines& lines) {
        while (row_.read(lines, layout_.separator)) {
            if (row_.line == layout_.last_preamble_line) header_ = row_.cells;
            if (row_.line <= layout_.last_preamble_line) continue;
            if (!row_.fault.empty()) fail(row_.fault);
            // Files that were joined end to end repeat their header.
            if (row_.cells.empty() || (header_.size() > 1 && row_.cells == header_)) continue;
            check_width();
            for (Index c = 0; c < std::ssize(columns_); ++c) check_cell(c);
            check_not_header();
            return true;
        }
        return false;
    }

    /// Says that no header can follow.
    void expect_only_data() { options_.header = false; }

private:
    const std::string& name_of(Index column) const { return at(columns_, column).names.at(0); }
    std::string advice() const { return detail::columns_advice(columns_, options_.prefix); }

    template <class Number>
    Number number_in(std::string_view written, Index column) {
        std::string cell(written);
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
            const bool may_be_header = !has_header() && row_.line == layout_.last_preamble_line + 1;
            fail("the ", name_of(column), " must be a ", std::integral<Number> ? "whole " : "", "number, but is ",
                 in_quotes(written),
                 may_be_header ? text("; if this is a header, give ", options_.prefix, "header") : "");
        }
        return *value;
    }

    void check_width() const {
        const Index width = std::ssize(row_.cells);
        if (layout_.separator == ' ' && width != layout_.width) {
            fail(shown(), " has ", width, " cells between its spaces, not ", layout_.width,
                 "; if a cell has a space in it, put a comma or a tab between cells, or else ", advice());
        }
        if (width > layout_.width && !layout_.guessed) {
            fail("the row has ", width, " cells but the header has ", layout_.width,
                 "; put a cell in quotes if it holds the separator");
        }
        const auto filled = [](const std::string& cell) { return !cell.empty(); };
        if (width > layout_.width ||
            std::any_of(row_.cells.begin(), row_.cells.begin() + std::min(width, layout_.margin), filled)) {
            fail(shown(), " has ", width, " cells; add a header, or ", advice());
        }
        if (width == 1 && detail::cells_needed(columns_, layout_.places) > 1) {
            fail("found only ", shown(), ": a cell is empty, or a title has no header below it, or the line needs ",
                 "the table's separator (see ", options_.prefix, "separator)");
        }
    }

    void check_cell(Index column) {
        const detail::Place& place = at(layout_.places, column);
        if (place.share == detail::Place::Share::first_word) check_compound(column);
        const std::string_view cell = (*this)[column];
        if (cell.empty() && at(columns_, column).required) fail("the ", name_of(column), " is empty");
        if (detail::is_printable_ascii(cell)) return;
        if (std::any_of(cell.begin(), cell.end(), [](char b) { return static_cast<unsigned char>(b) < ' '; })) {
            fail("the ", name_of(column), ' ', in_quotes(cell), " holds a line break, a tab or a control character");
        }
        if (!detail::decode_utf8(cell)) fail("the ", name_of(column), " is not UTF-8; save the file as UTF-8");
    }

    /// In a column that is known to hold compounds, the last of several words is the head.
    void check_compound(Index column) {
        const Index position = at(layout_.places, column).position;
        if (row_.cell(position).empty()) fail("the ", at(columns_, column).joined.at(0), " is empty");
        std::string& cell = at(row_.cells, position);
        if (!detail::is_ascii(cell)) cell = detail::with_plain_spaces(cell);
        const std::string_view modifier = (*this)[column];
        const char joint = cell.find(' ') == std::string::npos ? '_' : ' ';
        const bool too_many = layout_.guessed && modifier.find(joint) != std::string_view::npos;
        if (modifier.empty() || (*this)[column + 1].empty() || too_many) {
            fail(in_quotes(cell), " is not two words; part them with a space, a comma or a tab, or else ", advice());
        }
    }

    /// One name alone, as in "compound interest", is data.
    void check_not_header() const {
        if (options_.header == false || columns_.size() < 2 || usual_.count_names(row_) < 2) return;
        if (usual_.lacking(usual_.under(row_)).empty()) {
            fail("this looks like a header, but the rows above it look like data; remove it or them");
        }
    }

    std::string name_;
    Columns columns_;
    TableOptions options_;
    detail::SoughtColumns usual_;  ///< Under their usual names, whatever the options.
    detail::TableLayout layout_;
    std::vector<std::string> header_;
    detail::Row row_;
    char decimal_mark_ = 0;
};

}  // namespace nnc
