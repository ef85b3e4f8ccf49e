#include <iostream>
#include <nnc/lexicon/wordnet.hpp>
#include <nnc/report/text.hpp>
#include <nnc/study/kernel/study.hpp>
#include <string>
#include <vector>
#include "component_options.hpp"
#include "program.hpp"
#include "scaling_options.hpp"
#include "source_options.hpp"
#include "table_options.hpp"

int main(int argc, char** argv) {
    Program program(
        "nnc-kernel-study", "Compares the pair kernel with the linear SVM on the same inputs.",
        "nnc-kernel-study --data examples/data/compounds --vectors examples/data/vectors.bin --out results");
    std::string data, wordnet, out;
    std::vector<std::string> names;
    std::vector<nnc::Seed> seeds;
    program
        .add_option("--data", data,
                    "A folder with train, val and test parts, a folder of such folders (Tratz's get the paper's "
                    "filter), or one labelled file")
        ->required()
        ->type_name("PATH");
    const VectorOptions vectors(program), encoder(program, "encoder", "Further word vectors, such as a text encoder's");
    program.add_option("--wordnet", wordnet, "A WordNet 3 database folder")->type_name("DIR");
    program
        .add_option("--inputs", names,
                    "Sets of stores to compare on, such as vectors vectors+wordnet (default: one set of all)")
        ->type_name("SET");
    program.add_option("--fresh", seeds, "Split the rows anew in all four ways with each of these seeds")
        ->type_name("SEED")
        ->check(CLI::NonNegativeNumber);
    const ComponentOption classifier(program, "--classifier", "kernel", "What meets the SVM", nnc::classifier_names());
    program.add_option("--out", out, "A folder for the report")->type_name("DIR");
    nnc::TableOptions table;
    add_table_options(program, table, "compound=1,relation=2");
    ReaderOptions reader(program);
    nnc::KernelStudySettings settings{.progress = Program::progress()};
    add_scaling(program, settings.scaling, "Of all vectors");

    return program.run(argc, argv, [&] {
        if (!out.empty()) program.prepare_report(out, "kernel");
        auto configurations = nnc::read_configurations(data, {.table = table});
        if (!seeds.empty()) configurations = nnc::fresh_splits(configurations, seeds);
        settings.classifier = classifier.name();
        settings.keys.base_forms = reader.base_forms();
        const auto keys = nnc::keys_for(nnc::all_compounds(configurations), settings.keys);
        nnc::Sources<> sources;
        if (vectors.given()) sources.push_back({"vectors", vectors.read(keys)});
        if (!wordnet.empty()) sources.push_back({"WordNet", nnc::WordNet<>(wordnet), nnc::SourceKind::lexicon});
        if (encoder.given()) sources.push_back({"encoder", encoder.read(keys)});
        nnc::require(!sources.empty(), "give at least one of --vectors, --encoder and --wordnet (see --help)");

        const auto report = nnc::kernel_study(configurations, nnc::study_inputs(sources, names), settings);
        for (const auto& note : report.notes) program.warn("warning: " + note);
        std::cout << nnc::to_text({report.table("coverage"), report.table("f1"), report.table("probabilities")});
        if (!out.empty()) nnc::write_report(out, report, program.inputs());
    });
}
