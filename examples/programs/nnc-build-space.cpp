#include <algorithm>
#include <filesystem>
#include <iostream>
#include <nnc/corpus/counting.hpp>
#include <nnc/corpus/dissect.hpp>
#include <nnc/corpus/reduction.hpp>
#include <nnc/corpus/space_folder.hpp>
#include <nnc/data/read.hpp>
#include <nnc/io/corpus.hpp>
#include <string>
#include <vector>
#include "choice.hpp"
#include "program.hpp"
#include "table_options.hpp"
#include "warnings.hpp"

int main(int argc, char** argv) {
    Program program(
        "nnc-build-space", "Builds a semantic space of words and phrases from a corpus.",
        "nnc-build-space --corpus examples/data/corpus/corpus.txt --lexicon examples/data/corpus/lexicon.tsv "
        "--skip 0 --min-phrase-count 3 --dimension 30 --weighting ppmi --out space");
    program.option_defaults()->always_capture_default();
    std::vector<std::string> files;
    std::string out, adjectives, lexicon, words, phrases;
    nnc::Corpus corpus{.open = nnc::open_unpacked};
    nnc::Counting counting;
    nnc::Reduction reduction;
    program.add_option("--corpus", files, "Tagged or plain text, JSON Lines, or DISSECT's .sm counts; gzipped or not")
        ->type_name("FILE")
        ->default_str("")
        ->required();
    program.add_option("--out", out, "The folder for the space")->type_name("DIR")->required();
    program.add_option("--adjectives", adjectives, "The target adjectives, one a line (default: the paper's 36)")
        ->type_name("FILE");
    add_choice(program, "--weighting", reduction.weighting, nnc::weighting_names, "How counts are weighted");
    program.add_option("--dimension", reduction.dimension, "Dimensions to keep, at most")
        ->type_name("N")
        ->check(CLI::Range(nnc::Index{1}, nnc::max_dimension));

    const std::string for_text = "Options for text";
    program.option_defaults()->group(for_text);
    program.add_option("--lexicon", lexicon, "A table of form, lemma and class, for plain text")->type_name("FILE");
    add_choice(program, "--format", corpus.format, nnc::corpus_format_names, "The format of the text");
    program
        .add_option("--fields", corpus.fields,
                    "The fields of tagged text, as in word=1,lemma=2,tag=3, or of JSON Lines, as in text=body")
        ->type_name("LIST");
    program.add_option("--words", words, "Further words to give rows, one a line")->type_name("FILE");
    program.add_option("--phrases", phrases, "Further phrases to give rows: a table of modifier and head")
        ->type_name("FILE");
    const auto size = [&](const std::string& name, nnc::Index& value, const std::string& help) {
        program.add_option(name, value, help)->type_name("N");
    };
    nnc::RowChoice& rows = counting.rows;
    size("--core-nouns", rows.nouns, "The most frequent nouns to give rows");
    size("--core-adjectives", rows.adjectives, "The most frequent adjectives to give rows");
    size("--skip", rows.skip, "The most frequent nouns and adjectives to pass over first");
    size("--target-phrases", rows.target_phrases, "Phrases of a target adjective and a noun, at most");
    size("--adjective-phrases", rows.adjective_phrases, "Phrases of another adjective and a noun, at most");
    size("--noun-phrases", rows.noun_phrases, "Phrases of two nouns, at most");
    size("--min-phrase-count", rows.min_phrase_count, "How often such a phrase must occur");
    size("--min-listed-count", rows.min_listed_count, "How often one of --phrases must occur");
    size("--columns", counting.columns, "Context lemmas");
    size("--candidates", counting.candidates, "The most frequent lemmas, among which the columns are chosen");
    size("--window", counting.window, "Tokens of context on each side; 0: the sentence");
    nnc::TableOptions adjectives_table, lexicon_table, words_table, phrases_table;
    add_table_options(program, adjectives_table, "word=2", "adjectives");
    add_table_options(program, lexicon_table, "form=1,lemma=3,class=2", "lexicon");
    add_table_options(program, words_table, "word=2", "words");
    add_table_options(program, phrases_table, "modifier=2,head=3", "phrases");

    const auto count = [&] {
        corpus.files.assign(files.begin(), files.end());
        if (program.count("--adjectives") > 0) rows.targets = nnc::read_words(adjectives, adjectives_table);
        if (std::any_of(files.begin(), files.end(), nnc::is_count_file)) {
            nnc::require(std::all_of(files.begin(), files.end(), nnc::is_count_file), "--corpus mixes counts and text");
            for (const auto* option : program.parse_order()) {
                nnc::require(option->get_group() != for_text, option->get_name(), " serves only text, not counts");
            }
            return nnc::read_counts(corpus.files, rows.targets, corpus.open, Program::progress());
        }
        if (program.count("--lexicon") > 0) corpus.lexicon = nnc::read_lexicon(lexicon, lexicon_table);
        if (program.count("--words") > 0) rows.words = nnc::read_words(words, words_table);
        if (program.count("--phrases") > 0) rows.phrases = nnc::read_phrases(phrases, phrases_table);
        if (corpus.lexicon.conflicts > 0) {
            program.warn(nnc::text("warning: only the first reading of a form is used, so ", corpus.lexicon.conflicts,
                                   " in ", lexicon, " went unused"));
        }
        return counting.count(corpus, Program::progress());
    };

    return program.run(argc, argv, [&] {
        std::vector<std::filesystem::path> inputs{adjectives, lexicon, words, phrases};
        for (const auto& file : files) {
            inputs.emplace_back(file);
            if (nnc::is_count_file(file))
                inputs.insert(inputs.end(), {nnc::list_beside(file, ".rows"), nnc::list_beside(file, ".cols")});
        }
        nnc::prepare_space_folder(out, inputs);
        nnc::Cooccurrences counts = count();
        if (program.count("--adjectives") == 0) {  // Nobody asked for the default targets, which come first.
            const auto absent = std::ssize(rows.targets) - std::ssize(counts.adjectives);
            counts.missing.erase(counts.missing.begin(), counts.missing.begin() + absent);
        }
        warn_of(program, counts.missing, "asked for, but too rare in the corpus or absent");
        const nnc::Index core = counts.core(), corpus_words = counts.corpus_words;
        const auto space = reduction.fit(std::move(counts), Program::progress());
        nnc::write_space(out, space);

        std::cout << out << ": " << core << " words and " << space.vectors.size() - core << " phrases, "
                  << space.columns.size() << " columns reduced to " << space.vectors.dimension();
        if (corpus_words > 0) std::cout << ", from " << corpus_words << " tokens";
        std::cout << '\n';
    });
}
