#include "support.hpp"

namespace grounding_program_tests {
using nnc::text;
using support::contains;
using support::sample;

std::string study(const std::string& data, const std::filesystem::path& out) {
    return text("nnc-grounding-study --data ", sample(data), " --vectors ", sample("vectors.bin"), " --out ", out, ' ');
}

TEST_CASE("nnc-grounding-study writes every table from the sample, the same at any thread count") {
    const support::Scratch scratch;
    scratch.write("imagenet_synset_to_lemma.txt", "n1\tdog, hound\nn2\tbread\n");
    scratch.write("classes_in_imagenet.csv", "synid,urls\nn1,700\nn2,20\n");
    const auto inputs =
        text("--images ", sample("images.bin"), " --contextual ", sample("vectors.bin"), " --runs 2 --imagenet ",
             scratch.root(), " --concreteness ", scratch.write("ratings.tsv", "dog\t4.9\nbread\t4.8\nschool\t4\n"));
    const auto done = support::run(study("compounds", scratch / "a") + inputs);
    REQUIRE_MESSAGE(done.succeeded, done.err);
    CHECK(done.err == "nnc-grounding-study: 2 scores are blank; the table of blanks gives the reasons.\n");
    CHECK(contains(support::contents(scratch / "a/blanks.csv"), "the composer for images has"));
    for (const char* table : {"1", "2", "3", "4a", "4b", "5", "6", "7", "8"}) {
        for (const char* format : {".md", ".csv", ".tex"})
            CHECK(std::filesystem::exists(scratch / text("a/table", table, format)));
    }
    const std::string page = support::contents(scratch / "a/index.html");
    for (const char* figure : {"a/figure2.svg", "a/figure3.svg", "a/confusion.svg"}) {
        CHECK(std::filesystem::exists(scratch / figure));
        CHECK(contains(page, support::contents(scratch / figure)));
    }
    CHECK(contains(support::contents(scratch / "a/table1.csv"), "compounds,704,101,201,0"));
    REQUIRE(support::run(study("compounds", scratch / "b") + inputs + " --threads 1").succeeded);
    CHECK(support::contents(scratch / "b/index.html") == page);
}

TEST_CASE("nnc-grounding-study splits one file, pairs each word list with its array, and says what it left out") {
    const support::Scratch scratch;
    const auto array = text(" --images ", sample("image_features/banana.npy"));
    const auto list = text(" --image-words ", scratch.write("words.txt", "dog\nbread\n"));
    const auto done = support::run(
        text(study("compounds/train.tsv", scratch / "out"), "--kernel --images ", sample("images.bin"), array, list));
    REQUIRE_MESSAGE(done.succeeded, done.err);
    CHECK(contains(done.out, "lexical full"));
    CHECK(contains(done.out, "text + banana"));
    CHECK(contains(done.out, "pair kernel"));
    CHECK(contains(done.err, "for lack of contextual vectors: Table 7"));

    const auto refused = support::run(study("compounds", scratch / "other") + list + array + array);
    CHECK(!refused.succeeded);
    CHECK(contains(refused.err, "must follow its own --images"));
    CHECK(!std::filesystem::exists(scratch / "other"));
}

}  // namespace grounding_program_tests
