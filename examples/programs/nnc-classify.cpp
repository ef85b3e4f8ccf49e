#include <iostream>
#include <nnc/data/predictions.hpp>
#include <nnc/io/classification_json.hpp>
#include <nnc/report/text.hpp>
#include <nnc/study/classification/folds.hpp>
#include <nnc/study/classification/tables.hpp>
#include <optional>
#include <string>
#include "component_options.hpp"
#include "scaling_options.hpp"
#include "source_options.hpp"
#include "table_options.hpp"

namespace {

struct Classify {
    Program program{
        "nnc-classify", "Trains a classifier of compound relations, and scores it beside the majority baselines.",
        "nnc-classify --data examples/data/compounds --vectors examples/data/vectors.bin --predictions out.tsv"};
    SourceOptions stores{program};
    nnc::Pipeline pipeline{.progress = Program::progress()};
    nnc::FoldOptions folding;
    nnc::SplitKind split = nnc::SplitKind::random;
    nnc::TableOptions phrases_table;
    std::string data, fine, load, phrases, predictions, save, out;
    bool json = false, probabilities = false, curve = false, exact = false;
    std::optional<ComposerOption> composer;
    std::optional<ComponentOption> classifier;
    std::optional<VectorOptions> observed;

    Classify() {
        program
            .add_option("--data", data, "A folder with train.tsv, test.tsv and perhaps val.tsv, or one labelled file")
            ->type_name("PATH")
            ->required();
        program.add_option("--paper-filter", fine, "Filter as Lang et al. do, by Tratz's fine random folder")
            ->type_name("FINE_DIR");
        program.add_option("--model", load, "Score this saved model, rather than train one")->type_name("FILE");
        program
            .add_option("--predictions", predictions, "Write modifier, head, gold and predicted for each test compound")
            ->type_name("OUT.tsv");
        program.add_flag("--probabilities", probabilities, "Add to those a column for each relation")
            ->needs("--predictions");
        program.add_option("--out", out, "Write the tables and plots as a report")->type_name("DIR");
        program.add_flag("--json", json, "Print the figures as JSON");
        add_table_options(program, folding.table, "compound=1,relation=2");
        const std::size_t for_any_model = program.get_options().size();
        program.option_defaults()->group("Training");
        add_training_options();
        const auto options = program.get_options();
        for (std::size_t i = for_any_model; i < options.size(); ++i) options[i]->excludes("--model");
    }

    void add_training_options() {
        program.add_option("--save", save, "Write the model. From one file, it is fitted on all the rows")
            ->type_name("FILE");
        add_choice(program, "--split", split, nnc::split_names, "What the parts of one file do not share");
        program.add_option("--folds", folding.folds, "Cross-validate one file, rather than split it 75/5/20")
            ->check(CLI::Range(2, 1'000'000));
        program.add_flag("--stratify,--stratified", folding.stratified, "Give each part its share of every relation");
        program
            .add_option("--fold-column", folding.fold_column, "The header or position of a column of your own folds")
            ->type_name("COLUMN");
        program.add_option("--seed", pipeline.seed, "Of all splits and samples")->check(CLI::NonNegativeNumber);
        program.add_flag("--learning-curve", curve,
                         "Also score fits on a half of the training rows, a quarter, and so on");
        add_scaling(program, pipeline.scaling, "Of all vectors but images; none is the paper's");
        add_image_scaling(program, pipeline.image_scaling);
        program.add_flag("--exact-keys", exact, "Seek words only as they are spelled");
        composer.emplace(program, "concat");
        program.add_option("--phrases", phrases, "What a composer learns from (default: every observed phrase)")
            ->type_name("FILE");
        add_table_options(program, phrases_table, "modifier=2,head=3", "phrases");
        observed.emplace(program, "phrase-vectors", "Observed compounds, if the first --vectors lacks them");
        observed->option->needs(stores.text.option);
        classifier.emplace(program, "--classifier", "svm", "The baselines need no vectors", nnc::classifier_names());
        classifier->add_setting("c", "The weight of the loss (default: 0.5 for svm, 1 for softmax)")->type_name("X");
        classifier->add_switch("balanced", "Give each class the same total weight (svm and softmax)");
        classifier->add_setting("landmarks", "Approximate the kernel by this many rows, for large data")
            ->type_name("N");
        program.add_flag_callback(
            "--search", [this] { pipeline.search = true; }, "Choose settings, on training and validation rows alone");
        program.add_flag_callback(
            "--no-search", [this] { pipeline.search = false; }, "Keep the kernel's default settings");
    }

    void run() {
        if (!out.empty()) program.prepare_report(out, "classification");
        for (const std::filesystem::path path : {predictions, save}) {
            program.add_output(path);
            std::error_code ignored;
            nnc::require(!nnc::detail::is_report_file(path.filename().string()) ||
                             !std::filesystem::equivalent(std::filesystem::absolute(path).parent_path(), out, ignored),
                         path.string(),
                         " could be taken for a file of the report; give it another folder, or end it in .tsv");
        }
        folding.fine = fine;
        load.empty() ? train() : score_saved();
    }

