#include <iostream>
#include <map>
#include <nnc/compose/modality.hpp>
#include <nnc/lexicon/wordnet.hpp>
#include <nnc/report/text.hpp>
#include <nnc/study/kernel_study.hpp>
#include <sstream>
#include <string>
#include <vector>
#include "program.hpp"
#include "vector_options.hpp"

namespace {

using Inputs = nnc::StudyInputs<float>;
using Stores = std::map<std::string, decltype(Inputs::features)>;

template <nnc::Store S>
Stores::mapped_type features_from(S store) {
    return [modality = nnc::Modality{std::move(store)}](const nnc::Compounds& rows) { return modality.features(rows); };
}

/// The stores that a name such as "vectors+wordnet" lists, side by side.
Inputs joined(const std::string& name, const Stores& stores) {
    std::vector<Stores::mapped_type> parts;
    std::string shown;
    std::istringstream names(name + '+');
    for (std::string part; std::getline(names, part, '+');) {
        nnc::require(stores.contains(part), "--inputs names ", nnc::in_quotes(part),
                     ", which is not among those given of vectors, encoder and wordnet");
        parts.push_back(stores.at(part));
        shown += (shown.empty() ? "" : " + ") + (part == "wordnet" ? "WordNet" : part);
    }
    return {shown, [parts](const nnc::Compounds& compounds) {
                nnc::Features<float> all;
                for (const auto& part : parts) all.append(part(compounds));
                return all;
            }};
}

}  // namespace

int main(int argc, char** argv) {
    Program program(
        "nnc-kernel-study", "Compare the pair kernel with the linear SVM on the same inputs.",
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
    program.add_option("--out", out, "A folder for the report")->type_name("DIR");

    return program.run(argc, argv, [&] {
        if (!out.empty()) nnc::make_folder(out);
        auto configurations = nnc::read_configurations(data);
        if (!seeds.empty()) configurations = nnc::fresh_splits(configurations, seeds);
        nnc::Compounds compounds;
        for (const auto& configuration : configurations) {
            const nnc::Compounds own = configuration.data.compounds();
            compounds.insert(compounds.end(), own.begin(), own.end());
        }

        Stores stores;
        std::string all;
        const auto add = [&](const std::string& name, auto store) {
            stores[name] = features_from(std::move(store));
            all += (all.empty() ? "" : "+") + name;
        };
        if (vectors.given()) add("vectors", vectors.read(nnc::keys_for(compounds)));
        if (!wordnet.empty()) add("wordnet", nnc::WordNet<float>(wordnet));
        if (encoder.given()) add("encoder", encoder.read(nnc::keys_for(compounds)));
        nnc::require(!stores.empty(), "give at least one of --vectors, --encoder and --wordnet (see --help)");
        std::vector<Inputs> inputs;
        for (const auto& name : names.empty() ? std::vector{all} : names) inputs.push_back(joined(name, stores));

        const nnc::Report report = nnc::kernel_study(configurations, inputs, Program::progress());
        for (const auto& note : report.notes) program.warn("warning: " + note);
        std::cout << nnc::to_text(report.table("f1")) << '\n' << nnc::to_text(report.table("probabilities"));
        if (!out.empty()) nnc::write_report(out, report);
    });
}
