#include <iostream>
#include <nnc/data/read.hpp>
#include <nnc/pipeline/phrase_table.hpp>
#include <string>
#include <vector>
#include "component_options.hpp"
#include "scaling_options.hpp"
#include "source_options.hpp"
#include "table_options.hpp"
#include "warnings.hpp"

int main(int argc, char** argv) {
    Program program(
        "nnc-compose", "Writes a composed vector for each phrase of a list, under a key such as red_car.",
        "nnc-compose --vectors examples/data/vectors.bin --composer fulladd \\\n"
        "    --train examples/data/compounds/train.tsv --phrases examples/data/compounds/test.tsv --out composed.txt");
    const VectorOptions vectors(program);
    std::string phrases, out, train, save, load;
    program.add_option("--phrases", phrases, "A table of modifier and head")->type_name("FILE")->required();
    program.add_option("--out", out, "Ends in .bin, .txt, .vec, .dm, .npy or .json, and perhaps .gz")
        ->type_name("FILE")
        ->required();
    const ComposerOption composer(program, "add");
    nnc::Composition composition{.progress = Program::progress()};
    nnc::Scaling scaling;
    add_scaling(program, scaling, "Of words and observed phrases (default: unit if the composer learns, else none)")
        ->default_str("");
    const VectorOptions observed(program, "phrase-vectors", "Observed compounds, if --vectors lacks them");
    program.add_option("--train", train, "Phrases for the composer to learn from (default: every observed phrase)")
        ->type_name("FILE");
    program.add_option("--save", save, "Write the fitted composer")->type_name("FILE");
    program.add_option("--model", load, "Use a composer that --save wrote")
        ->type_name("FILE")
        ->excludes("--composer", "--fallback", "--scaling", "--train", "--phrase-vectors");
    program.add_flag_callback(
        "--skip-missing", [&] { composition.unknown = nnc::Unknown::skip; },
        "Leave out a phrase with a word that has no vector, rather than stop");
    nnc::TableOptions table;
    add_table_options(program, table, "modifier=2,head=3");
    ReaderOptions reader(program);

    std::vector<nnc::StoreFile> files;
    const auto by_saved = [&](const nnc::Compounds& asked) {
        std::vector channels{nnc::load_model<nnc::Channel<>>(load)};
        const auto sources = reader.open_for(channels, files, asked);
        return nnc::phrase_table(channels[0], sources[0], asked, composition.unknown);
    };
    const auto by_fitted = [&](const nnc::Compounds& asked) {
        nnc::require(vectors.given(), "--vectors is required (see --help)");
        composition.composer = composer.name();
        if (program.count("--scaling") > 0) composition.scaling = scaling;
        composition.keys.base_forms = reader.base_forms();
        const nnc::Compounds training = train.empty() ? nnc::Compounds{} : nnc::read_phrases(train, table);
        if (!composition.composer.get<float>().learns) {
            reader.keep = nnc::word_keys_for(asked, composition.keys);
        } else if (!train.empty()) {
            reader.keep = nnc::word_keys_for(asked, composition.keys, nnc::keys_for(training, composition.keys));
        }
        nnc::Source<> source = reader.open(files.front());
        if (!train.empty()) source.phrases = training;
        if (observed.given()) source.observed = observed.read(reader.keep);
        return composition.compose(source, asked);
    };

    return program.run(argc, argv, [&] {
        for (const auto& file : nnc::vector_files(out)) program.add_output(file);
        program.add_output(save);
        if (vectors.given()) files.push_back(SourceOptions::store_file(vectors, 0, nnc::SourceKind::text));
        const nnc::Compounds asked = nnc::read_phrases(phrases, table);
        const auto composed = load.empty() ? by_fitted(asked) : by_saved(asked);

        warn_of(program, composed.skipped, "phrases left out");
        warn_of(program, composed.without_matrix, "phrases got the fallback, since their modifier has no matrix");
        nnc::write_vectors(out, composed.table);
        if (!save.empty()) nnc::save_model(save, composed.channel);
        std::cout << "Wrote " << composed.table.size() << " vectors of " << composed.table.dimension()
                  << " dimensions to " << out;
        if (const auto triples = composed.channel.learned.size())
            std::cout << "; the composer had " << triples << " triples";
        std::cout << '\n';
    });
}
