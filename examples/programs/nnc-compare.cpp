#include <iostream>
#include <nnc/data/predictions.hpp>
#include <nnc/report/comparison.hpp>
#include <nnc/report/text.hpp>
#include <string>
#include "choice.hpp"

int main(int argc, char** argv) {
    Program program("nnc-compare", "Tests whether two systems differ on the same test compounds.",
                    "nnc-compare head.tsv text.tsv");
    std::string first, second, out;
    nnc::Comparison comparison;
    nnc::PairedBootstrap& bootstrap = comparison.bootstrap;
    program.add_option("first", first, "A table of modifier, head, gold and predicted")->type_name("FILE")->required();
    program.add_option("second", second, "The same rows, from another system")->type_name("FILE")->required();
    program.option_defaults()->always_capture_default();
    add_choice(program, "--mcnemar", comparison.mcnemar, nnc::mcnemar_names, "The form of McNemar's test");
    program.add_option("--draws", bootstrap.draws, "Bootstrap resamples")->check(CLI::Range(2, 10'000'000));
    program.add_option("--confidence", bootstrap.confidence, "Of the intervals");
    program.add_option("--seed", bootstrap.seed, "Of the resampling");
    program.add_option("--out", out, "Also write a report, with F1 by relation and confusion matrices")
        ->type_name("DIR");

    return program.run(argc, argv, [&] {
        const auto read = nnc::read_predictions({first, second});
        const nnc::Report report = comparison.report(read.test.labels, {first, read.predicted[0]},
                                                     {second, read.predicted[1]}, read.relations);
        std::cout << nnc::to_text(report.table("scores")) << '\n' << nnc::to_text(report.table("tests"));
        if (!out.empty()) nnc::write_report(out, report);
    });
}
