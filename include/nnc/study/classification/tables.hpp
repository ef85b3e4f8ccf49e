#pragma once

#include <cmath>
#include <nnc/report/table.hpp>
#include <nnc/stats/sample.hpp>
#include <nnc/study/classification/study.hpp>
#include <string>
#include <vector>

namespace nnc {
namespace detail {

template <Real T>
Table data_table(const Classification<T>& result) {
    const auto& overlap = result.overlap;
    Table table{"data",
                result.folds > 1 ? text("Data, summed over ", result.folds, " folds") : "Data",
                {"train", "val", "test", "shared compounds", "shared modifiers", "shared heads"}};
    table.add({count_cell(result.train_rows), count_cell(result.val_rows), count_cell(result.test.size()),
               count_cell(overlap.compounds), count_cell(overlap.modifiers), count_cell(overlap.heads)});
    table.note = "Shared: in both train and test.";
    if (overlap.twins > 0) table.note += text(' ', overlap.twins, " unseen test words have a training word's vector.");
    return table;
}

template <Real T>
Table store_table(const Classification<T>& result) {
    Table table{"coverage", "Coverage", {"vectors", "of", "distinct", "exact", "by key rule", "missing", "found %"}};
    for (const auto& [name, role, coverage] : result.stores) {
        table.add({name, role, count_cell(coverage.words()), count_cell(coverage.exact), count_cell(coverage.by_rule),
                   count_cell(std::ssize(coverage.missing)),
                   percent_cell(static_cast<double>(coverage.found()) / static_cast<double>(coverage.words()))});
    }
    for (const auto& channel : result.model.channels) {
        if (channel.triples == 0) continue;
        table.note += text(table.note.empty() ? "" : " ", "The composer for ", channel.record.name, " had ",
                           channel.triples, " triples.");
        const auto lacking = channel.without_matrix(result.test.compounds).size();
        if (lacking > 0 && result.folds == 1)
            table.note += text(' ', lacking, " test compounds have no matrix, and get the fallback.");
    }
    if (result.folds > 1 && !table.note.empty()) table.note = "In the last fold: " + table.note;
    return table;
}

template <Real T>
Table system_table(const Classification<T>& result) {
    Table table{"scores",
                "Scores on the test part",
                {"classifier", "accuracy", "weighted F1", "macro F1", "McNemar p", "Holm p"}};
    for (std::size_t s = 0; s < result.systems.size(); ++s) {
        const Scores& scores = result.systems[s].scores;
        const auto p = [&](const Sample& values) { return p_cell(s == 0 ? std::nan("") : values[s - 1]); };
        table.add({result.systems[s].name, percent_cell(scores.accuracy), percent_cell(scores.weighted.f1),
                   percent_cell(scores.macro.f1), p(result.p), p(result.holm_p)});
    }
    table.note = "Each p is against the first row.";
    if (const auto& quality = result.systems.front().quality) {
        table.note += text(" Log loss ", number_cell(quality->log_loss, 3).text, ", calibration error ",
                           percent_cell(quality->calibration_error).text, "%.");
    }
    return table;
}

template <Real T>
Table fit_table(const Classification<T>& result) {
    Table table{"fit",
                result.folds > 1 ? "Fit of the last fold" : "Fit",
                {"converged"},
                {{result.model.converged() ? "yes" : "NO"}},
                "Settings: " + result.model.settings + '.'};
    for (const auto& [name, value] : result.model.classifier.figures) {
        table.columns.push_back(name);
        table.rows[0].push_back(number_cell(value, value == std::round(value) ? 0 : value < 100 ? 4 : 2));
    }
    return table;
}

template <Real T>
Table per_relation_table(const Classification<T>& result) {
    Table table{"relations", "By relation", {"relation", "precision", "recall", "F1", "support"}};
    for (const auto& one : result.systems.front().scores.classes) {
        table.add({result.model.relations[one.label], percent_cell(one.precision), percent_cell(one.recall),
                   percent_cell(one.f1), count_cell(one.support)});
    }
    return table;
}

}  // namespace detail

template <Real T>
std::vector<Table> tables_of(const Classification<T>& result) {
    std::vector<Table> tables{detail::data_table(result)};
    if (!result.stores.empty()) tables.push_back(detail::store_table(result));
    if (!result.model.channels.empty()) tables.push_back(detail::fit_table(result));
    tables.push_back(detail::system_table(result));
    tables.push_back(detail::per_relation_table(result));
    return tables;
}

}  // namespace nnc
