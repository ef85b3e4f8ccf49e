#pragma once

#include <algorithm>
#include <nnc/core/error.hpp>
#include <nnc/core/matrix.hpp>
#include <nnc/core/numbers.hpp>
#include <nnc/data/cells.hpp>
#include <nnc/detail/lines.hpp>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

namespace nnc::detail {

/// Vectors as R and pandas write a data frame: a table, with commas or quotes or a row of column names.
struct DataFrame {
    char separator = ',';
    bool has_header = false;
    Index word_column = 0;  ///< 1 if the rows are numbered too.
    Index dimension = 0;

    /// From a file's first two lines, which are the same if it has only one. Nothing for a plain text file.
    static std::optional<DataFrame> find(std::string_view first, std::string_view second) {
        for (const char separator : {',', ';', '\t', ' '}) {
            DataFrame frame{separator};
            const Row top = frame.cut(first), row = frame.cut(second);
            const Index width = std::ssize(row.cells);
            const bool numbered = parse_number<Index>(row.cell(0)) && !frame.is_number(row.cell(1));
            frame.word_column = numbered ? 1 : 0;
            frame.dimension = width - frame.word_column - 1;
            const auto is_number = [&](const std::string& cell) { return frame.is_number(cell); };
            if (!row.fault.empty() || frame.dimension < 2 ||
                !std::all_of(row.cells.end() - frame.dimension, row.cells.end(), is_number)) {
                continue;
            }
            frame.has_header = frame.is_header(top, row);
            const auto quoted = [](std::string_view line, const Row& cells) {
                return line.starts_with('"') && cells.fault.empty() && cells.cell(0) != "\"";
            };
            const bool plain = is_blank(separator) && !(quoted(first, top) && quoted(second, row));
            if (frame.has_header || (!plain && !numbered)) return frame;
        }
        return std::nullopt;
    }

    /// Gives the word, and writes the numbers.
    template <Real T>
    std::string parse(std::string_view line, T* numbers, const LineReader& lines, Index number) const {
        Row row = cut(line);
        if (!row.fault.empty()) lines.fail_at(number, row.fault);
        const Index count = std::max<Index>(0, std::ssize(row.cells) - word_column - 1);
        if (count != dimension) lines.fail_at(number, "expected a word and ", dimension, " numbers, but found ", count);
        for (Index j = 0; j < dimension; ++j) {
            const std::string_view cell = row.cell(word_column + 1 + j);
            if (!scan(cell, numbers[j])) lines.fail_at(number, in_quotes(cell), " is not a number");
        }
        return std::move(at(row.cells, word_column));
    }

private:
    Row cut(std::string_view line) const {
        TextLines lines(line);
        Row row;
        row.read(lines, separator);
        return row;
    }

    /// Between semicolons, as R's write.csv2 has them, a comma is the decimal mark.
    template <Real T>
    bool scan(std::string_view cell, T& value) const {
        std::string digits(cell);
        if (separator == ';') std::replace(digits.begin(), digits.end(), ',', '.');
        const char* end = digits.data() + digits.size();
        return scan_number(digits.data(), end, value) == end;
    }

    bool is_number(std::string_view cell) const {
        double value = 0;
        return scan(cell, value);
    }

    /// It has a name for each dimension, or pandas's 0, 1, 2, and perhaps none for the words.
    bool is_header(const Row& top, const Row& row) const {
        const Index unnamed = std::ssize(row.cells) - std::ssize(top.cells);
        if (!top.fault.empty() || unnamed < 0 || unnamed > 1) return false;
        const Row names{{top.cells.end() - dimension, top.cells.end()}};
        const auto holds = [](const Row& cells, const auto& test) {
            return std::any_of(cells.cells.begin() + 1, cells.cells.end(), test);
        };
        if (!holds(names, [&](const std::string& cell) { return is_number(cell); })) return true;
        if (!names.numbers_its_columns()) return false;
        // After a word, 0 1 2 could be its vector, but hardly above a row of fractions.
        const bool fractions = holds(row, [](const std::string& cell) { return !parse_number<Index>(cell); });
        return unnamed == 1 || top.cell(0).empty() || (fractions && (dimension > 2 || !is_blank(separator)));
    }
};

}  // namespace nnc::detail
