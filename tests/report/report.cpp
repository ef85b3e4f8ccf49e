#include <nnc/report/plots.hpp>
#include <nnc/report/report.hpp>
#include <nnc/report/text.hpp>
#include "support.hpp"

namespace report_tests {
using namespace nnc;
using support::contains;

Table small_table() {
    Table table{"scores", "R&D scores", {"Relation", "F1"}, {}, "Of 5% of the rows."};
    Cell best = number_cell(-1.25, 2);
    best.bold = best.starred = true;
    table.add({"WHOLE+PART_OR&MEMBER", best});
    table.add({"=1+1, \"so\"", number_cell(std::nan(""), 1)});
    return table;
}

TEST_CASE("a caption or a column's name cannot send a terminal a control character") {
    CHECK(to_text(Table{.caption = "a\x1b[2J", .columns = {"b\nc"}}) == "a [2J\n  b c\n");
}

TEST_CASE("a table in each format") {
    CHECK(to_csv(small_table()) == "Relation,F1\nWHOLE+PART_OR&MEMBER,-1.25\n\"'=1+1, \"\"so\"\"\",\n");
    CHECK(to_markdown(small_table()) == R"(R\&D scores

| Relation | F1 |
| --- | ---: |
| WHOLE+PART\_OR\&MEMBER | **-1.25**\* |
| =1+1, "so" |  |

Of 5% of the rows.
)");
    CHECK(to_latex(small_table()) == R"(\begin{table}
\centering\small
\begin{tabular}{lr}
\toprule
Relation & F1 \\
\midrule
WHOLE+PART\_OR\&MEMBER & \textbf{$-$1.25}\rlap{$^{*}$} \\
=1+1, "so" &  \\
\bottomrule
\end{tabular}
\caption{R\&D scores Of 5\% of the rows.}
\end{table}
)");
    CHECK(
        contains(to_latex({.columns = {"Test rows"}, .rows = {{count_cell(1)}}}), R"(\shortstack[r]{Test\\rows} \\)"));
    CHECK(!contains(to_latex({.columns = {"Rows "}, .rows = {{1}}}), "shortstack"));
    CHECK(contains(to_html(small_table()),
                   "<tr><th>Relation</th><th class=\"n\">F1</th></tr>\n"
                   "<tr><td>WHOLE+PART_OR&amp;MEMBER</td><td class=\"n\"><b>-1.25</b><sup>*</sup></td></tr>"));
}

TEST_CASE("a LaTeX table gives pdflatex a command for each character beyond ASCII") {
    const std::string table = to_latex({.caption = "ą", .columns = {"目的"}, .rows = {{"x≥α"}, {"Öl🙂"}}});
    CHECK(contains(table, "x≥α \\\\\nÖl🙂 \\\\"));
    for (const std::string command : {R"(目}\endcsname{{[U+76EE]}})", R"(≥}\endcsname{\ensuremath{\geq}})",
                                      R"(α}\endcsname{\ensuremath{\alpha}})", R"(🙂}\endcsname{{[U+1F642]}})"}) {
        CHECK(contains(table, R"(\expandafter\providecommand\csname u8:\detokenize{)" + command));
    }
    CHECK(contains(table, R"(\def\csname u8:\detokenize{ą}\endcsname{\UseTextSymbol{T1}{\k{a}}})"));
}

TEST_CASE("a LaTeX table of any characters compiles" * doctest::skip(std::getenv("NNC_PDFLATEX") == nullptr)) {
    std::string document = R"(\documentclass{article}\usepackage{booktabs}\begin{document}\listoftables)";
    for (const wchar_t block :
         {0x0, 0x100, 0x200, 0x300, 0x400, 0x1e00, 0x2000, 0x2100, 0x2200, 0x7600, 0xfb00, 0x1f600}) {
        std::wstring points;
        for (wchar_t point = block; point < block + 0x100; ++point) points += {point, L' '};
        const std::string words = detail::encode_utf8(points);
        Cell bold = words;
        bold.bold = true;
        document += to_latex({.caption = words, .columns = {words, words}, .rows = {{bold, 1}}}) + "\\clearpage\n";
    }
    const support::Scratch scratch;
    scratch.write("paper.tex", document + "\\end{document}\n");
    const std::string once = text(std::getenv("NNC_PDFLATEX"), " -halt-on-error -interaction=nonstopmode paper.tex");
    const auto done = support::run(text("cd ", scratch.root(), " && ", once, " && ", once));
    CHECK_MESSAGE(done.succeeded, done.out);
}

TEST_CASE("a table takes plain numbers") {
    Table table{.columns = {"a", "b", "c", "d"}};
    table.add({"text", 0.7, 12, 0});
    table.add({0.7F, 2.0 / 3, std::size_t{18'446'744'073'709'551'615U}, -0.0});
    table.add({123456.7, -1.5e-9, std::nan(""), short{-3}});
    CHECK(to_csv(table) == "a,b,c,d\ntext,0.7,12,0\n0.7,0.6667,18446744073709551615,0\n123457,-1.5e-09,,-3\n");
    CHECK(table.rows[0][3].numeric);
    Table pair{.columns = {"a", "b"}};
    pair.add({3, 0});
    pair.add({2, 0.5});
    CHECK(to_csv(pair) == "a,b\n3,0\n2,0.5\n");
}

TEST_CASE("words stay text in every format") {
    CHECK(printable("Öl\r\n\x1b") == "Öl   ");
    CHECK(printable("caf\xe9") == "caf\uFFFD");
    CHECK(detail::escape_xml("<a b='c'>&\"") == "&#60;a b=&#39;c&#39;&#62;&amp;&#34;");
    CHECK(detail::escape_markdown("[a](b)|`c`\n<i>") == R"(\[a\](b)\|\`c\` \<i\>)");
    CHECK(detail::escape_markdown("- a-b") == R"(\- a-b)");
    CHECK(detail::escape_markdown("12. of 1.5") == R"(12\. of 1.5)");
    CHECK(detail::escape_latex(R"([x]\y{~}--$#)") == R"({[}x{]}\textbackslash{}y\{\textasciitilde{}\}-{}-\$\#)");
}

TEST_CASE("plots put their marks where the axis says") {
    // Each axis is 480 px long, and starts 20 px to the right of the labels.
    const std::string bars = to_svg(BarPlot{"F1", {"", ""}, {{"text", {25, std::nan("")}}, {"both", {100, 50}}}});
    CHECK(contains(bars, "x='20.0' y='55.0' width='120.0'"));
    CHECK(contains(bars, "x='20.0' y='104.0' width='240.0'"));
    CHECK(!contains(bars, "nan"));

    const std::string dots = to_svg(ScatterPlot{{"n", true}, {"r"}, {1, 10, 1000}, {-2, 0, 2}});
    CHECK(contains(dots, "cx='240.0' cy='187.0'"));
    CHECK(contains(dots, ">100</text>"));

    const std::string boxes = to_svg(BoxPlot{{"rank"}, {{"", {0, 25, 50, 75, 100}}, {"", {}}}});
    CHECK(contains(boxes, "x='140.0' y='14.0' width='240.0'"));
    CHECK(contains(boxes, "M44.0 23.0L476.0 23.0"));

    const std::string matrix = to_svg(ConfusionPlot{score({0, 0, 0, 1}, {1, 1, 1, 1}), {"a", "b"}});
    CHECK(contains(matrix, "translate(83.2 59.2)' y='4' text-anchor='middle' fill='#fff'>3<"));
}

TEST_CASE("a line plot joins its points, and leaves a gap at NaN") {
    const std::string svg =
        to_svg(LinePlot{{"rows", true}, {"F1"}, {1, 10, 100, 1000}, {{"<svm>", {0, 50, std::nan(""), 100}}}});
    CHECK(contains(svg, "M80.0 378.0L240.0 205.0"));
    CHECK(contains(svg, "cx='560.0' cy='32.0'"));
    CHECK(!contains(svg, "L560.0 32.0' stroke='#0072b2'"));
    CHECK(!contains(svg, "nan"));
    CHECK(!contains(svg, "<svm>"));
    CHECK(!contains(to_svg(LinePlot{}), "nan"));
    CHECK_ERROR(to_svg(LinePlot{.x = {1}, .series = {{"s", {1, 2}}}}), "2 values for 1 points");
}

TEST_CASE("plots take empty and constant data, and refuse what cannot be drawn") {
    for (const Sample& values : {Sample{}, Sample{0}, Sample{7e20, 7e20}, Sample{-3, -3}}) {
        const std::string svg =
            to_svg(ScatterPlot{.x = values, .y = values}) + to_svg(BoxPlot{.series = {{"", values}}});
        CHECK(!contains(svg, "nan"));
        CHECK(!contains(svg, "inf"));
    }
    CHECK_ERROR(to_svg(ScatterPlot{{"n", true}, {}, {0}, {1}}), "positive values");
    CHECK_ERROR(to_svg(BarPlot{"", {"a"}, {{"s", {1, 2}}}}), "2 values for 1 groups");
    CHECK_ERROR(to_svg(BarPlot{"", {"a"}, {{"s", {HUGE_VAL}}}}), "cannot plot");
    CHECK_ERROR(to_svg(ConfusionPlot{score({0}, {1}), {"a"}}), "label 1 is not among");
}

TEST_CASE("a report is written whole, with no word of the user's as markup") {
    const std::string word = "<u>";
    const std::string svg =
        to_svg(BarPlot{word, {word}, {{word, {1}}}}) + to_svg(ConfusionPlot{score({0}, {0}), {word}});
    Report report{
        word, {word}, {{word, {word}, {small_table(), {"t", word, {word}, {{word}}, word}}, {{"f", word, svg}}}}};
    const support::Scratch scratch;
    write_report(scratch / "new/out", report);
    CHECK(support::contents(scratch / "new/out/scores.csv") == to_csv(report.table("scores")));
    CHECK(support::contents(scratch / "new/out/f.svg") == svg);
    CHECK(contains(support::contents(scratch / "new/out/index.html"), svg));
    for (const std::string file : {"index.html", "report.md", "t.md", "t.tex"}) {
        const std::string written = support::contents(scratch / ("new/out/" + file));
        CHECK(!written.empty());
        CHECK(!contains(written, word));
    }

    CHECK_ERROR(report.table("other"), "no table");
    CHECK_ERROR(write_report(scratch / "new/out/f.svg", report), "cannot make the folder");
    report.sections[0].tables[1].name = "scores";
    CHECK_ERROR(write_report(scratch / "second", report), "two files named scores.md");
    report.sections[0].tables[1].name = "../t";
    CHECK_ERROR(write_report(scratch / "second", report), "must be made of");
    CHECK(!std::filesystem::exists(scratch / "second"));
}

}  // namespace report_tests
