#include <nnc/corpus/space_folder.hpp>
#include <string>
#include "support.hpp"

namespace build_space_tests {
using namespace nnc;
using support::contains;

const std::string sizes = text(" --lexicon ", support::sample("corpus/lexicon.tsv"),
                               " --skip 0 --min-phrase-count 3 --dimension 30 --weighting ppmi");

TEST_CASE("nnc-build-space gives one space from a file, a gzipped file and a pipe") {
    const support::Scratch scratch;
    const auto corpus = support::sample("corpus/corpus.txt");
    const auto plain = support::run(text("nnc-build-space --corpus ", corpus, sizes, " --out ", scratch / "plain"));
    CHECK(plain.err.empty());
    CHECK(contains(plain.out, "164 words and 1296 phrases, 204 columns reduced to 30"));
    CHECK(read_space(scratch / "plain").adjectives == paper_adjectives());

    support::run(text("gzip -c ", corpus, " >", scratch / "c.gz", "; nnc-build-space --threads 1 --corpus ",
                      scratch / "c.gz", sizes, " --out ", scratch / "packed"));
    support::run(text("cat ", corpus, " | nnc-build-space --corpus /dev/stdin", sizes, " --out ", scratch / "piped"));
    for (const std::string name : {"packed", "piped"}) {
        CHECK(support::contents(scratch / name / "vectors.bin") == support::contents(scratch / "plain/vectors.bin"));
    }
}

TEST_CASE("nnc-build-space takes lists, and names what the corpus lacks") {
    const support::Scratch scratch;
    const auto outcome = support::run(
        text("nnc-build-space --corpus ", support::sample("corpus/corpus.txt"), sizes, " --adjectives ",
             scratch.write("a.txt", "Red\nmauve\n"), " --words ", scratch.write("w.txt", "with\n"), " --phrases ",
             scratch.write("p.csv", "modifier,head\nthe,dog\n"), " --out ", scratch / "space"));
    CHECK(contains(outcome.err, "\"mauve\""));
    const auto space = read_space(scratch / "space");
    CHECK(space.phrases(ItemKind::adjective_noun).size() == 36);
    CHECK(space.vectors.find("with"));
    CHECK(space.vectors.find("the_dog"));
}

TEST_CASE("nnc-build-space reads counts, and refuses options that they cannot honour") {
    const support::Scratch scratch;
    const auto command = text("nnc-build-space --out ", scratch / "space", " --corpus ",
                              scratch.write("a.SM", "red-j a 3\ncar-n b 2\nred-j_car-n a 1\n"));
    const auto outcome = support::run(command);
    CHECK(contains(outcome.out, "2 words and 1 phrases"));
    CHECK(outcome.err.empty());  // The default targets were not asked for.
    CHECK(contains(support::run(command + " --window 2").err, "--window serves only text"));
    CHECK(contains(support::run(command + " corpus.txt").err, "mixes counts and text"));
}

TEST_CASE("nnc-build-space never replaces an input, and says so before it reads any") {
    const support::Scratch scratch;
    const auto space = scratch / "space";
    const auto command = text("nnc-build-space --out ", space, sizes, " --corpus ");
    REQUIRE(support::run(text(command, support::sample("corpus/corpus.txt"))).succeeded);
    const std::string columns = support::contents(space / "columns.txt");
    support::fs::create_symlink(space / "columns.txt", scratch / "soft");
    support::fs::create_hard_link(space / "columns.txt", scratch / "hard");
    for (const char* option : {"", "--words", "--phrases", "--adjectives"}) {
        for (const char* name : {"space/../space/columns.txt", "soft", "hard"}) {
            const auto outcome = support::run(text(command, "no-such-corpus ", option, ' ', scratch / name));
            CHECK(!outcome.succeeded);
            CHECK_MESSAGE(contains(outcome.err, "would replace its input"), outcome.err);
        }
    }
    CHECK(support::contents(space / "columns.txt") == columns);
}

}  // namespace build_space_tests
