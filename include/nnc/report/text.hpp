#pragma once

#include <algorithm>
#include <nnc/report/escape.hpp>
#include <nnc/report/table.hpp>
#include <string>
#include <vector>

namespace nnc {

/// The table in aligned columns, for a terminal.
inline std::string to_text(const Table& table) {
    std::vector<std::vector<std::string>> lines(1);
    for (const auto& column : table.columns) lines[0].push_back(printable(column));
    for (const auto& row : table.rows) {
        auto& line = lines.emplace_back();
        for (const auto& cell : row) line.push_back(printable(cell.text) + (cell.starred ? "*" : ""));
    }
    const auto characters = [](const std::string& utf8) {
        return as_size(std::count_if(utf8.begin(), utf8.end(), [](char byte) { return (byte & 0xc0) != 0x80; }));
    };
    for (std::size_t column = 0; column < table.columns.size(); ++column) {
        std::size_t width = 0;
        for (const auto& line : lines) width = std::max(width, characters(line.at(column)));
        const bool right = table.has_numbers(column);
        for (auto& line : lines) {
            auto& cell = line[column];
            cell.insert(right ? 0 : cell.size(), width - characters(cell), ' ');
        }
    }
    std::string page = table.caption.empty() ? "" : printable(table.caption) + '\n';
    for (const auto& line : lines) {
        for (const auto& cell : line) page += "  " + cell;
        page.erase(page.find_last_not_of(' ') + 1);
        page += '\n';
    }
    return table.note.empty() ? page : page + "  " + printable(table.note) + '\n';
}

/// The tables, with a blank line between them.
inline std::string to_text(const std::vector<Table>& tables) {
    std::string page;
    for (const auto& table : tables) page += (page.empty() ? "" : "\n") + to_text(table);
    return page;
}

}  // namespace nnc
