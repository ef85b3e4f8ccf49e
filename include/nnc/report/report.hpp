#pragma once

#include <filesystem>
#include <nnc/core/error.hpp>
#include <nnc/report/folder.hpp>
#include <nnc/report/formats.hpp>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace nnc {

/// A plot in a report.
struct Figure {
    std::string name{};     ///< The stem of its file.
    std::string caption{};  ///< Shown above it.
    std::string svg{};      ///< From `to_svg`. It alone goes into the page as markup.
};

/// On the page, a section's tables and figures stand side by side as far as they fit.
struct Section {
    std::string heading{};                  ///< Also a link at the top of the page.
    std::vector<std::string> paragraphs{};  ///< Plain text, shown first.
    std::vector<Table> tables{};            ///< Shown next.
    std::vector<Figure> figures{};          ///< Shown last.
};

/// A file that goes with a report and is not on its page, such as a long table.
struct Attachment {
    std::string name{};     ///< Made of a-z, 0-9, _ and -, and ending in .csv, .md, .tex or .svg.
    std::string content{};  ///< Written as it is.
};

/// The results of a run, apart from any format.
struct Report {
    std::string title{};                    ///< Of the page.
    std::vector<std::string> notes{};       ///< What to know before the figures: inputs, omissions, warnings.
    std::vector<Section> sections{};        ///< In the order of the page.
    std::vector<Attachment> attachments{};  ///< Further files.
    std::string kind = "report";  ///< A report replaces only an earlier one of its kind. Made of a-z, 0-9, _ and -.

    /// The table of this name, in any section.
    const Table& table(std::string_view name) const {
        for (const auto& section : sections) {
            for (const auto& one : section.tables) {
                if (one.name == name) return one;
            }
        }
        fail("the report has no table ", in_quotes(name));
    }
};

/// One page that needs no other file, and runs no script.
inline std::string to_html(const Report& report) {
    constexpr std::string_view head = R"(<!DOCTYPE html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<style>
body { font: 15px/1.5 system-ui, sans-serif; color: #222; background: #fff; max-width: 96rem; margin: 2rem auto;
       padding: 0 1.5rem }
h1 { line-height: 1.2 }
h2 { font-size: 1.25rem; margin-top: 2.5rem; border-bottom: 1px solid #ccc }
p, li { max-width: 52rem; overflow-wrap: anywhere }
a { color: #0060a0 }
nav, .row { display: flex; flex-wrap: wrap; align-items: flex-start; gap: .5rem 2.5rem }
nav { gap: .2rem 1.2rem }
figure { margin: 0; min-width: min(24rem, 100%); max-width: 100% }
figure > div { overflow-x: auto }
figcaption, small { display: block; width: 0; min-width: 100%; margin: .4rem 0 }
figcaption { font-size: 14px; font-weight: 600; min-height: 3em; display: flex; align-items: end }
small { color: #555 }
table { border-collapse: collapse; border-block: 2px solid #222; font-size: 13px; font-variant-numeric: tabular-nums }
th, td { padding: .2rem .5rem; text-align: left }
th { border-bottom: 1px solid #222; vertical-align: bottom; height: 3em }
th.n { width: 0 }
tr:nth-child(2n + 3) { background: #f3f5f7 }
td:first-child, td.n { white-space: nowrap }
.n { text-align: right }
sup { display: inline-block; width: 0; font-size: inherit; vertical-align: baseline }
svg { max-width: 100%; height: auto }
</style>
)";
    using detail::html_element;
    std::string page = std::string(head) + html_element("title", report.title) + html_element("h1", report.title);
    page += "<ul>\n";
    for (const auto& note : report.notes) page += html_element("li", note);
    page += "</ul>\n<nav>\n";
    for (std::size_t i = 0; i < report.sections.size(); ++i) {
        page += text("<a href=\"#s", i, "\">", detail::escape_xml(report.sections[i].heading), "</a>\n");
    }
    page += "</nav>\n";
    for (std::size_t i = 0; i < report.sections.size(); ++i) {
        const Section& section = report.sections[i];
        page += text("<section id=\"s", i, "\">\n", html_element("h2", section.heading));
        for (const auto& paragraph : section.paragraphs) page += html_element("p", paragraph);
        page += "<div class=\"row\">\n";
        for (const auto& table : section.tables) page += to_html(table);
        for (const auto& figure : section.figures) {
            page += "<figure>\n" + html_element("figcaption", figure.caption) + figure.svg + "</figure>\n";
        }
        page += "</div>\n</section>\n";
    }
    return page + "</html>\n";
}

/// The figures are links to the files that `write_report` makes.
inline std::string to_markdown(const Report& report) {
    std::string page = "# " + detail::markdown_paragraph(report.title);
    for (const auto& note : report.notes) page += detail::markdown_paragraph(note);
    for (const auto& section : report.sections) {
        page += "## " + detail::markdown_paragraph(section.heading);
        for (const auto& paragraph : section.paragraphs) page += detail::markdown_paragraph(paragraph);
        for (const auto& table : section.tables) page += to_markdown(table) + '\n';
        for (const auto& figure : section.figures) {
            page +=
                detail::markdown_paragraph(figure.caption) + text("![", figure.name, "](", figure.name, ".svg)\n\n");
        }
    }
    return page;
}

/// Writes index.html and report.md, each table as NAME.md, NAME.csv and NAME.tex, each figure as NAME.svg, and the
/// attachments. They replace the whole of an earlier report of the same kind, and nothing else. It is an error, and
/// nothing changes, if the folder holds another kind of report, if a file of the earlier one has been edited or is
/// among the run's `inputs`, or if another file is in the way. Call `prepare_report_folder` before long work.
inline void write_report(const std::filesystem::path& folder, const Report& report,
                         const std::vector<std::filesystem::path>& inputs = {}) {
    detail::FileContents files;
    const auto add = [&](const std::string& stem, const char* extension, std::string content) {
        const std::string name = stem + extension;
        require(detail::is_report_file(name), "the name of a table, a figure or an attachment must be made of a-z, ",
                "0-9, _ and -, and its file must end in .csv, .md, .tex or .svg, but one is ", in_quotes(name));
        require(files.emplace(name, std::move(content)).second, "a report has two files named ", name);
    };
    add("index", ".html", to_html(report));
    add("report", ".md", to_markdown(report));
    for (const auto& section : report.sections) {
        for (const auto& table : section.tables) {
            add(table.name, ".md", to_markdown(table));
            add(table.name, ".csv", to_csv(table));
            add(table.name, ".tex", to_latex(table));
        }
        for (const auto& figure : section.figures) add(figure.name, ".svg", figure.svg);
    }
    for (const auto& attachment : report.attachments) add(attachment.name, "", attachment.content);
    detail::ReportFolder(folder, report.kind, inputs).replace(files);
}

}  // namespace nnc
