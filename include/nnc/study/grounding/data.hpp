#pragma once

#include <nnc/data/leakage.hpp>
#include <nnc/embed/twins.hpp>
#include <nnc/stats/correlation.hpp>
#include <nnc/study/grounding/published.hpp>
#include <nnc/study/grounding/run.hpp>
#include <string>
#include <utility>
#include <vector>

// What can be said of the inputs before any fit: Tables 1 and 2, Figure 2, coverage and leakage.
namespace nnc::detail {

template <Real T>
bool lengths_vary(const Matrix<T>& vectors) {
    if (vectors.rows() == 0) return false;
    const Vector<T> lengths = vectors.rowwise().norm();
    const Sample deciles = quantiles(as_sample(lengths), {0.1, 0.9});
    return deciles[1] > 3 * deciles[0];
}

inline Cell share_cell(Index part, Index whole) {
    return percent_cell(static_cast<double>(part) / static_cast<double>(whole));
}

template <Real T>
Table coverage_table(const GroundingRun<T>& run) {
    Table table{"coverage",
                "Distinct words or compounds of all configurations, as found in each input.",
                {"Input", "Sought", "Dimensions", "Exact", "Respelled", "Missing", "Found %"}};
    table.note = "Respelled: found in lower case, or with the words joined. A missing vector is taken as zeros.";
    const auto add = [&](const std::string& name, const EmbeddingTable<T>& store, bool whole) {
        const Coverage found = look_up(store, whole ? phrases(run.compounds) : run.words).coverage;
        table.add({name, whole ? "compounds" : "words", count_cell(store.dimension()), count_cell(found.exact),
                   count_cell(found.by_rule), count_cell(std::ssize(found.missing)),
                   share_cell(found.found(), found.words())});
    };
    add("text", run.inputs.vectors, false);
    add("text", run.observed(), true);
    for (const auto& [name, vectors] : run.inputs.images) {
        for (const bool whole : {false, true}) add(name, vectors, whole);
    }
    if (run.inputs.contextual) add("contextual", *run.inputs.contextual, true);
    return table;
}

template <Real T>
Table leakage_table(const GroundingRun<T>& run) {
    Table table{"leakage",
                "What each test part shares with its training part.",
                {"Configuration", "Compounds", "Modifiers", "Heads", "Words", "Vector twins"}};
    table.note =
        "Words: in either role. A vector twin is a test word that training never shows, but whose text vector is a "
        "training word's.";
    for (const auto& [name, data, dropped] : run.inputs.configurations) {
        const Leakage both = leakage(data.train.compounds, data.test.compounds);
        const auto twins = vector_twins(run.inputs.vectors, data.train.compounds, data.test.compounds);
        const auto count = [](const auto& items) { return count_cell(std::ssize(items)); };
        table.add(
            {name, count(both.compounds), count(both.modifiers), count(both.heads), count(both.words), count(twins)});
    }
    return table;
}

template <Real T>
Table size_table(const GroundingRun<T>& run) {
    Table table{"table1", "Table 1. Compounds in each part.", {"Configuration", "Train", "Val", "Test", "Dropped"}};
    table.note = "Dropped: by the paper's filter, or by a full lexical split.";
    for (const auto& [name, data, dropped] : run.inputs.configurations) {
        table.add({name, count_cell(data.train.size()), count_cell(data.val.size()), count_cell(data.test.size()),
                   count_cell(dropped)});
    }
    return table;
}

/// The number of images in the word's chosen synset.
template <Real T>
Index imagenet_images(const GroundingInputs<T>& inputs, const std::string& word) {
    const Synset* synset = inputs.synsets ? inputs.synsets->choose(word, inputs.vectors) : nullptr;
    return synset == nullptr ? 0 : synset->images;
}

template <Real T>
Table image_table(const GroundingRun<T>& run) {
    const auto& inputs = run.inputs;
    const Configuration& first = inputs.configurations.front();
    Table table{"table2",
                "Table 2. Distinct constituents of " + first.name + ", and the percentage that has images.",
                {"Role", "Words"}};
    std::vector<Index> thresholds;
    if (inputs.synsets) {
        thresholds = {1, 10, 100};
        table.columns.insert(table.columns.end(), {"ImageNet", "ImageNet 10+", "ImageNet 100+"});
        table.note = "10+ and 100+: the chosen synset lists at least that many images.";
    }
    for (const auto& images : inputs.images) table.columns.push_back(images.name);
    for (const Side side : {&Compound::modifier, &Compound::head}) {
        const auto words = distinct_words(first.data.compounds(), {side});
        std::vector<Index> counts;
        counts.reserve(words.size());
        for (const auto& word : words) counts.push_back(imagenet_images(inputs, word));
        std::vector<Cell> row{role_name(side), count_cell(std::ssize(words))};
        for (const Index least : thresholds) {
            const Index enough = std::count_if(counts.begin(), counts.end(), [&](Index n) { return n >= least; });
            row.push_back(share_cell(enough, std::ssize(words)));
        }
        for (const auto& images : run.images) {
            row.push_back(share_cell(look_up(images.store, words).coverage.found(), std::ssize(words)));
        }
        table.add(std::move(row));
    }
    return table;
}

template <Real T>
Section concreteness_figure(const GroundingRun<T>& run, const WordRatings& ratings) {
    ScatterPlot plot{{"Images in the chosen synset"}, {"Concreteness"}};
    for (const auto& word : run.words) {
        const auto rating = ratings.find(word);
        if (!rating) continue;
        plot.x.push_back(static_cast<double>(imagenet_images(run.inputs, word)));
        plot.y.push_back(*rating);
    }
    Table table{"figure2", "The correlation in Figure 2.", {"Measure", "Words", "r", "p"}};
    table.note = "Every rated constituent counts. One that has no synset has 0 images.";
    for (const auto& [name, measure] : {std::pair{"Pearson", &pearson<>}, {"Spearman", &spearman<>}}) {
        const Correlation found = plot.x.size() < 3 ? Correlation{} : measure(plot.x, plot.y);
        table.add({name, count_cell(std::ssize(plot.x)), number_cell(found.r, 2), p_cell(found.p)});
    }
    return {
        "Figure 2: concreteness and images",
        {"Lang et al. report Pearson's r = 0.45, p < 0.001."},
        {table},
        {{"figure2", "Figure 2. Each constituent's concreteness and its number of images in ImageNet.", to_svg(plot)}}};
}

}  // namespace nnc::detail
