#pragma once

#include <array>
#include <cmath>
#include <nnc/eval/comparison.hpp>
#include <nnc/report/plots.hpp>
#include <nnc/report/report.hpp>
#include <string>
#include <utility>
#include <vector>

namespace nnc {

/// Each gold relation's F1 under each system, as a table and as bars. Both get the given name.
inline Section relation_section(const std::string& name, const std::string& caption, const Labels& gold,
                                const std::vector<SystemOutput>& systems, const Vocabulary& relations) {
    Table table{name, caption, {"Relation", "Rows"}};
    BarPlot plot{.axis = "F1"};
    for (const auto& system : systems) {
        table.columns.push_back(system.name);
        plot.series.push_back({system.name});
        std::size_t row = 0;
        for (const ClassScore& one : score(gold, system.predicted).classes) {
            if (one.support == 0) continue;
            if (row == table.rows.size()) {
                const std::string_view relation = relation_name(relations, one.label);
                table.rows.push_back({relation, count_cell(one.support)});
                plot.groups.push_back(text(relation, " (", one.support, ')'));
            }
            table.rows[row++].push_back(percent_cell(one.f1));
            plot.series.back().values.push_back(100 * one.f1);
        }
    }
    return {"F1 by relation", {}, {table}, {{name, caption + " Test rows are in brackets.", to_svg(plot)}}};
}

/// One system's confusion matrix, under the given name.
inline Figure confusion_figure(const std::string& name, const Labels& gold, const SystemOutput& system,
                               const Vocabulary& relations) {
    return {name, "Confusion matrix of " + system.name + ". Each cell is shaded by its share of the row.",
            to_svg(ConfusionPlot{score(gold, system.predicted), relations})};
}

namespace detail {

inline Table pair_table(const ComparedSystems& compared) {
    constexpr std::array measure_names{"Accuracy", "Weighted F1", "Macro F1"};
    const std::size_t pairs = compared.pairs.size();
    const bool resampled = compared.pairs.front().on(Measure::macro_f1).bootstrap_p.has_value();
    Table table{"tests",
                "The second system less the first.",
                {"Measure", "First", "Second", "Difference", "Low", "High", "p", "Holm p", "McNemar p"}};
    if (resampled) table.columns.emplace_back("Bootstrap p");
    for (std::size_t measure = 0; measure < measure_names.size(); ++measure) {
        for (const SystemPair& pair : compared.pairs) {
            const CorrectedDifference& found = pair.differences[measure];
            std::vector<Cell> row{measure_names[measure], compared.systems[pair.first].name,
                                  compared.systems[pair.second].name};
            for (const double share : {found.difference, found.low, found.high})
                row.push_back(number_cell(100 * share, 2));
            row.push_back(p_cell(found.p));
            row.emplace_back(p_cell(found.holm_p)).starred = found.significant;
            row.push_back(p_cell(measure == 0 ? pair.mcnemar.p : std::nan("")));
            if (resampled) row.push_back(p_cell(found.bootstrap_p.value_or(std::nan(""))));
            table.add(std::move(row));
        }
    }
    table.note = text("p and the ", 100 * compared.confidence,
                      "% interval take rows with a shared modifier or head as ", "dependent; McNemar's test ",
                      resampled ? "and the bootstrap do" : "does", " not. * p < ", 1 - compared.confidence,
                      " after Holm's correction for ", pairs, pairs == 1 ? " pair" : " pairs", " on each measure.");
    if (pairs == 1) {
        const McNemar& only = compared.pairs.front().mcnemar;
        table.note +=
            text(" Only the first is right on ", only.only_first, " rows, only the second on ", only.only_second, '.');
    }
    return table;
}

}  // namespace detail

/// The tables "scores", "tests" (if there is a pair) and "relations", and plots, as a report of the kind "comparison".
inline Report comparison_report(const ComparedSystems& compared, const Vocabulary& relations) {
    const Labels& gold = compared.gold;
    Table scores{
        "scores", text("Scores on ", gold.size(), " rows."), {"System", "Accuracy", "Weighted F1", "Macro F1"}};
    Section confusion{"Confusion"};
    std::string title;
    for (const SystemOutput& system : compared.systems) {
        const Scores own = score(gold, system.predicted);
        scores.add(
            {system.name, percent_cell(own.accuracy), percent_cell(own.weighted.f1), percent_cell(own.macro.f1)});
        confusion.figures.push_back(confusion_figure(text("confusion_", scores.rows.size()), gold, system, relations));
        title += (title.empty() ? "" : " against ") + system.name;
    }
    Section tests{"Scores and tests", {}, {scores}};
    if (!compared.pairs.empty()) tests.tables.push_back(detail::pair_table(compared));
    return {
        .title = title,
        .sections = {tests, relation_section("relations", "F1 of each relation.", gold, compared.systems, relations),
                     confusion},
        .kind = "comparison"};
}

}  // namespace nnc
