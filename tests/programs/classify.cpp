#include <algorithm>
#include <nlohmann/json.hpp>
#include <nnc/data/predictions.hpp>
#include <nnc/embed/word2vec.hpp>
#include <nnc/eval/metrics.hpp>
#include <nnc/pipeline/built_ins.hpp>
#include "support.hpp"

namespace classify_program_tests {
using namespace nnc;
using support::contains;
using support::run;
using support::sample;

std::string vectors() { return text(" --vectors ", sample("vectors.bin")); }
std::string on_sample() { return text("nnc-classify --data ", sample("compounds"), vectors()); }

nlohmann::json figures(const std::string& command) {
    const auto outcome = run(command + " --json");
    REQUIRE_MESSAGE(outcome.succeeded, outcome.err);
    return nlohmann::json::parse(outcome.out);
}

double f1(const nlohmann::json& system) { return system.at("weighted").at("f1"); }

void check_refused(const std::string& command, const std::string& cause) {
    const auto outcome = run(command);
    CHECK_FALSE(outcome.succeeded);
    CHECK_MESSAGE(contains(outcome.err, cause), outcome.err);
    CHECK(std::count(outcome.err.begin(), outcome.err.end(), '\n') == 1);
}

TEST_CASE("every program has help with an example, and refuses an unknown option in one line") {
    for (const auto& source :
         support::fs::directory_iterator(support::fs::path(NNC_SOURCE_DIR) / "examples/programs")) {
        if (source.path().extension() != ".cpp") continue;
        const std::string name = source.path().stem();
        CHECK(contains(run(name + " --help").out, "Example:"));
        check_refused(name + " --no-such-option", name + ": ");
    }
}

TEST_CASE("nnc-classify's predictions are in the test file's order, give its scores, and ignore the thread count") {
    const support::Scratch scratch;
    const auto json = figures(text(on_sample(), " --threads 1 --predictions ", scratch / "one.tsv"));
    CHECK(figures(text(on_sample(), " --threads 3 --predictions ", scratch / "three.tsv")) == json);
    CHECK(support::contents(scratch / "one.tsv") == support::contents(scratch / "three.tsv"));
    CHECK(support::contents(scratch / "one.tsv").starts_with("modifier\thead\tgold\tpredicted\n"));
    const auto written = read_predictions({scratch / "one.tsv"});
    CHECK(written.test.compounds == read_phrases(sample("compounds/test.tsv")));
    CHECK(score(written.test.labels, written.predicted[0]).weighted.f1 == doctest::Approx(f1(json)));

    const auto baseline = figures(text("nnc-classify --classifier head-majority --data ", sample("compounds")));
    CHECK(f1(baseline) == f1(json["baselines"][2]));
    CHECK(f1(baseline) < f1(json));
    for (const char* part : {"Coverage", "McNemar", "By relation"}) CHECK(contains(run(on_sample()).out, part));
}

TEST_CASE("nnc-classify takes every composer, other modalities, and a single file") {
    for (const auto& name : composer_names()) {
        const auto json = figures(text(on_sample(), " --composer ", name));
        CHECK_MESSAGE(f1(json) > 5 * f1(json["baselines"][0]), name);
    }
    const auto rich = figures(text(on_sample(), " --classifier softmax --search --images ", sample("images.bin"),
                                   " --contextual ", sample("vectors.bin")));
    CHECK(rich["coverage"].size() == 5);
    const auto one_file = text("nnc-classify --data ", sample("compounds/train.tsv"), vectors());
    CHECK(figures(one_file + " --folds 3")["rows"]["test"] == 704);
    CHECK(figures(one_file + " --split lexical_head")["shared"]["heads"] == 0);
    CHECK(figures(one_file + " --seed 1") != figures(one_file + " --seed 2"));
}

TEST_CASE("nnc-classify reports a compound in both parts, and names the cause of a refusal") {
    const support::Scratch scratch;
    scratch.write("train.tsv", "olive\toil\tsource\nbeach\thouse\tplace\ncorn\toil\tsource\n");
    scratch.write("test.tsv", "olive\toil\tsource\nxyzzy\thouse\tplace\n");
    const auto own = text("nnc-classify --data ", scratch.root());
    CHECK(contains(run(own + vectors()).err, "1 training rows were left out"));
    check_refused(own, "--vectors is required");
    check_refused(own + " --vectors no-such.bin", "no-such.bin");
    check_refused(on_sample() + " --c -1", "C must be positive");
    check_refused(on_sample() + " --folds 3", "is a folder with a test part");
    check_refused(text(on_sample(), " --paper-filter ", scratch.root()), "fine-grained");
    check_refused(text(on_sample(), " --predictions ", scratch / "no/out.tsv"), "cannot write");
    check_refused(text(on_sample(), " --composer fulladd --images ", sample("images.bin")), "no triples");
}

TEST_CASE("nnc-interpret answers from a saved model as nnc-classify did, with the same stores alone") {
    const support::Scratch scratch;
    REQUIRE(run(text(on_sample(), " --classifier kernel --no-search --save ", scratch / "m.nnc", " --predictions ",
                     scratch / "p.tsv"))
                .succeeded);
    const auto ask = text("nnc-interpret --model ", scratch / "m.nnc");
    const auto piped = run(text("cut -f 1,2 ", sample("compounds/test.tsv"), " | ", ask, vectors(), " --top 1"));
    const auto written = read_predictions({scratch / "p.tsv"});
    for (Index i = 0; i < written.test.size(); ++i) {
        CHECK(contains(piped.out, text(at(written.test.compounds, i).phrase(),
                                       "\n  relations: ", written.relations[at(written.predicted[0], i)], ' ')));
    }
    const auto typed = run(ask + vectors() + " 'olive oil' 'xyzzy house'");
    CHECK(contains(typed.out, "similar:"));
    CHECK(contains(typed.out, "no vector: xyzzy (vectors.bin)"));
    check_refused(text(ask, " --vectors ", sample("images.bin"), " 'olive oil'"), "is not the store");
    check_refused(ask + vectors() + " oil", "not two words");
}

TEST_CASE("nnc-compose writes the library's vectors, from a fitted or a saved composer") {
    const support::Scratch scratch;
    const auto compose =
        text("nnc-compose", vectors(), " --phrases ", scratch.write("list.tsv", "olive\toil\nxyzzy\toil\n"));
    check_refused(text(compose, " --out ", scratch / "a.bin"), "no vector for \"xyzzy\"");
    const auto fitted = run(text(compose, " --skip-missing --composer fulladd --train ", sample("compounds/train.tsv"),
                                 " --save ", scratch / "c.nnc", " --out ", scratch / "a.bin"));
    CHECK(contains(fitted.out, "704 triples"));
    CHECK(contains(fitted.err, "xyzzy oil"));
    CHECK(run(text(compose, " --skip-missing --model ", scratch / "c.nnc", " --out ", scratch / "b.bin")).succeeded);
    CHECK(support::contents(scratch / "a.bin") == support::contents(scratch / "b.bin"));

    const auto store = read_word2vec(sample("vectors.bin"));
    const auto composer = FullAdd{}.fit(triples(read_phrases(sample("compounds/train.tsv")), store, store));
    const auto expected = composer.compose({"olive", store.find("olive").value()}, {"oil", store.find("oil").value()});
    CHECK(read_word2vec(scratch / "a.bin").find("olive_oil").value().isApprox(expected, 1e-4F));
}

}  // namespace classify_program_tests
