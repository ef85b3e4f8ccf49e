#include <iostream>
#include <nnc/data/phrase.hpp>
#include <nnc/io/model_file.hpp>
#include <nnc/pipeline/interpreter.hpp>
#include <nnc/report/escape.hpp>
#include <nnc/report/table.hpp>
#include <optional>
#include <string>
#include <vector>
#include "source_options.hpp"
#include "table_options.hpp"

namespace {

void print(const nnc::Compound& compound, const nnc::Interpretation& answer) {
    std::vector<std::string> relations, similar, unknown;
    for (const auto& [name, probability] : answer.relations) {
        relations.push_back(std::isnan(probability) ? name
                                                    : nnc::text(name, ' ', nnc::percent_cell(probability).text, '%'));
    }
    for (const auto& example : answer.similar)
        similar.push_back(nnc::text(example.compound.phrase(), " (", example.relation, ')'));
    for (const auto& [word, store] : answer.unknown) unknown.push_back(nnc::text(word, " (", store, ')'));

    std::cout << nnc::printable(compound.phrase()) << '\n';
    const auto line = [](const char* title, const std::vector<std::string>& items) {
        for (std::size_t i = 0; i < items.size(); ++i) std::cout << (i == 0 ? title : ", ") << nnc::printable(items[i]);
        if (!items.empty()) std::cout << '\n';
    };
    line("  relations: ", relations);
    line("  similar:   ", similar);
    line("  no vector: ", unknown);
}

}  // namespace

int main(int argc, char** argv) {
    Program program(
        "nnc-interpret", "Asks a model that nnc-classify saved which relation holds in a compound.",
        "nnc-interpret --model relations.nnc --vectors examples/data/vectors.bin \"olive oil\" \"beach house\"");
    std::string path;
    program.add_option("--model", path, "From nnc-classify --save; give it the same stores as then")
        ->type_name("FILE")
        ->required();
    const SourceOptions stores(program);
    nnc::Index top = 3, similar = 3;
    program.add_option("--top", top, "Relations to show")->check(CLI::Range(1, 1'000'000))->capture_default_str();
    program.add_option("--similar", similar, "Training compounds to show")
        ->check(CLI::Range(0, 1'000'000))
        ->capture_default_str();
    std::vector<std::string> phrases;
    program.add_option("compounds", phrases,
                       "Two words each (default: the lines of a table on standard input); a tab parts longer ones");
    nnc::TableOptions table;
    add_table_options(program, table, "modifier=2,head=3");

    return program.run(argc, argv, [&] {
        nnc::Compounds asked;
        for (const auto& phrase : phrases) asked.push_back(nnc::parse_phrase(phrase));
        auto model = nnc::load_model(path);
        model.restore(stores.base_forms());
        std::vector<std::string> patterns;
        for (const auto& channel : model.channels) patterns.push_back(channel.record.key_pattern);
        auto sources = stores.read(asked.empty() ? std::nullopt : std::optional(model.keys_for(asked)), patterns);
        const nnc::Interpreter<> interpreter(std::move(model), std::move(sources));
        const auto answers = interpreter.interpret_all(asked, top, similar);
        for (std::size_t i = 0; i < asked.size(); ++i) print(asked[i], answers[i]);
        if (!asked.empty()) return;
        const auto answer = [&](const nnc::Compound& compound) {
            print(compound, interpreter.interpret(compound, top, similar));
            nnc::require(std::cout.flush().good(), "cannot write to standard output");
        };
        nnc::Index bad = 0;
        nnc::for_each_phrase(std::cin, "standard input", answer, table, [&](const nnc::Error& error) {
            program.warn(error.what());
            ++bad;
        });
        nnc::require(bad == 0, bad, bad == 1 ? " line was" : " lines were", " not answered");
    });
}
