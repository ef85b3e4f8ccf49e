#include <algorithm>
#include <filesystem>
#include <iostream>
#include <nnc/lexicon/wordnet.hpp>
#include <nnc/report/text.hpp>
#include <nnc/study/grounding/study.hpp>
#include <optional>
#include <string>
#include <vector>
#include "component_options.hpp"
#include "scaling_options.hpp"
#include "table_options.hpp"
#include "vector_options.hpp"

namespace {

namespace fs = std::filesystem;

/// Each is named after its file, or by its whole path where two files share a name.
std::vector<nnc::NamedImages<float>> read_images(const VectorOptions& files) {
    std::vector<std::string> stems;
    for (std::size_t i = 0; i < files.count(); ++i) stems.push_back(fs::path(files.path(i)).stem().string());
    std::vector<nnc::NamedImages<float>> images;
    for (std::size_t i = 0; i < files.count(); ++i) {
        const bool unique = std::count(stems.begin(), stems.end(), stems[i]) == 1;
        images.push_back({unique ? stems[i] : files.path(i), files.read(std::nullopt, i)});
    }
    return images;
}

}  // namespace

int main(int argc, char** argv) {
    Program program("nnc-grounding-study", "Runs the study of Lang et al., and writes its tables and figures.",
                    "nnc-grounding-study --data examples/data/compounds --vectors examples/data/vectors.bin \\\n"
                    "    --images examples/data/images.bin --out results");
    std::string data, imagenet, concreteness, wordnet, out;
    program
        .add_option("--data", data,
                    "Tratz's folder, a folder with train.tsv and test.tsv, a folder of such folders, or one labelled "
                    "file to split")
        ->type_name("PATH")
        ->required();
    VectorOptions vectors(program);
    vectors.option->required();
    const VectorOptions images = image_options(program);
    VectorOptions phrases(program, "phrase-vectors", "Whole compounds for FullAdd, if --vectors lacks them");
    VectorOptions contextual(program, "contextual", "An encoder's vector for each compound, for Table 7");
    program
        .add_option("--imagenet", imagenet, "A folder with imagenet_synset_to_lemma.txt and classes_in_imagenet.csv")
        ->type_name("DIR");
    program.add_option("--concreteness", concreteness, "A table of word and rating, such as Brysbaert et al.'s")
        ->type_name("FILE");
    program.add_option("--out", out, "The folder for the report")->type_name("DIR")->required();

    nnc::GroundingSettings settings{.progress = Program::progress()};
    bool ridge = false, unfiltered = false, kernel = false;
    program.add_flag("--kernel", kernel, "Add the pair kernel on the text vectors to Table 4b");
    std::vector<std::string> rivals;
    program.add_option("--classifier", rivals, ComponentOption::help("Add others likewise", nnc::classifier_names()))
        ->type_name("NAME");
    program.add_option("--wordnet", wordnet, "A WordNet database for those, such as /usr/share/wordnet")
        ->type_name("DIR");
    const ComponentOption composer(program, "--composer", "fulladd-ls", "Of Tables 4a and 5", nnc::composer_names());
    program.add_flag("--no-filter", unfiltered, "Keep all of Tratz's compounds");
    program.add_flag("--ridge", ridge, "Fit FullAdd by ridge regression, where the paper uses least squares")
        ->excludes(composer.option);
    program.add_option("--family", settings.family, "Tests to correct for (default: 8, or the configurations if more)")
        ->check(CLI::Range(1, 1'000'000));
    program.add_flag_callback(
        "--training-triples", [&] { settings.other_phrases = false; },
        "Fit FullAdd on the training compounds alone, as the paper does");
    program.option_defaults()->always_capture_default();
    add_scaling(program, settings.scaling, "Of the text and contextual vectors; none is the paper's");
    add_image_scaling(program, settings.image_scaling);
    program.add_option("--c", settings.svm.c, "The SVM's C");
    program.add_option("--runs", settings.runs, "Resamples of the training part in Table 7")
        ->check(CLI::Range(2, 10'000));
    program.add_option("--seed", settings.seed, "Of the resamples, and of the splits of one file");
    nnc::TableOptions table, ratings_table;
    add_table_options(program, table, "compound=1,relation=2");
    add_table_options(program, ratings_table, "word=1,rating=3", "concreteness");

    return program.run(argc, argv, [&] {
        settings.composer = ridge ? "fulladd" : composer.name();
        nnc::require(wordnet.empty() || kernel || !rivals.empty(), "--wordnet needs --kernel or --classifier");
        program.prepare_report(out, "grounding");
        auto configurations =
            nnc::read_configurations(data, {.filter = !unfiltered, .seed = settings.seed, .table = table});
        auto synsets = imagenet.empty() ? std::nullopt : std::optional(nnc::read_imagenet(imagenet));
        const nnc::Vocabulary keys = nnc::keys_for(configurations, synsets);
        const auto for_full_add = settings.other_phrases ? std::nullopt : std::optional(keys);
        nnc::GroundingInputs<float> inputs{std::move(configurations), vectors.read(for_full_add), read_images(images)};
        inputs.synsets = std::move(synsets);
        if (phrases.given()) inputs.phrases = phrases.read(for_full_add);
        if (contextual.given()) inputs.contextual = contextual.read(keys);
        if (!concreteness.empty()) inputs.concreteness = nnc::read_concreteness(concreteness, ratings_table);
        nnc::Sources<> sources{{"text", inputs.vectors}};
        if (!wordnet.empty()) sources.push_back({"WordNet", nnc::WordNet<>(wordnet), nnc::SourceKind::lexicon});
        const auto add_rival = [&](const std::string& name, const std::string& classifier) {
            const nnc::Pipeline pipeline{.classifier = classifier, .calibrate = false, .progress = settings.progress};
            inputs.rivals.push_back(nnc::system_of(name, pipeline, sources));
        };
        if (kernel) add_rival(wordnet.empty() ? "pair kernel" : "WordNet kernel", "kernel");
        for (const auto& name : rivals) add_rival(name, name);
        const nnc::Report report = nnc::grounding_study(inputs, settings);
        nnc::write_report(out, report, program.inputs());
        for (const auto& note : report.notes) program.warn(nnc::printable(note));
        std::cout << nnc::to_text(report.table("coverage")) << '\n'
                  << nnc::to_text(report.table("table4b")) << "\nWrote " << (fs::path(out) / "index.html").string()
                  << '\n';
    });
}
