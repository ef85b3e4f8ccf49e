#pragma once

#include <nnc/data/cells.hpp>
#include <nnc/report/escape.hpp>
#include <nnc/report/latex_characters.hpp>
#include <nnc/report/table.hpp>
#include <string>
#include <string_view>
#include <vector>

namespace nnc {
namespace detail {

/// The header and then each row, as `spell(cell, column)` gives each cell, with `between` between them.
template <class Spell>
std::vector<std::string> table_lines(const Table& table, std::string_view between, const Spell& spell) {
    std::vector<std::string> lines;
    const auto add = [&](const auto& cells) {
        require(cells.size() == table.columns.size(), "a row of table ", in_quotes(table.name), " has ", cells.size(),
                " cells for ", table.columns.size(), " columns");
        auto& line = lines.emplace_back();
        for (std::size_t i = 0; i < cells.size(); ++i) line.append(i == 0 ? "" : between).append(spell(cells[i], i));
    };
    add(table.columns);
    for (const auto& row : table.rows) add(row);
    return lines;
}

inline std::string markdown_paragraph(std::string_view words) {
    return words.empty() ? "" : escape_markdown(words) + "\n\n";
}

inline std::string html_element(std::string_view tag, std::string_view words) {
    return words.empty() ? "" : text('<', tag, '>', escape_xml(words), "</", tag, ">\n");
}

}  // namespace detail

/// The header and the cells alone. Numbers stay plain, with no stars, so that any program can read them.
inline std::string to_csv(const Table& table) {
    const auto spell = [](const Cell& cell, std::size_t) {
        return cell.numeric ? cell.text : detail::text_cell(printable(cell.text));
    };
    std::string csv;
    for (const auto& line : detail::table_lines(table, ",", spell)) csv += line + '\n';
    return csv;
}

/// A pipe table between its caption and its note.
inline std::string to_markdown(const Table& table) {
    auto lines = detail::table_lines(table, " | ", [](const Cell& cell, std::size_t) {
        const std::string words = cell.numeric ? cell.text : detail::escape_markdown(cell.text);
        return (cell.bold && !words.empty() ? "**" + words + "**" : words) + (cell.starred ? "\\*" : "");
    });
    std::string rule;
    for (std::size_t i = 0; i < table.columns.size(); ++i) {
        rule.append(i == 0 ? "" : " | ").append(table.has_numbers(i) ? "---:" : "---");
    }
    lines.insert(lines.begin() + 1, rule);
    std::string page = detail::markdown_paragraph(table.caption);
    for (const auto& line : lines) page += "| " + line + " |\n";
    return table.note.empty() ? page : page + '\n' + detail::escape_markdown(table.note) + '\n';
}

/// A `table` environment, which needs the booktabs package. Under pdflatex, a character that the document cannot
/// set appears as its code point.
inline std::string to_latex(const Table& table) {
    std::size_t cells = 0;
    const auto lines = detail::table_lines(table, " & ", [&](const Cell& cell, std::size_t column) {
        std::string words = detail::escape_latex(cell.text);
        // A heading on two lines keeps a column of numbers narrow.
        const std::size_t space = words.rfind(' ', words.find_last_not_of(' '));
        if (cells++ < table.columns.size() && space != std::string::npos && table.has_numbers(column)) {
            words = "\\shortstack[r]{" + words.replace(space, 1, "\\\\") + '}';
        }
        if (cell.numeric && words.starts_with('-')) words.replace(0, 1, "$-$");
        return (cell.bold ? "\\textbf{" + words + '}' : words) + (cell.starred ? "\\rlap{$^{*}$}" : "");
    });
    std::string page = "\\centering\\small\n\\begin{tabular}{";
    for (std::size_t i = 0; i < table.columns.size(); ++i) page += table.has_numbers(i) ? 'r' : 'l';
    page += "}\n\\toprule\n";
    for (std::size_t i = 0; i < lines.size(); ++i) page += lines[i] + (i == 0 ? " \\\\\n\\midrule\n" : " \\\\\n");
    page += "\\bottomrule\n\\end{tabular}\n";
    const std::string caption = table.caption + (table.caption.empty() || table.note.empty() ? "" : " ") + table.note;
    if (!caption.empty()) {
        const std::string words = detail::escape_latex(caption);
        // The list of tables sets the caption too, outside this environment. Each of two writes expands it once.
        if (!detail::is_ascii(words)) {
            page += "\\addtocontents{lot}{\\unexpanded{\\unexpanded{%\n" + detail::latex_declarations(words) + "}}}%\n";
        }
        page += "\\caption{" + words + "}\n";
    }
    return "\\begin{table}\n" + detail::latex_declarations(page) + page + "\\end{table}\n";
}

/// A `figure` element, with numbers in the class "n".
inline std::string to_html(const Table& table) {
    std::vector<bool> right;
    for (std::size_t i = 0; i < table.columns.size(); ++i) right.push_back(table.has_numbers(i));
    std::size_t cells = 0;
    const auto lines = detail::table_lines(table, "", [&](const Cell& cell, std::size_t column) {
        const char* tag = cells++ < right.size() ? "th" : "td";
        return text('<', tag, right[column] ? " class=\"n\">" : ">", cell.bold ? "<b>" : "",
                    detail::escape_xml(cell.text), cell.bold ? "</b>" : "", cell.starred ? "<sup>*</sup>" : "", "</",
                    tag, '>');
    });
    std::string page = "<figure>\n" + detail::html_element("figcaption", table.caption) + "<div><table>\n";
    for (const auto& line : lines) page += "<tr>" + line + "</tr>\n";
    return page + "</table></div>\n" + detail::html_element("small", table.note) + "</figure>\n";
}

}  // namespace nnc
