#include <nnc/corpus/counting.hpp>
#include <nnc/io/corpus.hpp>
#include "fuzz.hpp"

// A corpus in any format; then a lexicon if it is running text, the names of its fields, and listed phrases.
NNC_FUZZ(corpus) {
    const auto folder = fuzz::as_files(input, {"text", "lexicon", "fields", "phrases"});
    nnc::Corpus corpus{.files = {folder / "text"}};
    if (std::filesystem::file_size(folder / "lexicon") > 0) corpus.lexicon = nnc::read_lexicon(folder / "lexicon");
    std::getline(std::ifstream(folder / "fields"), corpus.fields);
    nnc::Counting counting{
        .rows = {.nouns = 3, .skip = 0, .targets = {"red"}, .noun_phrases = 2, .min_phrase_count = 1}};
    std::ifstream listed(folder / "phrases");
    for (nnc::Compound phrase; listed >> phrase.modifier >> phrase.head;) counting.rows.phrases.push_back(phrase);
    const auto table = counting.count(corpus);
    fuzz::expect(table.corpus_words <= std::ssize(input));
    fuzz::expect(table.counts.rows() == table.keys.size() && std::ssize(table.items) == table.keys.size());

    // An input is too short to fill a block, so the cut of an endless line is tried alone.
    const std::size_t cut = input.size() >= 8 ? nnc::detail::place_to_cut(input) : 1;
    fuzz::expect(cut > 0 && cut <= input.size());
}
