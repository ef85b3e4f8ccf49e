#include <nnc/embed/table.hpp>
#include <nnc/embed/word2vec.hpp>
#include <nnc/vision/synsets.hpp>
#include "support.hpp"

namespace synsets_tests {
using namespace nnc;

EmbeddingTable<float> store() {
    Matrix<float> vectors(5, 2);
    vectors << 1, 0, 9, 1, 1, 1, 0, 1, -1, 0;
    return {{"dog", "domestic_dog", "hound", "frank", "pawl"}, vectors};
}

TEST_CASE("the chosen synset is the one whose lemmas, the word among them, are most like the word") {
    const Synsets synsets({{"sausage", {"dog", "frank", "hound"}, 800},
                           {"animal", {"domestic dog", "dog", "Canis"}, 5},
                           {"unpictured", {"dog", "cur"}, 0},
                           {"catch", {"pawl", "hound"}, 900},
                           {"unheard", {"pawl", "detent"}, 800},
                           {"bare", {"pawl"}, 70},
                           {"long", {"emu", "hound"}, 5},
                           {"first", {"emu"}, 3},
                           {"second", {"emu"}, 4},
                           {"country", {"China"}, 9}});
    const auto choice = [&](const std::string& word) {
        const Synset* synset = synsets.choose(word, store());
        return synset == nullptr ? "none" : synset->id;
    };
    CHECK(choice("dog") == "animal");
    CHECK(choice("Dog") == "animal");
    CHECK(choice("pawl") == "bare");
    CHECK(choice("emu") == "first");  // It has no vector.
    CHECK(choice("cur") == "none");
    CHECK(choice("china") == "none");
}

TEST_CASE("common words get the senses that Lang et al. give them" * support::needs_real_data()) {
    const Synsets synsets = read_imagenet(support::real_data("imagenet"));
    const auto vectors = read_word2vec(support::real_data("vectors/tratz_words_300d.bin"));
    CHECK(synsets.choose("house", vectors)->id == "n03544360");
    CHECK(synsets.choose("glass", vectors)->id == "n03438661");
    CHECK(synsets.choose("key", vectors)->id == "n03613294");
}

TEST_CASE("ImageNet's two lists are joined by synset") {
    const support::Scratch scratch;
    scratch.write("imagenet_synset_to_lemma.txt",
                  "n1\tdog, domestic dog, Canis\nn2\tfrank,\u00a0hot dog, dog\nn3\temu\n");
    const auto read = [&](const std::string& rows) {
        scratch.write("classes_in_imagenet.csv", "synid,class_name,urls,flickr_urls\n" + rows);
        return read_imagenet(scratch.root());
    };
    const Synsets synsets = read("n2,frank,30,3\nn1,dog,1200,7\n");
    CHECK(synsets.lemmas() == Vocabulary{"dog", "domestic dog", "Canis", "frank", "hot dog"});
    CHECK(synsets.choose("dog", store())->images == 1200);
    CHECK_ERROR(read("n9,cat,1,1\n"), "line 2");
    CHECK_ERROR(read("n1,dog,1,1\nn1,dog,2,1\n"), "listed twice");
    CHECK_ERROR(read("n1,dog,-1,1\n"), "negative");
    CHECK_ERROR(read(""), "no synsets");
}

}  // namespace synsets_tests
