#include <filesystem>
#include <iostream>
#include <nnc/data/read.hpp>
#include <nnc/io/model_file.hpp>
#include <nnc/pipeline/phrase_table.hpp>
#include <string>
#include "base_form_option.hpp"
#include "component_options.hpp"
#include "table_options.hpp"
#include "vector_options.hpp"
#include "warnings.hpp"

int main(int argc, char** argv) {
    Program program(
        "nnc-compose", "Writes a composed vector for each phrase of a list, under a key such as red_car.",
        "nnc-compose --vectors examples/data/vectors.bin --composer fulladd \\\n"
        "    --train examples/data/compounds/train.tsv --phrases examples/data/compounds/test.tsv --out composed.txt");
    const VectorOptions vectors(program);
    vectors.option->required();
    std::string phrases, out, train, save, load;
    program.add_option("--phrases", phrases, "A table of modifier and head")->type_name("FILE")->required();
    program.add_option("--out", out, "Ends in .bin, .txt, .vec, .dm, .npy or .json, and perhaps .gz")
        ->type_name("FILE")
        ->required();
    const ComposerOption composer(program, "add");
    const VectorOptions observed(program, "phrase-vectors", "Observed compounds, if --vectors lacks them");
    program.add_option("--train", train, "Phrases for the composer to learn from (default: --phrases)")
        ->type_name("FILE");
    program.add_option("--save", save, "Write the fitted composer")->type_name("FILE");
    program.add_option("--model", load, "Use a composer that --save wrote")
        ->type_name("FILE")
        ->excludes("--composer", "--fallback", "--train", "--phrase-vectors");
    bool skip = false;
    program.add_flag("--skip-missing", skip, "Leave out a phrase with a word that has no vector, rather than stop");
    nnc::TableOptions table;
    add_table_options(program, table, "modifier=2,head=3");
    const BaseFormOption base_forms(program);

    return program.run(argc, argv, [&] {
        const auto format = nnc::format_for(out);
        const nnc::Compounds asked = nnc::read_phrases(phrases, table);
        const nnc::Compounds training = train.empty() ? nnc::Compounds{} : nnc::read_phrases(train, table);
        auto channel = load.empty() ? nnc::Channel<>{} : nnc::load_model<nnc::Channel<>>(load);
        const nnc::KeyRules rules{.base_forms = base_forms.read()};
        channel.record.restore(rules.base_forms);
        auto keys = nnc::keys_for(asked, rules, nnc::keys_for(training, rules));
        channel.record.add_keys(keys);
        nnc::Source<> source{std::filesystem::path(vectors.path()).filename().string(),
                             vectors.read(keys, 0, channel.record.key_pattern)};
        source.key_pattern = vectors.key_pattern();
        if (observed.given()) source.observed = observed.read(keys);
        if (load.empty()) {
            channel =
                nnc::Channel<>::fit(train.empty() ? asked : training, source,
                                    nnc::AnyComposer(composer.name()).get<float>(), {}, rules, Program::progress());
        }

        const auto composed =
            nnc::phrase_table(channel, source, asked, skip ? nnc::Unknown::skip : nnc::Unknown::error);
        warn_of(program, composed.skipped, "phrases left out");
        warn_of(program, composed.without_matrix, "phrases got the fallback, since their modifier has no matrix");
        nnc::write_vectors(out, composed.table, format);
        if (!save.empty()) nnc::save_model(save, channel);
        std::cout << "Wrote " << composed.table.size() << " vectors of " << composed.table.dimension()
                  << " dimensions to " << out;
        if (channel.triples > 0) std::cout << "; the composer had " << channel.triples << " triples";
        std::cout << '\n';
    });
}
