#pragma once

#include <algorithm>
#include <cstddef>
#include <nnc/detail/lines.hpp>
#include <string>
#include <string_view>
#include <vector>

namespace nnc::detail {

/// Without the spaces, no-break spaces and byte-order marks that editors and joined files leave round a cell.
inline std::string_view bare_cell(std::string_view cell) {
    for (std::size_t before = 0; before != cell.size();) {
        before = cell.size();
        cell = trimmed(cell);
        for (const std::string_view unseen : {std::string_view("\xc2\xa0"), byte_order_mark}) {
            if (cell.starts_with(unseen)) cell.remove_prefix(unseen.size());
            if (cell.ends_with(unseen)) cell.remove_suffix(unseen.size());
        }
    }
    return cell;
}

/// One row of a table, quoted as in RFC 4180.
struct Row {
    std::vector<std::string> cells{};  ///< Without the empty ones at the end, so a blank row has none.
    Index line = 0;
    std::string_view fault{};  ///< What is wrong with its quotes, if anything.

    Index filled() const { return std::ssize(cells) - std::count(cells.begin(), cells.end(), ""); }

    /// False after the last row.
    bool read(LineReader& lines, char separator) {
        const auto first = lines.next();
        if (!first) return false;
        cells.clear();
        line = lines.number();
        fault = {};
        for (std::string_view rest = *first; fault.empty();) {
            std::size_t end = rest.find(separator);
            const std::string_view cell = bare_cell(rest.substr(0, end));
            if (cell.starts_with('"')) {
                rest.remove_prefix(rest.find('"') + 1);
                cells.emplace_back(bare_cell(quoted(lines, rest)));
                end = rest.find(separator);
                if (!bare_cell(rest.substr(0, end)).empty()) fault = "text follows a closing quote";
            } else {
                cells.emplace_back(cell);
            }
            if (cells.size() > max_cells) fault = "the row has more than the limit of 100000 cells";
            if (end == std::string_view::npos) break;
            rest.remove_prefix(end + 1);
        }
        while (!cells.empty() && cells.back().empty()) cells.pop_back();
        return true;
    }

private:
    static constexpr std::size_t max_cells = 100000;

    /// The text up to the closing quote, which may be on a later line. Leaves `rest` after that quote.
    std::string quoted(LineReader& lines, std::string_view& rest) {
        std::string cell;
        while (true) {
            const std::size_t quote = rest.find('"');
            cell += rest.substr(0, quote);
            if (quote == std::string_view::npos) {
                const auto more = cell.size() < max_line_length ? lines.next() : std::nullopt;
                rest = more.value_or("");
                if (!more) break;
                cell += '\n';
            } else {
                rest.remove_prefix(quote + 1);
                if (!rest.starts_with('"')) return cell;
                rest.remove_prefix(1);
                cell += '"';
            }
        }
        fault = "a quote is never closed";
        return cell;
    }
};

inline bool looks_like_formula(std::string_view cell) {
    const std::size_t first = cell.find_first_not_of('\'');
    return first != std::string_view::npos && first == cell.find_first_of("=+-@");
}

/// A user's text as a cell of a table: quoted if need be, and behind an apostrophe if a spreadsheet would run it.
inline std::string text_cell(std::string_view word) {
    std::string cell = looks_like_formula(trimmed(word)) ? "'" : "";
    for (const char c : word) cell.append(c == '"' ? 2 : 1, c);
    return word.find_first_of("\t,;\"\r\n") == std::string_view::npos ? cell : '"' + cell + '"';
}

/// Undoes the apostrophe of `text_cell`.
inline std::string_view unguarded(std::string_view cell) {
    return cell.substr(cell.starts_with('\'') && looks_like_formula(cell) ? 1 : 0);
}

}  // namespace nnc::detail
