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
    constexpr std::streamsize longest = 4096;
    std::string buffer(longest + 1, '\0');
    detail::TypedPhrases table(name, options);
    Index number = 1;
    for (; in.getline(buffer.data(), longest + 1); ++number) {
        std::string_view line(buffer.data(), as_size(in.gcount() - (in.eof() ? 0 : 1)));
        if (number == 1) detail::require_text(line, name);
        if (line.starts_with(detail::byte_order_mark)) line.remove_prefix(detail::byte_order_mark.size());
        if (line.ends_with('\r')) line.remove_suffix(1);
        std::optional<Compound> compound;
        try {
            require(line.find('\r') == std::string_view::npos, name, ", line ", number,
                    ": lines must end in a line feed, not in a carriage return alone");
            compound = table.take(line, number);
        } catch (const Error& error) {
            if (!refused) throw;
            refused(error);
        }
        if (compound) visit(*compound);
    }
    require(in.eof(), name, ", line ", number, ": the line is longer than ", longest, " bytes, or cannot be read");
}

}  // namespace nnc
