#pragma once

#include <cmath>
#include <nnc/report/comparison.hpp>
#include <nnc/report/table.hpp>
#include <nnc/stats/sample.hpp>
#include <nnc/study/classification/study.hpp>
#include <sstream>
#include <string>
#include <vector>

namespace nnc {
/// How many distinct words each store has, in each role.
inline Table coverage_table(const std::vector<StoreUse>& stores) {
    Table table{"coverage", "Coverage", {"vectors", "of", "distinct", "exact", "by key rule", "missing", "found %"}};
    for (const auto& [name, role, coverage] : stores) {
        table.add({name, role, count_cell(coverage.words()), count_cell(coverage.exact), count_cell(coverage.by_rule),
                   count_cell(coverage.words() - coverage.found()),
                   percent_cell(static_cast<double>(coverage.found()) / static_cast<double>(coverage.words()))});
    }
    return table;
}

namespace detail {

template <Real T>
Table data_table(const Classification<T>& result) {
    const auto& overlap = result.shared;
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
    Table table = coverage_table(result.stores);
    for (const auto& channel : result.model.channels) {
        if (channel.learned.size() == 0) continue;
        table.note += text(table.note.empty() ? "" : " ", "The composer for ", channel.record.name, " had ",
                           channel.learned.size(), " triples.");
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
                {"classifier", "accuracy", "weighted F1", "macro F1", "p", "Holm p", "F1 p", "McNemar p"}};
    for (std::size_t s = 0; s < result.systems.size(); ++s) {
        const Scores& scores = result.systems[s].scores;
        const auto test = s > 0 ? result.tests[s - 1] : typename Classification<T>::Test{NAN, NAN, NAN, NAN};
        table.add({result.systems[s].name, percent_cell(scores.accuracy), percent_cell(scores.weighted.f1),
                   percent_cell(scores.macro.f1), p_cell(test.p), p_cell(test.holm_p), p_cell(test.f1_p),
                   p_cell(test.mcnemar_p)});
    }
    table.note = "Against the first row. p is of accuracy; all but McNemar's take rows that share a word as dependent.";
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
                result.model.settings.empty() ? "" : "Settings: " + result.model.settings};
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
        table.add({result.relations[one.label], percent_cell(one.precision), percent_cell(one.recall),
                   percent_cell(one.f1), count_cell(one.support)});
    }
    return table;
}

/// The items of a fold's settings that some other fold lacks, which are those that a search chose.
inline std::string own_settings(const std::vector<Evaluation::Fold>& folds, std::string settings) {
    const auto items = [](std::string list) {
        std::replace_if(
            list.begin(), list.end(), [](char c) { return c == ',' || c == ';'; }, ' ');
        return ' ' + list + ' ';
    };
    std::istringstream own(items(std::exchange(settings, "")));
    for (std::string item; own >> item;) {
        const auto lacks = [&](const auto& fold) {
            return items(fold.settings).find(items(item)) == std::string::npos;
        };
        if (std::any_of(folds.begin(), folds.end(), lacks)) settings += (settings.empty() ? "" : ",") + item;
    }
    return settings;
}

inline Table fold_table(const std::vector<Evaluation::Fold>& folds, const std::vector<std::string>& names) {
    Table table{
        "folds", "By fold", {"fold", "test rows", "accuracy", "weighted F1", "macro F1", "settings that differ"}};
    for (const auto& [scores, settings] : folds) {
        const std::size_t fold = table.rows.size();
        table.add({fold < names.size() ? Cell(names[fold]) : Cell(fold + 1), count_cell(scores.rows),
                   percent_cell(scores.accuracy), percent_cell(scores.weighted.f1), percent_cell(scores.macro.f1),
                   own_settings(folds, settings)});
    }
    return table;
}

}  // namespace detail

/// The tables "data", "coverage", "fit", "scores", "folds", "relations" and "learning_curve", as far as they apply.
template <Real T>
std::vector<Table> tables_of(const Classification<T>& result) {
    std::vector<Table> tables{detail::data_table(result)};
    if (!result.stores.empty()) tables.push_back(detail::store_table(result));
    if (!result.model.channels.empty()) tables.push_back(detail::fit_table(result));
    tables.push_back(detail::system_table(result));
    if (result.folds > 1) tables.push_back(detail::fold_table(result.systems.front().folds, result.fold_names));
    tables.push_back(detail::per_relation_table(result));
    if (result.curve) tables.push_back(result.curve->section().tables.front());
    return tables;
}

/// Those tables, with a confusion matrix and the plot of any learning curve.
template <Real T>
Report report_of(const Classification<T>& result) {
    const auto& own = result.systems.front();
    Section plots{
        .heading = "Plots",
        .figures = {confusion_figure("confusion", result.test.labels, {own.name, own.predicted}, result.relations)}};
    if (result.curve) plots.figures.push_back(result.curve->section().figures.front());
    return {.title = "Relations by " + own.name,
            .notes = result.notes,
            .sections = {{"Scores", {}, tables_of(result)}, plots},
            .kind = "classification"};
}

}  // namespace nnc
