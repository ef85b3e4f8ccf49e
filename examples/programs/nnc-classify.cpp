#include <iostream>
#include <nnc/data/predictions.hpp>
#include <nnc/io/classification_json.hpp>
#include <nnc/io/model_file.hpp>
#include <nnc/report/text.hpp>
#include <nnc/study/classification/folds.hpp>
#include <nnc/study/classification/tables.hpp>
#include <optional>
#include <string>
#include "choice.hpp"
#include "component_options.hpp"
#include "image_scaling.hpp"
#include "source_options.hpp"
#include "table_options.hpp"

int main(int argc, char** argv) {
    Program program(
        "nnc-classify", "Trains a classifier of compound relations, and scores it beside the majority baselines.",
        "nnc-classify --data examples/data/compounds --vectors examples/data/vectors.bin --predictions out.tsv");
    nnc::Pipeline pipeline{.progress = Program::progress()};
    std::string data, fine;
    program
        .add_option("--data", data,
                    "A folder with train.tsv, test.tsv and perhaps val.tsv, or one labelled file to split")
        ->type_name("PATH")
        ->required();
    program.add_option("--paper-filter", fine, "Filter as Lang et al. do, by Tratz's fine random folder")
        ->type_name("FINE_DIR");
    auto kind = nnc::SplitKind::random;
    const auto* split =
        add_choice(program, "--split", kind, nnc::split_names, "What the parts of one file do not share");
    std::optional<nnc::Index> count;
    auto* cross = program.add_option("--folds", count, "Cross-validate one file, rather than split it 75/5/20")
                      ->check(CLI::Range(2, 1'000'000));
    const SourceOptions stores(program);
    add_image_scaling(program, pipeline.image_scaling);
    const ComposerOption composer(program, "concat");
    const VectorOptions observed(program, "phrase-vectors", "Observed compounds, if the first --vectors lacks them");
    observed.option->needs(stores.text.option);
    ComponentOption classifier(program, "--classifier", "svm", "The baselines need no vectors",
                               nnc::classifier_names());
    classifier.add_setting("c", "The weight of the loss (default: 0.5 for svm, 1 for softmax)")->type_name("X");
    classifier.add_switch("balanced", "Give each class the same total weight (svm and softmax)");
    program.add_flag_callback(
        "--search", [&] { pipeline.search = true; }, "Choose C on the validation part");
    program.add_flag_callback(
        "--no-search", [&] { pipeline.search = false; }, "Keep the kernel's default settings");
    program.add_flag_callback(
        "--exact-keys", [&] { pipeline.keys = nnc::exact_keys; }, "Seek words only as they are spelled");
    classifier.add_setting("landmarks", "Approximate the kernel by this many rows, for large data")->type_name("N");
    program.add_option("--seed", pipeline.seed, "Of the split of one file")->check(CLI::NonNegativeNumber);
    std::string predictions, model;
    program.add_option("--predictions", predictions, "Write modifier, head, gold and predicted for each test compound")
        ->type_name("OUT.tsv");
    program.add_option("--save", model, "Write the model, for nnc-interpret")->type_name("FILE")->excludes(cross);
    bool json = false;
    program.add_flag("--json", json, "Print the figures as JSON");
    nnc::TableOptions table;
    add_table_options(program, table, "compound=1,relation=2");

    return program.run(argc, argv, [&] {
        pipeline.classifier = classifier.name();
        pipeline.composer = composer.name();
        const auto [folds, dropped] =
            nnc::read_folds(data, {fine, *split ? std::optional(kind) : std::nullopt, count, pipeline.seed, table});
        if (dropped > 0) {
            program.warn(
                nnc::text("warning: the split leaves out ", dropped, " compounds whose words fall in different parts"));
        }
        nnc::Sources<> sources;
        if (pipeline.reads_vectors()) {
            if (program.count("--exact-keys") == 0) pipeline.keys.base_forms = stores.base_forms();
            const auto keys = nnc::keys_for(nnc::compounds_of(folds), pipeline.keys);
            sources = stores.read(keys);
            nnc::require(!sources.empty(), "--vectors is required, except for a majority baseline (see --help)");
            if (observed.given()) sources.front().observed = observed.read(keys);
        }
        // Without a validation part, probabilities cost a second fit, which only a saved model needs.
        pipeline.calibrate = !folds[0].val.empty() || !model.empty();

        const auto result = nnc::classify(pipeline, folds, sources);
        if (result.overlap.compounds > 0) {
            program.warn(
                nnc::text("warning: ", result.overlap.compounds, " test compounds are in the training part too"));
        }
        if (!result.systems[0].converged)
            program.warn("warning: the fit did not converge; scale the vectors, or try a smaller --c");
        if (!predictions.empty())
            nnc::write_predictions(predictions, result.test, result.systems[0].predicted, result.model.relations);
        if (!model.empty()) nnc::save_model(model, result.model);
        std::cout << (json ? nnc::to_json(result) : nnc::to_text(nnc::tables_of(result)));
    });
}
