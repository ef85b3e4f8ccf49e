#include <nnc/corpus/counting.hpp>
#include "fuzz.hpp"

// A corpus in any format, and then a lexicon if it is plain text.
NNC_FUZZ(corpus) {
    const auto folder = fuzz::as_files(input, {"text", "lexicon"});
    nnc::Corpus corpus{.files = {folder / "text"}};
    if (std::filesystem::file_size(folder / "lexicon") > 0) corpus.lexicon = nnc::read_lexicon(folder / "lexicon");
    nnc::detail::Terms terms(corpus.lexicon, {}, {});
    nnc::detail::TokenSpool spool;
    fuzz::expect(nnc::detail::tokenise(corpus, terms, spool, {}) <= std::ssize(input));
}
