#pragma once

#include <algorithm>
#include <nnc/classify/majority.hpp>
#include <nnc/study/grounding/run.hpp>
#include <string>
#include <utility>
#include <vector>

// The baselines and the SVM: Tables 3, 4 and 5.
namespace nnc::detail {

/// A baseline that knows no test word is the overall majority again, so its cell is blank.
inline void add_baselines(std::vector<Cell>& row, const Dataset& data) {
    for (const Majority& baseline : {overall_majority, modifier_majority, head_majority}) {
        Labels predicted;
        if (!data.train.empty()) {
            const auto model = baseline.fit(data.train.compounds, data.train.labels);
            const auto knows = [&](const Compound& c) { return !model.side || model.words.contains(c.*model.side); };
            const auto& tested = data.test.compounds;
            if (std::any_of(tested.begin(), tested.end(), knows)) predicted = model.predict(tested);
        }
        row.push_back(percent_cell(weighted_f1(data.test.labels, predicted)));
    }
}

template <Real T>
Table baseline_table(const GroundingRun<T>& run) {
    Table table{
        "table3", "Table 3. Weighted F1 of the majority baselines.", {"Configuration", "Overall", "Modifier", "Head"}};
    table.note = "Blank: no test compound has that constituent in common with training.";
    for (const auto& [name, data, dropped] : run.inputs.configurations) {
        std::vector<Cell> row{name};
        add_baselines(row, data);
        table.add(std::move(row));
    }
    return table;
}

/// For each configuration: text alone, then text with each set of images, then any rivals.
using Outputs = std::vector<std::vector<SystemOutput>>;

/// Fits the SVM on the text view alone and beside each image view.
template <Real T>
std::vector<SystemOutput> text_and_images(GroundingRun<T>& run, const Configuration& configuration,
                                          const View<T>& words, const std::vector<View<T>>& images) {
    const auto fit = [&](const View<T>& view) {
        return run.classify(view, configuration.data.train.labels, "Table 4, " + configuration.name);
    };
    std::vector<SystemOutput> systems{{"text", fit(words)}};
    for (std::size_t i = 0; i < images.size(); ++i) {
        systems.push_back({"text + " + run.inputs.images[i].name, fit(words.beside(images[i]))});
    }
    return systems;
}

template <Real T>
Table systems_table(const GroundingRun<T>& run, std::string name, std::string caption, const Outputs& outputs) {
    Table table{std::move(name), std::move(caption), {"Configuration", "text"}, {}, run.versus_note()};
    for (std::size_t s = 1; s < outputs.front().size(); ++s) {
        const std::string mark = outputs.front().size() > 2 ? text(' ', s) : "";
        table.columns.insert(table.columns.end(), {outputs.front()[s].name, "Change" + mark, 'p' + mark});
    }
    if (outputs.front().size() == 1) table.note.clear();
    for (std::size_t i = 0; i < outputs.size(); ++i) {
        const Configuration& configuration = run.inputs.configurations[i];
        const Labels& gold = configuration.data.test.labels;
        const Labels& reference = outputs[i].front().predicted;
        std::vector<Cell> row{configuration.name, percent_cell(weighted_f1(gold, reference))};
        for (std::size_t s = 1; s < outputs[i].size(); ++s)
            run.add_versus(row, gold, reference, outputs[i][s].predicted);
        table.add(std::move(row));
    }
    return table;
}

template <Real T>
Outputs concat_outputs(GroundingRun<T>& run) {
    Outputs outputs;
    run.each_configuration("Table 4b", [&](const Configuration& configuration) {
        const Dataset& data = configuration.data;
        std::vector<View<T>> images;
        for (const auto& store : run.images) images.push_back(run.concat(data, store));
        auto systems = text_and_images(run, configuration, run.concat(data, run.inputs.vectors), images);
        for (const Rival& rival : run.inputs.rivals) {
            Rival::Output output = rival.predict(data);
            run.note_status(output.converged, rival.name + ", " + configuration.name);
            systems.push_back({rival.name, std::move(output.predicted)});
        }
        outputs.push_back(std::move(systems));
    });
    return outputs;
}

template <Real T>
Table full_add_table(GroundingRun<T>& run) {
    Outputs outputs;
    std::vector<std::vector<Cell>> triple_counts;
    run.each_configuration("Table 4a", [&](const Configuration& configuration) {
        const View<T> words = run.full_add(configuration.data, run.inputs.vectors, run.observed());
        auto& counts = triple_counts.emplace_back(1, count_cell(words.triples));
        std::vector<View<T>> images;
        for (const auto& store : run.images) {
            images.push_back(run.full_add(configuration.data, store, store));
            counts.push_back(count_cell(images.back().triples));
        }
        outputs.push_back(text_and_images(run, configuration, words, images));
    });
    Table table = systems_table(run, "table4a", "Table 4a. Weighted F1 of the SVM on FullAdd vectors.", outputs);
    table.columns.emplace_back("text triples");
    for (const auto& images : run.inputs.images) table.columns.push_back(images.name + " triples");
    for (std::size_t i = 0; i < table.rows.size(); ++i) {
        table.rows[i].insert(table.rows[i].end(), triple_counts[i].begin(), triple_counts[i].end());
    }
    table.note.insert(0,
                      "Triples: the training compounds that FullAdd could learn from; with none, a score is blank. ");
    return table;
}

template <Real T>
Table imageable_table(GroundingRun<T>& run) {
    const EmbeddingTable<T>& images = run.images.front();
    Table table{"table5",
                "Table 5. Weighted F1 of each modality alone, trained and tested on the compounds with both words in " +
                    run.inputs.images.front().name + '.',
                {"Configuration", "Train rows", "Test rows", "Overall", "Modifier", "Head", "text FullAdd",
                 "text Concat", "images FullAdd", "images Concat"}};
    table.note = "Overall, Modifier and Head are the baselines. Blank: too few rows, or no triples.";
    const Coverage pictured = look_up(images, run.words).coverage;
    Vocabulary lacking;
    for (const auto& word : pictured.missing) lacking.add(word);
    run.each_configuration("Table 5", [&](const Configuration& configuration) {
        const Dataset data = configuration.data.filter([&](const Compound& compound, std::string_view) {
            return !lacking.contains(compound.modifier) && !lacking.contains(compound.head);
        });
        std::vector<Cell> row{configuration.name, count_cell(data.train.size()), count_cell(data.test.size())};
        add_baselines(row, data);
        for (const View<T>& view :
             {run.full_add(data, run.inputs.vectors, run.observed()), run.concat(data, run.inputs.vectors),
              run.full_add(data, images, images), run.concat(data, images)}) {
            const Labels predicted = run.classify(view, data.train.labels, "Table 5, " + configuration.name);
            row.push_back(percent_cell(weighted_f1(data.test.labels, predicted)));
        }
        table.add(std::move(row));
    });
    return table;
}

}  // namespace nnc::detail