    void score_saved() {
        auto model = nnc::load_model(load);
        folding.table.relations = model.relations;
        nnc::Folds folds = nnc::read_folds(data, {.fine = fine, .table = folding.table, .divide = false});
        const nnc::Dataset& labelled = folds.whole ? *folds.whole : folds.data.front();
        const auto sources = stores.reader.open_for(model.channels, stores.files(), labelled.compounds());
        report(nnc::score_model(model, labelled, sources));
    }

    void train() {
        pipeline.classifier = classifier->name();
        pipeline.composer = composer->name();
        if (program.count("--split") > 0) folding.split = pipeline.inner_split = split;
        folding.seed = pipeline.seed;
        const auto [folds, dropped, whole, names] = nnc::read_folds(data, folding);
        nnc::require(!folds.empty() || (!save.empty() && predictions.empty() && out.empty() && !json && !curve), data,
                     " has no test part; give --folds to score, or --save alone for a model of all its rows");
        if (dropped > 0) {
            program.warn(
                nnc::text("warning: the split leaves out ", dropped, " compounds whose words fall in different parts"));
        }
        const nnc::Sources<> sources = read_sources(whole ? whole->compounds() : nnc::compounds_of(folds));

        std::optional<nnc::Classification<float>> result;
        if (!folds.empty()) {
            nnc::Pipeline scored = pipeline;
            // Without a validation part, probabilities cost a second fit.
            scored.calibrate = !folds[0].val.empty() || probabilities || (!save.empty() && !whole);
            result = nnc::classify(scored, folds, sources);
            result->fold_names = names;
            scored.calibrate = false;
            const auto systems = nnc::with_baselines(nnc::system_of(result->systems[0].name, scored, sources));
            if (curve)
                result->curve =
                    nnc::LearningCurve{.seed = pipeline.seed, .progress = pipeline.progress}.run(systems, folds);
            if (!whole && !save.empty() && result->model.converged()) nnc::save_model(save, result->model);
            report(*result);
        }
        if (!whole || save.empty()) return;
        const auto model = pipeline.fit(*whole, sources);
        nnc::require(model.converged(), "the fit on all the rows did not converge, so no model was saved");
        nnc::save_model(save, model);
        if (!json)
            std::cout << (result ? "\n" : "") << "Saved " << save << ", fitted on all " << whole->size() << " rows\n";
    }

    nnc::Sources<> read_sources(const nnc::Compounds& compounds) {
        const bool learns = pipeline.composer.get<float>().learns;
        if (!pipeline.reads_vectors()) return {};
        nnc::require(!stores.files().empty(), "--vectors is required, except for a majority baseline (see --help)");
        nnc::SourceReader<>& reader = stores.reader;
        if (reader.lexicon.empty()) reader.lexicon = stores.wordnet;
        pipeline.keys = exact ? nnc::exact_keys : nnc::KeyRules{.base_forms = reader.base_forms()};
        const auto listed = phrases.empty() ? std::nullopt : std::optional(nnc::read_phrases(phrases, phrases_table));
        if (!learns || listed) {
            nnc::Vocabulary keys = nnc::keys_for(listed.value_or(nnc::Compounds{}), pipeline.keys);
            reader.keep = stores.contextual.given() ? nnc::keys_for(compounds, pipeline.keys, std::move(keys))
                                                    : nnc::word_keys_for(compounds, pipeline.keys, std::move(keys));
        }
        nnc::Sources<> sources;
        for (const auto& file : stores.files()) sources.emplace_back(reader.open(file)).phrases = listed;
        if (observed->given()) sources.front().observed = observed->read(reader.keep);
        return sources;
    }

    void report(const nnc::Classification<float>& result) {
        const auto& own = result.systems.front();
        for (const auto& note : result.notes) program.warn("warning: " + note);
        std::cout << (json ? nnc::to_json(result) : nnc::to_text(nnc::tables_of(result))) << std::flush;
        if (!predictions.empty()) {
            nnc::write_predictions(predictions, result.test, own.predicted, result.relations,
                                   probabilities ? own.probabilities : nnc::Matrix<double>());
        }
        if (!out.empty()) nnc::write_report(out, nnc::report_of(result), program.inputs());
        nnc::require(!probabilities || own.quality, own.name, " gave no probabilities, so the predictions have none");
        nnc::require(own.converged,
                     "the fit did not converge, so its scores mean little and no model is saved; try a smaller --c, or "
                     "more max_iterations");
    }
};

}  // namespace

int main(int argc, char** argv) {
    Classify classify;
    return classify.program.run(argc, argv, [&] { classify.run(); });
}
