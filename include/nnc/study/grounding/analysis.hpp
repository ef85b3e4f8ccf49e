#pragma once

#include <array>
#include <nnc/stats/logistic.hpp>
#include <nnc/study/grounding/published.hpp>
#include <nnc/study/grounding/scores.hpp>
#include <utility>
#include <vector>

// Where the predictions of Table 4b are right: Tables 6 and 8.
namespace nnc::detail {

/// The slope of a system's success on the ratings of the given test rows.
template <class Ratings>
Estimate success_slope(const Ratings& ratings, const std::vector<Index>& rows, const Part& test,
                       const Labels& predicted) {
    if (predicted.empty()) return {};
    std::vector<bool> right;
    right.reserve(rows.size());
    for (const Index row : rows) right.push_back(at(test.labels, row) == at(predicted, row));
    return ClusteredTest{}.slope(take(test.compounds, rows), ratings, right);
}

template <Real T>
Table concreteness_table(const GroundingRun<T>& run, const WordRatings& ratings, const Outputs& outputs) {
    const std::size_t systems = run.images.empty() ? 1 : 2;
    Table table{"table6",
                "Table 6. Logistic regression of a right prediction on a constituent's concreteness.",
                {"Configuration", "Role", "Rows", "text slope", "text p"}};
    if (systems == 2) table.columns.insert(table.columns.end(), {"bimodal slope", "bimodal p"});
    table.note =
        "Rows: the test compounds whose constituent has a rating. * With rows that share a word taken as dependent, " +
        run.correction() + ". Blank: no estimate exists, as when the rows are separable.";
    for (std::size_t i = 0; i < outputs.size(); ++i) {
        const Part& test = run.inputs.configurations[i].data.test;
        for (const Side side : {&Compound::modifier, &Compound::head}) {
            std::vector<Index> rows;
            Sample values;
            for (Index row = 0; row < test.size(); ++row) {
                const auto rating = ratings.find(at(test.compounds, row).*side);
                if (!rating) continue;
                values.push_back(*rating);
                rows.push_back(row);
            }
            std::vector<Cell> cells{run.inputs.configurations[i].name, role_name(side), count_cell(std::ssize(rows))};
            for (std::size_t s = 0; s < systems; ++s) {
                const Estimate slope = success_slope(values, rows, test, outputs[i].systems[s].predicted);
                cells.push_back(number_cell(slope.value, 4));
                cells.back().starred = run.significant(slope.p);
                cells.push_back(p_cell(slope.p));
            }
            table.add(std::move(cells));
        }
    }
    return table;
}

template <Real T>
Table subset_table(const GroundingRun<T>& run, const Outputs& outputs) {
    Table table{
        "table8",
        "Table 8. Weighted F1 of Table 4b's models, by which constituents have images.",
        {"Configuration", "Images for", "Rows", "text", outputs.front().systems[1].name, "Change", "p", "McNemar p"}};
    table.note = "The rows for a modifier or a head include those for both. " + run.versus_note();
    for (std::size_t i = 0; i < outputs.size(); ++i) {
        const Part& test = run.inputs.configurations[i].data.test;
        const auto modifiers = look_up(run.images.front().store, constituents(test.compounds, &Compound::modifier));
        const auto heads = look_up(run.images.front().store, constituents(test.compounds, &Compound::head));
        for (std::size_t subset = 0; subset < subset_names.size(); ++subset) {
            std::vector<Index> rows;
            for (Index row = 0; row < test.size(); ++row) {
                const bool modifier = modifiers.has(row);
                const bool head = heads.has(row);
                if (std::array{true, modifier, head, modifier && head, !modifier && !head}[subset]) rows.push_back(row);
            }
            const auto among = [&](const Labels& labels) { return labels.empty() ? labels : take(labels, rows); };
            const Part some = test.take(rows);
            const Labels alone = among(outputs[i].systems[0].predicted);
            std::vector<Cell> cells{run.inputs.configurations[i].name, subset_names[subset],
                                    count_cell(std::ssize(rows)), percent_cell(weighted_f1(some.labels, alone))};
            run.add_versus(cells, some, alone, among(outputs[i].systems[1].predicted));
            table.add(std::move(cells));
        }
    }
    return table;
}

}  // namespace nnc::detail
