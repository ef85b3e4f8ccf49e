#pragma once

#include <algorithm>
#include <nnc/core/labels.hpp>
#include <nnc/core/vocabulary.hpp>
#include <nnc/eval/purity.hpp>
#include <nnc/linalg/pls.hpp>
#include <nnc/report/plots.hpp>
#include <nnc/report/report.hpp>
#include <nnc/study/adjective/data.hpp>
#include <nnc/study/adjective/settings.hpp>
#include <string>
#include <vector>

// Study 3: can adjectives still be compared once they are matrices?
namespace nnc::detail {

/// The alm matrix of each of these groups, unfolded into a row.
template <Real T>
Matrix<T> unfolded_matrices(const AdjectiveData<T>& data, const std::vector<Index>& groups, Index components) {
    Matrix<T> unfolded(std::ssize(groups), data.test.pairs.heads.cols() * data.test.observed.cols());
    parallel_for(unfolded.rows(), [&](Index i) {
        const Triples<T> own = data.test.take(at(data.groups.rows, at(groups, i)));
        const Matrix<T> weights = Pls{components}.fit(own.pairs.heads, own.observed).weights();
        unfolded.row(i) = VectorView<T>(weights.data(), weights.size());
    });
    return unfolded;
}

template <Real T>
Section cluster_section(const AdjectiveData<T>& data, const AdjectiveSettings& settings,
                        std::vector<std::string>& notes) {
    Section section{"Study 3: clustering the adjectives"};
    Table members{"clusters", "The cluster of each adjective", {"adjective", "class"}};
    std::vector<Index> groups, rows;
    std::vector<std::string> absent;
    Vocabulary names;
    Labels classes;
    for (const ClassedAdjective& classed : settings.classes) {
        const auto row = find_row(data.table(), classed.adjective);
        const auto group = row ? data.groups.modifiers.find(data.word(*row)) : std::nullopt;
        if (!row || !group) {
            absent.push_back(classed.adjective);
            continue;
        }
        groups.push_back(*group);
        rows.push_back(*row);
        classes.push_back(names.add(classed.name));
        members.add({classed.adjective, classed.name});
    }
    if (!absent.empty())
        notes.push_back("Not clustered, since they are not among the test adjectives: " + some_of(absent) + '.');
    if (names.size() < 2) {
        section.paragraphs.emplace_back("This study is left out, since it needs adjectives of at least 2 classes.");
        return section;
    }

    Table ours{"purity",
               "Purity (%), with 95% intervals",
               {"input", "purity", "low", "high", "resampled low", "resampled high"}};
    Table published{"published_purity", "Published", {"input", "purity", "resampled low", "resampled high"}};
    std::vector<std::string> sizes;
    for (Label label = 0; label < names.size(); ++label) {
        sizes.push_back(text(names[label], " (", std::count(classes.begin(), classes.end(), label), ')'));
    }
    ours.note = text("Classes: ", some_of(sizes), ". The resampled interval is the paper's: ", settings.resamples,
                     " resamples, each clustered afresh. Repeated adjectives cluster together, so it leans high.");
    published.note = "19 adjectives of 4 classes.";
    BarPlot plot{"purity (%)", {}, {{"here"}, {"published"}}};
    const auto add = [&](const char* input, const Purity& found, const Purity& in_paper) {
        ours.add({input, percent_cell(found.value), percent_cell(found.low), percent_cell(found.high),
                  percent_cell(found.resampled_low), percent_cell(found.resampled_high)});
        published.add({input, percent_cell(in_paper.value), percent_cell(in_paper.low), percent_cell(in_paper.high)});
        plot.groups.emplace_back(input);
        plot.series[0].values.push_back(100 * found.value);
        plot.series[1].values.push_back(100 * in_paper.value);
        if (!found.clusters.empty()) members.columns.emplace_back(input);
        for (std::size_t i = 0; i < found.clusters.size(); ++i)
            members.rows[i].push_back(count_cell(found.clusters[i] + 1));
        settings.progress("clustering", static_cast<double>(plot.groups.size()) / 4);
    };
    const PurityTest test{settings.resamples, settings.seed};
    settings.progress("clustering", 0);
    add("matrix", test.test(unfolded_matrices(data, groups, settings.components), classes), {0.737, 0.684, 0.947});
    add("centroid", test.test(rows_at(data.centroids(), groups), classes), {0.737, 0.632, 0.947});
    add("vector", test.test(rows_at(data.table().vectors(), rows), classes), {0.684, 0.632, 0.895});
    add("random", test.baseline(classes), {0.459, 0.368, 0.579});
    section.tables = {ours, published, members};
    section.figures.push_back({"purity_bars", "Purity of the clusters", to_svg(plot)});
    return section;
}

}  // namespace nnc::detail
