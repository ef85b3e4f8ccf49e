#pragma once

#include <cstddef>
#include <filesystem>
#include <istream>
#include <memory>
#include <nnc/data/columns.hpp>
#include <nnc/data/table_row.hpp>
#include <nnc/detail/lines.hpp>
#include <nnc/detail/unpacker.hpp>
#include <string>
#include <string_view>
#include <utility>

namespace nnc {

/// Reads chosen columns of a table as people, spreadsheets, R and pandas save it: with tabs, commas, semicolons or
/// spaces, quotes, blank rows, and perhaps a header with titles above it. With no header and no options, the file holds
/// just these columns, in this order.
///
///     TableReader table(path, {column("word"), column("rating", "conc.m")});
///     while (table.next()) ratings[table.word(0)] = table.number(1);
class TableReader : public TableRow {
public:
    /// The file may be gzipped if the program includes <nnc/io.hpp>.
    TableReader(const std::filesystem::path& path, Columns columns, TableOptions options = {})
        : TableRow(path.string(), std::move(columns), std::move(options)),
          file_(detail::open_text(path)),
          lines_(*file_, name()) {
        lay_out(opening());
    }

    /// `in` must outlive the reader, and `stream_name` is what messages call it.
    TableReader(std::istream& in, std::string stream_name, Columns columns, TableOptions options = {})
        : TableRow(std::move(stream_name), std::move(columns), std::move(options)), lines_(in, name()) {
        lay_out(opening());
    }

    /// Moves to the next row of data, whose required cells are all filled. False after the last.
    bool next() { return read(lines_); }

private:
    /// The first lines, as many as are whole, but at least a part of one.
    std::string_view opening() {
        constexpr std::size_t most = 1U << 16U;
        const std::string_view head = lines_.bytes().peek(most).substr(0, most);
        return head.size() < most ? head : head.substr(0, head.find_last_of("\r\n"));
    }

    std::unique_ptr<std::istream> file_;
    detail::LineReader lines_;
};

}  // namespace nnc
