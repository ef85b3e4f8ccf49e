#include "support.hpp"

namespace adjective_program_tests {
using nnc::text;
using support::contains;
using support::contents;
using support::run;
using support::sample;

TEST_CASE("nnc-adjective-study and nnc-neighbours work on a space built from the sample corpus") {
    const support::Scratch scratch;
    REQUIRE(
        run(text("nnc-build-space --corpus ", sample("corpus/corpus.txt"), " --lexicon ", sample("corpus/lexicon.tsv"),
                 " --skip 0 --min-phrase-count 3 --dimension 8 --weighting ppmi --out ", scratch / "space"))
            .succeeded);
    const auto study = run(text("nnc-adjective-study --space ", scratch / "space", " --resamples 20 --ratings ",
                                scratch.write("ratings.csv", "red,car,old,car,4\n"), " --out ", scratch / "study"));
    REQUIRE_MESSAGE(study.succeeded, study.err);
    const std::string ranks = contents(scratch / "study/ranks.csv");
    CHECK(ranks.starts_with("method,q1,median,q3"));
    for (const char* method : {"alm", "add", "noun", "mult", "mult-svd", "slm", "adj", "fulladd", "shrunk"}) {
        CHECK(contains(ranks, text('\n', method, ',')));
    }
    for (const char* file :
         {"purity.csv", "frequency.csv", "ratings.csv", "phrase_ranks.csv", "rank_boxes.svg", "index.html"}) {
        CHECK_MESSAGE(!contents(scratch / "study" / file).empty(), file);
    }
    CHECK(contains(run(text("nnc-neighbours --csv -n 2 --space ", scratch / "space", " red")).out, "\nred,2,"));
}

TEST_CASE("nnc-adjective-study takes a vector file and a list of phrases") {
    const support::Scratch scratch;
    const auto study = text("nnc-adjective-study --vectors ", sample("vectors.bin"), " --out ", scratch / "study");
    const auto phrases =
        scratch.write("phrases.csv", "Adjective;Noun\r\nbig;house\r\nBig;Car\r\nbig;dog\r\nbig;zzz\r\n");
    const auto done = run(text(study, " --min-phrases 3 --phrases ", phrases));
    CHECK_MESSAGE(contains(done.out, "3 phrases of 1 adjective"), done.err);
    CHECK(contains(done.out, "big zzz"));
    CHECK(contains(run(text(study, " --phrases ", phrases)).err, "the most is 3"));
    CHECK(contains(run(study).err, "--vectors needs --phrases"));
    CHECK(contains(run(text("nnc-adjective-study --out ", scratch / "study")).err, "--space or --vectors"));
}

TEST_CASE("nnc-neighbours composes phrases, and names a word that it lacks") {
    const auto neighbours = text("nnc-neighbours --csv -n 1 --vectors ", sample("vectors.bin"));
    CHECK(contains(run(neighbours + " --composer alm 'big dog'").out, "big dog,1,big_dog,"));
    const auto lacking = run(neighbours + " dog zzz");
    CHECK_FALSE(lacking.succeeded);
    CHECK(lacking.out.empty());
    CHECK(contains(lacking.err, "no vector for \"zzz\""));
}

}  // namespace adjective_program_tests
