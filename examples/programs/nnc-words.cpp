#include <filesystem>
#include <iostream>
#include <nnc/data/entries.hpp>
#include <string>
#include <vector>
#include "choice.hpp"
#include "table_options.hpp"

int main(int argc, char** argv) {
    Program program("nnc-words", "Lists the words and phrases that need vectors, one a line, for an encoder to read.",
                    "nnc-words examples/data/compounds/train.tsv --export constituents");
    std::vector<std::string> files;
    program.add_option("files", files, "Word lists or tables of compounds")->required();
    auto kind = nnc::EntryKind::both;
    add_choice(program, "--export", kind, nnc::entry_kind_names, "What to take from a table");
    nnc::TableOptions table;
    add_table_options(program, table, "compound=1 or word=2");

    return program.run(argc, argv, [&] {
        const nnc::Vocabulary entries = nnc::read_entries({files.begin(), files.end()}, kind, table);
        for (nnc::Index i = 0; i < entries.size(); ++i) std::cout << entries[i] << '\n';
    });
}
