#include "support.hpp"

namespace kernel_study_program_tests {
using nnc::text;
using support::contains;

TEST_CASE("nnc-kernel-study compares the classifiers on given and fresh splits") {
    const support::Scratch scratch;
    // The relation is whether the two words are of one kind, which no sum of their scores can tell.
    std::string vectors = "24 3\n", train, held;
    for (int m = 0; m < 24; ++m) {
        vectors += text('w', m, ' ', m % 2 * 20 - 10, ' ', m % 3, ' ', m % 5, '\n');
        for (int h = 0; h < 24; ++h) {
            ((m + 2 * h) % 5 == 0 ? held : train) += text('w', m, "\tw", h, m % 2 == h % 2 ? "\tSAME\n" : "\tOTHER\n");
        }
    }
    const std::size_t half = held.find('\n', held.size() / 2) + 1;
    scratch.write("kinds/train.tsv", train);
    scratch.write("kinds/test.tsv", held.substr(half));
    const auto command =
        text("nnc-kernel-study --data ", scratch / "kinds", " --vectors ", scratch.write("words.txt", vectors));
    CHECK(contains(support::run(command).err, "needs training, validation and test rows"));

    scratch.write("kinds/val.tsv", held.substr(0, half));
    const auto done = support::run(text(command, " --out ", scratch / "out"));
    REQUIRE_MESSAGE(done.succeeded, done.err);
    CHECK(contains(done.out, "100.0*"));
    CHECK(contains(support::contents(scratch / "out/f1.csv"), "Kernel, vectors"));
    CHECK(contains(support::contents(scratch / "out/f1.svg"), "<svg"));
    CHECK(contains(support::run(command + " --fresh 4").out, "lexical head, seed 4"));
    CHECK(contains(support::run(command + " --inputs vectors+wordnet").err, "inputs names \"wordnet\""));
    CHECK(contains(support::run(command + " --wordnet " + scratch.root().string()).err, "not a WordNet database"));
}

}  // namespace kernel_study_program_tests
