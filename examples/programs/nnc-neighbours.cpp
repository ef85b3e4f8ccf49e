#include <iostream>
#include <nnc/data/read.hpp>
#include <nnc/report/formats.hpp>
#include <nnc/report/text.hpp>
#include <nnc/study/phrase_neighbours.hpp>
#include <string>
#include <vector>
#include "component_options.hpp"
#include "program.hpp"
#include "space_options.hpp"

int main(int argc, char** argv) {
    Program program("nnc-neighbours", "Lists the nearest neighbours of words, and of observed or composed phrases.",
                    "nnc-neighbours --vectors examples/data/vectors.bin --composer shrunk dog \"red car\"");
    SpaceOptions input(program, "The phrases that a composer learns from (default: every key such as red_car)");
    nnc::NeighbourQuery search{.progress = Program::progress()};
    std::vector<std::string> queries;
    std::string list;
    bool csv = false;
    program.add_option("query", queries, "Words, or phrases in quotes");
    program.add_option("--queries", list, "More of them, one a line")->type_name("FILE");
    program.add_option("-n,--count", search.count, "Neighbours for each query")->capture_default_str();
    const ComponentOption composer(program, "--composer", "observed",
                                   "How a phrase gets its vector, if not as observed", nnc::composer_names());
    program.add_flag("--csv", csv, "Print CSV");
    nnc::TableOptions list_table;
    add_table_options(program, list_table, "word=2", "queries");

    return program.run(argc, argv, [&] {
        if (!list.empty()) {
            for (auto& query : nnc::read_words(list, list_table)) queries.push_back(std::move(query));
        }
        nnc::require(!queries.empty(), "give a word or a phrase, or --queries (see --help)");
        if (composer.name() != "observed") search.composer = composer.name();
        const auto space = input.read();
        if (!input.phrases.empty()) search.training = nnc::read_phrases(input.phrases, input.table);
        const auto table = search.run(space, queries);
        std::cout << (csv ? nnc::to_csv(table) : nnc::to_text(table));
    });
}
