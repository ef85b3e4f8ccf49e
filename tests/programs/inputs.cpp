#include <nnc/core/random.hpp>
#include <nnc/core/unicode.hpp>
#include <nnc/io/unicode.hpp>
#include "support.hpp"

namespace inputs_program_tests {
using namespace nnc;
using support::contains;
using support::run;

/// German compounds, model-labelled: the modifier is what the head is made of, or where it is.
struct German {
    std::vector<std::string> materials{"Öl", "Käse", "Blüte", "Gemüse", "Nüsse", "Kräuter"};
    std::vector<std::string> places{"Küste", "Wüste", "Höhle", "Küche", "Brücke", "Straße"};
    std::vector<std::string> heads{"Tür", "Brühe", "Gerät", "Stück", "Löffel"};

    std::string table() const {
        std::string rows = "Erstglied;Zweitglied;Beziehung\n";
        for (const auto& head : heads) {
            for (const auto& word : materials) rows += text(word, ';', head, ";Zubehör\n");
            for (const auto& word : places) rows += text(word, ';', head, ";Örtlichkeit\n");
        }
        return rows;
    }

    std::string vectors(std::string_view suffix = "") const {
        std::string rows;
        Random random(1);
        for (const auto* words : {&materials, &places, &heads}) {
            for (const auto& word : *words) {
                rows += text(word, suffix, words == &materials ? " 9 " : " -9 ", random.below(9), " 1\n");
            }
        }
        return rows;
    }
};

constexpr const char* columns = " --columns modifier=Erstglied,head=Zweitglied,relation=Beziehung";

TEST_CASE("a German data set gives the same result with its accents in either form, or its keys tagged") {
    const support::Scratch scratch;
    const auto classify = [&](const std::string& table, const std::string& vectors, const char* more = "") {
        const auto outcome = run(text("nnc-classify --data ", scratch.write("table", table), columns, " --vectors ",
                                      scratch.write("vectors", vectors), " --predictions ", scratch / "out", more));
        REQUIRE_MESSAGE(outcome.succeeded, outcome.err);
        return std::pair(outcome.out, support::contents(scratch / "out"));
    };
    const auto decomposed = [](const std::string& all) {
        return detail::in_form(all, detail::UnicodeForm::decomposed);
    };
    const German german;
    REQUIRE(decomposed(german.table()) != german.table());
    const auto clean = classify(german.table(), german.vectors());
    CHECK(!contains(clean.second, "Zubehör\tÖrtlichkeit"));
    CHECK(classify(decomposed(german.table()), german.vectors()) == clean);
    CHECK(classify(german.table(), decomposed(german.vectors())).second == clean.second);
    CHECK(classify(german.table(), german.vectors("_NOUN"), " --vectors-keys {}_NOUN") == clean);
}

TEST_CASE("a model remembers its key pattern and its base forms, and a bad line stops no other") {
    const support::Scratch scratch;
    const German german;
    const auto vectors = text(" --vectors ", scratch.write("vectors", german.vectors("_NOUN") + "tür_NOUN 1 2 3\n"));
    const auto lexicon = text(" --base-forms ", scratch.write("lexicon", "form,lemma,class\nTüren,Tür,noun\n"));
    const auto train = text("nnc-classify --data ", scratch.write("table", german.table()), columns, vectors);
    CHECK(contains(run(train).err, "give the key pattern {}_NOUN"));
    REQUIRE(run(text(train, lexicon, " --vectors-keys {}_NOUN --save ", scratch / "model")).succeeded);

    const auto ask = text("nnc-interpret --model ", scratch / "model", vectors);
    CHECK(contains(run(ask + " Öl,Türen").out, "Türen as tür"));
    const auto lines = scratch.write("lines", "head,modifier\n\"Türen\",\"Öl\"\nTür\nGerät,Küste\n");
    const auto outcome = run(text(ask, lexicon, " <", lines));
    CHECK(outcome.out.starts_with("Öl Türen\n"));
    CHECK(contains(outcome.out, "Küste Gerät\n"));
    CHECK(!contains(outcome.out, "no vector"));
    CHECK(contains(outcome.err, "line 3"));
    CHECK(!outcome.succeeded);
}

TEST_CASE("a separator is given by its name or as itself") {
    const support::Scratch scratch;
    CHECK(run(text("nnc-words --separator '|' ", scratch.write("a", "a b|c\n"))).out == "a b\nc\na b c\n");
    CHECK(run(text("nnc-words --separator space --header ", scratch.write("a", "x y\na,b c\n"))).out ==
          "a,b\nc\na,b c\n");
    CHECK(contains(run(text("nnc-words --separator comma ", scratch / "a")).err, "tab, space or one character"));
}

}  // namespace inputs_program_tests
