#pragma once

#include <algorithm>
#include <cstddef>
#include <nnc/core/unicode.hpp>
#include <nnc/detail/lines.hpp>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace nnc::detail {

inline constexpr std::string_view no_break_space = "\xc2\xa0";

/// Without the spaces, no-break spaces and byte-order marks that editors and joined files leave round a cell.
inline std::string_view bare_cell(std::string_view cell) {
    const auto visible = [](char c) { return c > ' ' && c <= '~'; };
    if (!cell.empty() && visible(cell.front()) && visible(cell.back())) return cell;
    for (std::size_t before = 0; before != cell.size();) {
        before = cell.size();
        cell = trimmed(cell);
        for (const std::string_view unseen : {no_break_space, byte_order_mark}) {
            if (cell.starts_with(unseen)) cell.remove_prefix(unseen.size());
            if (cell.ends_with(unseen)) cell.remove_suffix(unseen.size());
        }
    }
    return cell;
}

/// With a plain space for each no-break space.
inline std::string with_plain_spaces(std::string_view words) {
    std::string plain;
    for (std::size_t end = 0; (end = words.find(no_break_space)) != std::string_view::npos;) {
        plain.append(words.substr(0, end)) += ' ';
        words.remove_prefix(end + no_break_space.size());
    }
    return plain.append(words);
}

/// A class or a type as a program compares it: in lower case and plain width, with no full stop at the end.
inline std::string keyword(std::string_view cell) {
    return in_form(cell.substr(0, cell.size() - (cell.ends_with('.') ? 1 : 0)), UnicodeForm::plain);
}

/// The lines of a text that is already in memory, as a LineReader would give them.
class TextLines {
public:
    explicit TextLines(std::string_view lines, Index first_number = 1)
        : rest_(lines), ending_(lines.find('\n') == std::string_view::npos ? '\r' : '\n'), number_(first_number - 1) {}

    std::optional<std::string_view> next() {
        if (rest_.empty()) return std::nullopt;
        std::string_view line = rest_.substr(0, rest_.find(ending_));
        rest_.remove_prefix(std::min(line.size() + 1, rest_.size()));
        while (line.ends_with('\r')) line.remove_suffix(1);
        ++number_;
        return line;
    }

    Index number() const { return number_; }

private:
    std::string_view rest_;
    char ending_;
    Index number_;
};

inline constexpr Index max_cells = 100000;

/// One row of a table, quoted as in RFC 4180.
struct Row {
    std::vector<std::string> cells{};  ///< Without the empty ones at the end, so a blank row has none.
    Index line = 0;
    std::string_view fault{};  ///< What is wrong with its quotes, if anything.

    Index filled() const { return std::ssize(cells) - std::count(cells.begin(), cells.end(), ""); }

    /// Empty if the row has no such cell.
    std::string_view cell(Index position) const {
        return position < 0 || position >= std::ssize(cells) ? std::string_view() : at(cells, position);
    }

    std::string shown() const {
        std::string all;
        for (const std::string& one : cells) all.append(&one == cells.data() ? "" : " | ").append(one);
        return in_quotes(all);
    }

    /// Whether it is the 0, 1, 2 that pandas writes above columns with no names.
    bool numbers_its_columns() const {
        const Index first = cell(0).empty() ? 1 : 0;
        for (Index i = first; i < std::ssize(cells); ++i) {
            if (cell(i) != std::to_string(i - first)) return false;
        }
        return std::ssize(cells) > first + 1;
    }

    /// False after the last row. A space as the separator stands for any run of spaces and tabs.
    template <class Lines>
    bool read(Lines& lines, char separator) {
        const auto first = lines.next();
        if (!first) return false;
        cells.clear();
        line = lines.number();
        fault = {};
        const bool spaced = separator == ' ';
        const std::string plain = spaced ? with_plain_spaces(*first) : "";
        const auto cell_end = [&](std::string_view rest) {
            return spaced ? rest.find_first_of(" \t") : rest.find(separator);
        };
        std::vector<bool> in_quotation;
        for (std::string_view rest = spaced ? plain : *first; fault.empty();) {
            if (spaced) rest = trimmed(rest);
            std::size_t end = cell_end(rest);
            const std::string_view bare = bare_cell(rest.substr(0, end));
            // Between tabs nothing needs quotes, so a quote alone is a word, as in a list of a corpus's tokens.
            if (bare.starts_with('"') && (bare.size() > 1 || separator != '\t')) {
                rest.remove_prefix(rest.find('"') + 1);
                cells.emplace_back(bare_cell(quoted(lines, rest, separator)));
                in_quotation.resize(cells.size());
                in_quotation.back() = true;
                end = cell_end(rest);
                if (fault.empty() && !bare_cell(rest.substr(0, end)).empty()) fault = "text follows a closing quote";
            } else {
                cells.emplace_back(bare);
            }
            if (std::ssize(cells) > max_cells) fault = "the row has more than the limit of 100000 cells";
            if (end == std::string_view::npos) break;
            rest.remove_prefix(end + 1);
        }
        if (!in_quotation.empty()) clear_missing(in_quotation);
        while (!cells.empty() && cells.back().empty()) cells.pop_back();
        return true;
    }

private:
    /// R puts every word in quotes, so a bare NA among them is a missing value.
    void clear_missing(std::vector<bool>& in_quotation) {
        in_quotation.resize(cells.size());
        for (std::size_t i = 0; i < cells.size(); ++i) {
            const std::string& one = cells[i];
            const bool bare_in_r = one.empty() || one == "NA" || one == "TRUE" || one == "FALSE" ||
                                   one.find_first_not_of("0123456789+-.,e") == std::string::npos;
            if (!in_quotation[i] && !bare_in_r) return;
        }
        for (std::size_t i = 0; i < cells.size(); ++i) {
            if (!in_quotation[i] && cells[i] == "NA") cells[i].clear();
        }
    }

    /// The text up to the closing quote, which may be on a later line. Leaves `rest` after that quote.
    template <class Lines>
    std::string quoted(Lines& lines, std::string_view& rest, char separator) {
        std::string inside;
        while (true) {
            const std::size_t quote = rest.find('"');
            inside += rest.substr(0, quote);
            if (quote != std::string_view::npos) {
                rest.remove_prefix(quote + 1);
                if (!rest.starts_with('"')) return inside;
                rest.remove_prefix(1);
                inside += '"';
                continue;
            }
            const auto more = inside.size() < max_line_length ? lines.next() : std::nullopt;
            rest = more.value_or("");
            // A line with as many cells as this row has so far is the next row, which a stray quote would swallow.
            const std::string_view swallowed = rest.substr(0, rest.find('"'));
            const Index separators = std::count(swallowed.begin(), swallowed.end(), separator);
            if (!more || separators >= std::max<Index>(1, std::ssize(cells))) break;
            inside += '\n';
        }
        fault = "a quote is never closed in this row";
        rest = {};
        return inside;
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
