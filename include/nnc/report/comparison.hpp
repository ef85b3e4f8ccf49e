#pragma once

#include <cmath>
#include <nnc/eval/bootstrap.hpp>
#include <nnc/eval/compare.hpp>
#include <nnc/report/plots.hpp>
#include <nnc/report/report.hpp>
#include <string>
#include <utility>
#include <vector>

namespace nnc {

/// The labels that one system gave to a test part.
struct SystemOutput {
    std::string name{};
    Labels predicted{};
};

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

inline Figure confusion_figure(const std::string& name, const Labels& gold, const SystemOutput& system,
                               const Vocabulary& relations) {
    return {name, "Confusion matrix of " + system.name + ". Each cell is shaded by its share of the row.",
            to_svg(ConfusionPlot{score(gold, system.predicted), relations})};
}

/// Two systems on the same test part: the tables "scores", "tests" and "relations", and plots.
struct Comparison {
    McNemarVariant mcnemar = McNemarVariant::chi_square;
    PairedBootstrap bootstrap{};  ///< Run for both averages.

    Report report(const Labels& gold, const SystemOutput& first, const SystemOutput& second,
                  const Vocabulary& relations) const {
        Table scores{
            "scores", text("Scores on ", gold.size(), " rows."), {"System", "Accuracy", "Weighted F1", "Macro F1"}};
        for (const SystemOutput* system : {&first, &second}) {
            const Scores own = score(gold, system->predicted);
            scores.add(
                {system->name, percent_cell(own.accuracy), percent_cell(own.weighted.f1), percent_cell(own.macro.f1)});
        }

        Table tests{
            "tests", "The second system less the first.", {"Measure", "Difference", "Low", "High", "p", "Test"}};
        const auto add = [&](const char* measure, const F1Difference& found, const char* test) {
            Cell p = p_cell(found.p);
            p.starred = found.p < 1 - bootstrap.confidence;
            tests.add({measure, number_cell(100 * found.difference, 2), number_cell(100 * found.low, 2),
                       number_cell(100 * found.high, 2), p, test});
        };
        const McNemar paired = nnc::mcnemar(gold, first.predicted, second.predicted, mcnemar);
        const double gain =
            static_cast<double>(paired.only_second - paired.only_first) / static_cast<double>(gold.size());
        add("Accuracy", {gain, std::nan(""), std::nan(""), paired.p}, "McNemar");
        for (const auto& [measure, average] :
             {std::pair{"Weighted F1", Average::weighted}, {"Macro F1", Average::macro}}) {
            PairedBootstrap resampler = bootstrap;
            resampler.average = average;
            add(measure, resampler.test(gold, first.predicted, second.predicted), "paired bootstrap");
        }
        tests.note = text("Only the first is right on ", paired.only_first, " rows, only the second on ",
                          paired.only_second, ". ", 100 * bootstrap.confidence, "% intervals from ", bootstrap.draws,
                          " resamples. * p < ", 1 - bootstrap.confidence, ", uncorrected.");

        return {first.name + " against " + second.name,
                {},
                {{"Scores and tests", {}, {scores, tests}},
                 relation_section("relations", "F1 of each relation.", gold, {first, second}, relations),
                 {.heading = "Confusion",
                  .figures = {confusion_figure("confusion_first", gold, first, relations),
                              confusion_figure("confusion_second", gold, second, relations)}}}};
    }
};

}  // namespace nnc
