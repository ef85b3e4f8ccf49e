#include <iostream>
#include <nnc/data/read.hpp>
#include <nnc/report/text.hpp>
#include <nnc/study/adjective/study.hpp>
#include <string>
#include "component_options.hpp"
#include "program.hpp"
#include "space_options.hpp"

int main(int argc, char** argv) {
    Program program("nnc-adjective-study", "Runs the three studies of Baroni and Zamparelli (2010).",
                    "nnc-adjective-study --vectors examples/data/vectors.bin --phrases "
                    "examples/data/adjective_phrases.tsv --out study");
    SpaceOptions input(program,
                       "The phrases to test, as a table of modifier and head (default with --space: "
                       "those of its target adjectives)");
    nnc::AdjectiveSettings settings{.progress = Program::progress()};
    std::string out, ratings, classes;
    program.add_option("--out", out, "The folder for the tables, the plots and index.html")
        ->type_name("DIR")
        ->required();
    program.add_option("--ratings", ratings, "People's ratings of pairs of phrases")->type_name("FILE");
    program.add_option("--classes", classes, "A table of adjective and class to cluster (default: the paper's)")
        ->type_name("FILE");
    std::vector<std::string> composers;
    program
        .add_option("--composers", composers,
                    ComponentOption::help("Those to compare, if not the usual 12", nnc::composer_names()))
        ->type_name("NAME");
    const auto count = [&](const char* name, nnc::Index& value, const char* help, int least) {
        return program.add_option(name, value, help)->check(CLI::Range(least, 10'000'000).description(""));
    };
    count("--min-phrases", settings.min_phrases, "Leave out an adjective with fewer phrases", 2)->capture_default_str();
    count("--components", settings.components, "PLS components", 1)->capture_default_str();
    count("--folds", settings.folds, "Cross-validate in this many folds (default: leave one out)", 2);
    count("--rank-cap", settings.rank_cap, "The highest rank told apart", 1)->capture_default_str();
    count("--slm-phrases", settings.slm_phrases, "How many phrases slm learns from", 1)->capture_default_str();
    count("--resamples", settings.resamples, "Resamples for the intervals of purity", 1)->capture_default_str();
    program.add_option("--seed", settings.seed, "For folds, samples and clustering")->capture_default_str();
    nnc::TableOptions ratings_table, classes_table;
    add_table_options(program, ratings_table, "phrase1=1,phrase2=2,rating=3", "ratings");
    add_table_options(program, classes_table, "adjective=2,class=1", "classes");

    return program.run(argc, argv, [&] {
        nnc::require(!input.vectors.given() || !input.phrases.empty(), "--vectors needs --phrases (see --help)");
        program.prepare_report(out, "adjective");
        if (!composers.empty()) settings.composers.assign(composers.begin(), composers.end());
        if (!ratings.empty()) settings.ratings = nnc::read_phrase_ratings(ratings, ratings_table);
        if (!classes.empty()) settings.classes = nnc::read_adjective_classes(classes, classes_table);
        const auto space = input.read();
        const auto phrases =
            input.phrases.empty() ? nnc::target_phrases(space) : nnc::read_phrases(input.phrases, input.table);
        nnc::require(!phrases.empty(), input.folder, " has no phrase of a target adjective; list some with --phrases");
        const auto results = nnc::adjective_study(space, phrases, settings);
        nnc::write_results(out, results, program.inputs());

        for (const auto& note : results.report.notes) std::cout << note << '\n';
        for (const auto& section : results.report.sections) {
            for (const auto& table : section.tables) {
                if (nnc::Vocabulary{"ranks", "purity", "ratings"}.contains(table.name))
                    std::cout << '\n' << nnc::to_text(table);
            }
        }
        std::cout << "\nWrote " << (std::filesystem::path(out) / "index.html").string() << '\n';
    });
}
