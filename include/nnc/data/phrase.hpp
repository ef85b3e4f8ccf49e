#pragma once

#include <functional>
#include <istream>
#include <nnc/core/error.hpp>
#include <nnc/data/cells.hpp>
#include <nnc/data/columns.hpp>
#include <nnc/data/compound.hpp>
#include <nnc/data/table_row.hpp>
#include <nnc/detail/file_start.hpp>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

namespace nnc {

namespace detail {

/// A table of phrases that arrives a line at a time. Unless the first is a header, each line has its own separator.
class TypedPhrases : public TableRow {
public:
    TypedPhrases(std::string source, TableOptions options)
        : TableRow(std::move(source), phrase_columns(), std::move(options)) {}

    /// Nothing for a header or a blank line.
    std::optional<Compound> take(std::string_view line, Index number) {
        if (bare_cell(line).empty()) return std::nullopt;
        if (!has_header()) lay_out(line, number);
        TextLines lines(line, number);
        if (!read(lines)) return std::nullopt;
        if (!has_header()) expect_only_data();
        return compound();
    }
};

/// Reads a line, and nothing past its end, which is LF, CRLF or CR. `last` is the last character read.
inline bool read_typed_line(std::istream& in, std::string& line, char& last, std::size_t longest) {
    line.clear();
    for (char before = last; line.size() <= longest && in.get(last); before = last) {
        if (last == '\n' && before == '\r') continue;
        if (last == '\n' || last == '\r') return true;
        line += last;
    }
    return !line.empty();
}

}  // namespace detail

/// A compound as people type it: two words, parted by a tab, or else by a semicolon, a comma, spaces or an underscore.
inline Compound parse_phrase(std::string_view typed) {
    std::optional<Compound> compound;
    try {
        compound = detail::TypedPhrases("", {.header = false}).take(typed, 1);
    } catch (const Error&) {
        compound.reset();  // The reader's message speaks of lines and columns, and a typed phrase has none.
    }
    require(compound.has_value(), in_quotes(detail::trimmed(typed)),
            " is not two words; if one has a space in it, put a comma or a tab between them");
    return *compound;
}

/// Reads a table as `read_phrases` does, but calls `visit` on each compound as soon as its line has been typed. A bad
/// line's error is thrown; or if `refused` is given it goes there, and the lines after it are still read.
inline void for_each_phrase(std::istream& in, const std::string& name,
                            const std::function<void(const Compound&)>& visit, const TableOptions& options = {},
                            const std::function<void(const Error&)>& refused = {}) {
    constexpr std::size_t longest = 4096;
    detail::TypedPhrases table(name, options);
    std::string line;
    char last = 0;
    for (Index number = 1; detail::read_typed_line(in, line, last, longest); ++number) {
        if (number == 1) detail::require_text(line, name);
        require(line.size() <= longest, name, ", line ", number, ": the line is longer than ", longest, " bytes");
        if (line.starts_with(detail::byte_order_mark)) line.erase(0, detail::byte_order_mark.size());
        std::optional<Compound> compound;
        try {
            compound = table.take(line, number);
        } catch (const Error& error) {
            if (!refused) throw;
            refused(error);
        }
        if (compound) visit(*compound);
    }
    require(in.eof(), "cannot read ", name);
}

}  // namespace nnc
