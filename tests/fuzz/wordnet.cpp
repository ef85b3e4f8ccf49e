#include <nnc/lexicon/wordnet.hpp>
#include "fuzz.hpp"

NNC_FUZZ(wordnet) {
    const nnc::WordNet<float> store(fuzz::as_files(
        input, {"data.noun", "index.noun", "noun.exc", "data.verb", "index.verb", "verb.exc", "index.adj", "adj.exc"}));
    for (const std::string& word : {std::string("mice"), std::string("Runs"), input.substr(0, 12)}) {
        if (const auto vector = store.find(word)) fuzz::expect(vector->allFinite());
    }
}
