#pragma once

#include <nnc/data/leakage.hpp>
#include <nnc/study/grounding/run.hpp>
#include <string>
#include <utility>
#include <vector>

// The baselines and the SVM: Tables 3, 4 and 5.

namespace nnc::detail {

/// Adds the F1 of the baselines, and then of the other systems.
template <Real T>
void add_baselines(GroundingRun<T>& run, std::vector<Cell>& row, const Dataset& data, const std::string& table,
                   const std::string& configuration, const std::vector<System>& others = {}) {
    std::vector<System> systems;
    for (const char* name : {"majority", "modifier-majority", "head-majority"}) {
        systems.push_back(system_of<T>(name, {name}, {}));
    }
    systems.insert(systems.end(), others.begin(), others.end());
    auto results = run.evaluate(systems, {data}, table, configuration).systems;
    // A baseline that knows no test word is the overall majority again, so its cell is blank.
    const Leakage shared = leakage(data.train.compounds, data.test.compounds);
    if (shared.modifiers.empty()) results[1] = {};
    if (shared.heads.empty()) results[2] = {};
    for (const auto& result : results) row.push_back(percent_cell(result.f1()));
}

template <Real T>
Table baseline_table(GroundingRun<T>& run) {
    Table table{
        "table3", "Table 3. Weighted F1 of the majority baselines.", {"Configuration", "Overall", "Modifier", "Head"}};
    table.note = "Blank: no test compound has that constituent in common with training.";
    for (const auto& [name, data, dropped] : run.inputs.configurations) {
        std::vector<Cell> row{name};
        add_baselines(run, row, data, "Table 3", name);
        table.add(std::move(row));
    }
    return table;
}

/// One for each configuration: text alone, then text with each set of images, then any rivals.
using Outputs = std::vector<Evaluation>;

template <Real T>
Outputs text_and_images(GroundingRun<T>& run, const std::string& table, const AnyComposer& composer,
                        const std::vector<Rival>& rivals = {}) {
    std::vector<System> systems{run.svm("text", composer, {run.text_source})};
    for (const auto& images : run.images) {
        systems.push_back(run.svm("text + " + images.name, composer, {run.text_source, images}));
    }
    systems.insert(systems.end(), rivals.begin(), rivals.end());
    Outputs outputs;
    run.each_configuration(table, [&](const Configuration& configuration) {
        outputs.push_back(run.evaluate(systems, {configuration.data}, table, configuration.name));
    });
    return outputs;
}

template <Real T>
Table systems_table(const GroundingRun<T>& run, std::string name, std::string caption, const Outputs& outputs) {
    const std::size_t count = outputs.front().systems.size();
    Table table{std::move(name), std::move(caption), {"Configuration", "text"}, {}, count > 1 ? run.versus_note() : ""};
    for (std::size_t s = 1; s < count; ++s) {
        const std::string mark = count > 2 ? text(' ', s) : "";
        table.columns.insert(table.columns.end(),
                             {outputs.front().systems[s].name, "Change" + mark, 'p' + mark, "McNemar p" + mark});
    }
    for (std::size_t i = 0; i < outputs.size(); ++i) {
        const auto& systems = outputs[i].systems;
        std::vector<Cell> row{run.inputs.configurations[i].name, percent_cell(systems[0].f1())};
        for (std::size_t s = 1; s < count; ++s) {
            run.add_versus(row, outputs[i].test, systems[0].predicted, systems[s].predicted);
        }
        table.add(std::move(row));
    }
    return table;
}

template <Real T>
Table full_add_table(GroundingRun<T>& run) {
    Table table = systems_table(run, "table4a", "Table 4a. Weighted F1 of the SVM on FullAdd vectors.",
                                text_and_images(run, "Table 4a", run.settings.composer));
    Sources<T> sources{run.text_source};
    sources.insert(sources.end(), run.images.begin(), run.images.end());
    for (const Source<T>& source : sources) {
        table.columns.push_back(source.name + " triples");
        for (std::size_t i = 0; i < table.rows.size(); ++i) {
            const Dataset& data = run.inputs.configurations[i].data;
            const Compounds phrases = learning_phrases(source, data.train.compounds, data.held_out());
            table.rows[i].push_back(
                count_cell(triples(phrases, source.store, source.observed.value_or(source.store)).size()));
        }
    }
    table.note.insert(0,
                      "Triples: the observed compounds that FullAdd could learn from, none of them in val or test. ");
    return table;
}

template <Real T>
Table imageable_table(GroundingRun<T>& run) {
    const Source<T>& images = run.images.front();
    Table table{"table5",
                "Table 5. Weighted F1 of each modality alone, trained and tested on the compounds with both words in " +
                    images.name + '.',
                {"Configuration", "Train rows", "Test rows", "Overall", "Modifier", "Head"}};
    table.note =
        "Overall, Modifier and Head are the baselines, and blank if they know no test word. The table of blanks gives "
        "the reason for any other.";
    const std::vector<System> systems{run.svm("text FullAdd", run.settings.composer, {run.text_source}),
                                      run.svm("text Concat", "concat", {run.text_source}),
                                      run.svm("images FullAdd", run.settings.composer, {images}),
                                      run.svm("images Concat", "concat", {images})};
    for (const System& system : systems) table.columns.push_back(system.name);
    Vocabulary lacking;
    const Coverage pictured = look_up(images.store, run.words).coverage;
    for (const auto& word : pictured.missing) lacking.add(word);
    run.each_configuration("Table 5", [&](const Configuration& configuration) {
        const Dataset data = configuration.data.filter([&](const Compound& compound, std::string_view) {
            return !lacking.contains(compound.modifier) && !lacking.contains(compound.head);
        });
        std::vector<Cell> row{configuration.name, count_cell(data.train.size()), count_cell(data.test.size())};
        add_baselines(run, row, data, "Table 5", configuration.name, systems);
        table.add(std::move(row));
    });
    return table;
}

}  // namespace nnc::detail
