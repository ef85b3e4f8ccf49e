#include <algorithm>
#include <iostream>
#include <nnc/data/phrase.hpp>
#include <nnc/io/interpretation_formats.hpp>
#include <string>
#include <vector>
#include "source_options.hpp"
#include "table_options.hpp"

int main(int argc, char** argv) {
    Program program("nnc-interpret", "Asks a model that nnc-classify saved which relation holds in a compound.",
                    R"(nnc-interpret --model relations.nnc "olive oil" "beach house")");
    std::string path;
    program
        .add_option("--model", path, "From nnc-classify --save. It knows where its stores are, unless they have moved")
        ->type_name("FILE")
        ->required();
    SourceOptions stores(program);
    nnc::Index top = 3, similar = 3;
    program.add_option("--top", top, "Relations to show")->check(CLI::Range(1, 1'000'000))->capture_default_str();
    program.add_option("--similar", similar, "Training compounds to show")
        ->check(CLI::Range(0, 1'000'000))
        ->capture_default_str();
    bool json = false, csv = false;
    program.add_flag("--json", json, "Print a JSON object a line");
    program.add_flag("--csv", csv, "Print a table")->excludes("--json");
    std::vector<std::string> phrases;
    program.add_option("compounds", phrases,
                       "Two words each (default: the lines of a table on standard input); a tab parts longer ones");
    nnc::TableOptions table;
    add_table_options(program, table, "modifier=2,head=3");

    return program.run(argc, argv, [&] {
        nnc::Index bad = 0;
        const auto refuse = [&](const nnc::Error& error) {
            program.warn(error.what());
            ++bad;
        };
        nnc::Compounds asked;
        for (const auto& phrase : phrases) {
            try {
                asked.push_back(nnc::parse_phrase(phrase));
            } catch (const nnc::Error& error) {
                if (phrases.size() == 1) throw;
                refuse(error);
            }
        }
        auto model = nnc::load_model(path);
        auto sources = stores.reader.open_for(model.channels, stores.files(), asked);
        top = std::min(top, model.relations.size());
        const nnc::Interpreter<> interpreter(std::move(model), std::move(sources));

        const std::string header = csv ? nnc::to_csv(nnc::to_table({}, top)) : "";
        std::cout << header;
        const auto answer = [&] {
            const auto answers = interpreter.interpret_all(std::exchange(asked, {}), top, similar);
            if (csv) std::cout << nnc::to_csv(nnc::to_table(answers, top)).substr(header.size());
            for (std::size_t i = 0; i < answers.size() && !csv; ++i)
                std::cout << (json ? nnc::to_json(answers[i]) : nnc::to_text(answers[i]));
            nnc::require(std::cout.flush().good(), "cannot write to standard output");
        };
        // Lines of a file are answered in batches, which is several times quicker. Any others may wait for their
        // answer.
        const std::size_t batch = std::filesystem::is_regular_file("/dev/stdin") ? 960 : 1;
        const auto add = [&](const nnc::Compound& compound) {
            asked.push_back(compound);
            if (asked.size() >= batch) answer();
        };
        try {
            if (phrases.empty()) nnc::for_each_phrase(std::cin, "standard input", add, table, refuse);
        } catch (const nnc::Error&) {
            answer();
            throw;
        }
        answer();
        nnc::require(bad == 0, bad, bad == 1 ? " line was" : " lines were", " not answered");
    });
}
