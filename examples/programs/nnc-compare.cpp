#include <filesystem>
#include <iostream>
#include <nnc/data/predictions.hpp>
#include <nnc/io/comparison_json.hpp>
#include <nnc/report/comparison.hpp>
#include <nnc/report/text.hpp>
#include <string>
#include <vector>
#include "choice.hpp"
#include "table_options.hpp"

int main(int argc, char** argv) {
    Program program("nnc-compare", "Tests whether systems differ on the same test compounds.",
                    "nnc-compare head.tsv text.tsv");
    std::vector<std::string> names;
    std::string out;
    bool json = false;
    nnc::Comparison comparison;
    nnc::PairedBootstrap bootstrap;
    program.add_option("predictions", names, "For each system, a table of modifier, head, gold and predicted")
        ->type_name("FILE")
        ->required();
    program.add_option("--confidence", comparison.confidence, "Of the intervals and the stars")->capture_default_str();
    add_choice(program, "--mcnemar", comparison.mcnemar, nnc::mcnemar_names, "The form of McNemar's test");
    const auto* draws = program.add_option("--draws", bootstrap.draws, "Add a paired bootstrap of this many resamples")
                            ->check(CLI::Range(2, 10'000'000));
    program.add_option("--seed", bootstrap.seed, "Of that bootstrap")->capture_default_str();
    program.add_flag("--json", json, "Print the scores and tests as JSON");
    program.add_option("--out", out, "Also write a report, with F1 by relation and confusion matrices")
        ->type_name("DIR");
    nnc::TableOptions table;
    add_table_options(program, table, "compound=1,gold=2,predicted=3");

    return program.run(argc, argv, [&] {
        if (draws->count() > 0) comparison.bootstrap = bootstrap;
        const std::vector<std::filesystem::path> files(names.begin(), names.end());
        const auto read = nnc::read_predictions(files, table);
        std::vector<nnc::SystemOutput> systems;
        for (std::size_t i = 0; i < names.size(); ++i) systems.push_back({names[i], read.predicted[i]});
        const nnc::ComparedSystems compared = comparison.test(read.test, systems);
        const nnc::Report report = nnc::comparison_report(compared, read.relations);
        // The work takes a moment, so the folder is checked only now, when the names of the report's files are known.
        if (!out.empty()) nnc::write_report(out, report, files);
        std::cout << (json ? nnc::to_json(compared) : nnc::to_text(report.sections.front().tables));
    });
}
