#include <nnc/study/adjective/study.hpp>
#include <nnc/study/phrase_neighbours.hpp>
#include "../../examples/programs/built_ins.hpp"
#include "planted_phrases.hpp"
#include "support.hpp"

namespace adjective_study_tests {
using namespace nnc;
using support::contains;

/// Four adjectives with 30 phrases each and one with 2, whose matrices differ widely.
struct Planted {
    Triples<double> data = support::PlantedPhrases({30, 30, 30, 30, 2}, 8, 2, 0.1).triples;
    Compounds phrases = data.pairs.compounds;
    SemanticSpace<double> space;
    AdjectiveSettings settings{.resamples = 20, .classes = {{"m0", "a"}, {"M1", "a"}, {"m2", "b"}, {"m4", "b"}}};

    Planted() {
        Vocabulary words;
        Matrix<double> vectors(5 + 2 * data.size(), 8);
        const auto add = [&](const std::string& key, const VectorView<double>& vector, const SpaceItem& item) {
            if (!words.contains(key)) space.items.push_back(item);
            vectors.row(words.add(key)) = vector;
        };
        for (Index i = 0; i < data.size(); ++i) {
            const Compound& phrase = at(phrases, i);
            add(phrase.modifier, view_row(data.pairs.modifiers, i), {ItemKind::adjective, 500 + i});
            add(phrase.head, view_row(data.pairs.heads, i), {ItemKind::noun, 50});
            add(phrase.modifier + '_' + phrase.head, view_row(data.observed, i), {ItemKind::adjective_noun, i, phrase});
        }
        space.vectors = {words, vectors};
        space.adjectives = {"m0", "m1", "m2", "m3", "m4"};
    }
};

double figure(const Table& table, const std::string& row, std::size_t column) {
    for (const auto& cells : table.rows) {
        if (cells[0].text == row) return std::stod(cells[column].text);
    }
    return NAN;
}

TEST_CASE_FIXTURE(Planted, "the study finds planted adjective matrices, and says what it left out") {
    phrases.push_back({"M0", "H0"});
    phrases.push_back({"m0", "zebra"});
    for (const Index folds : {0, 4}) {
        settings.folds = folds;
        const auto results = adjective_study(space, phrases, settings);
        const std::string page = to_html(results.report);
        CHECK(contains(page, "120 phrases of 4 adjectives"));
        CHECK(contains(page, "fewer than 20 phrases: m4 (2)."));
        CHECK(contains(page, "counted once: M0 H0."));
        CHECK(contains(page, "lack of a vector: m0 zebra."));
        CHECK(contains(page, "not among the test adjectives: m4."));
        CHECK(contains(page, "Classes: a (2), b (1)."));
        const Table& ranks = results.report.table("ranks");
        CHECK(ranks.columns == std::vector<std::string>{"method", "q1", "median", "q3"});
        CHECK(figure(ranks, "alm", 2) <= 2);
        CHECK(figure(ranks, "shrunk", 2) <= 2);
        CHECK(figure(ranks, "add", 2) > 50);
        CHECK(figure(ranks, "fulladd", 2) > 5);
        CHECK(figure(results.report.table("wilcoxon_shrunk"), "fulladd", 4) < 1e-6);
        // Four adjectives are too few for a conclusion about adjectives, however many phrases they have.
        CHECK(figure(results.report.table("wilcoxon_shrunk"), "fulladd", 5) > 0.05);
        CHECK(results.report.table("frequency").rows.size() == ranks.rows.size());
        CHECK(results.phrase_ranks.rows.size() == 120);
    }
}

TEST_CASE_FIXTURE(Planted, "no method predicts phrases that are noise") {
    const auto noise = Random(1).normal<double>(space.vectors.size(), 8);
    const auto results = adjective_study(EmbeddingTable<double>(space.vectors.words(), noise), phrases, settings);
    for (const auto& row : results.report.table("ranks").rows) CHECK_MESSAGE(std::stod(row[2].text) > 80, row[0].text);
    CHECK_ERROR(results.report.table("frequency"), "no table");
}

TEST_CASE_FIXTURE(Planted, "ratings are scored with their coverage, and slm prefers phrases outside the test set") {
    for (const Index i : {1, 35, 70, 121}) {
        const double rating = cosine(view_row(data.observed, 0), view_row(data.observed, i));
        settings.ratings.push_back({phrases[0], at(phrases, i), "adjectivenouns", {rating}});
    }
    settings.ratings.push_back({phrases[0], {"m0", "zebra"}, "adjectivenouns", {1}});
    settings.slm_phrases = 25;
    settings.classes.clear();
    space.adjectives.erase(space.adjectives.begin());
    const Report report = adjective_study(space, target_phrases(space), settings).report;
    CHECK(contains(to_html(report), "up to 25 phrases, 25 of them from outside"));
    CHECK(contains(to_html(report), "the 117 phrases that are not rated"));
    CHECK(contains(to_csv(report.table("ratings")), "observed,4,5,1.00"));
    CHECK(contains(to_csv(report.table("ratings")), "alm,3,5,1.00"));
    CHECK(contains(to_html(report), "Rated words with no vector: zebra."));
    CHECK_ERROR(report.table("purity"), "no table");
}

TEST_CASE_FIXTURE(Planted, "the study refuses what it cannot test") {
    CHECK_ERROR(adjective_study(space, {{"red", "car"}}), "none of the 1 phrases");
    CHECK_ERROR(adjective_study(space, phrases, {.min_phrases = 31}), "the most is 30");
    CHECK_ERROR(adjective_study(space, phrases, {.folds = 1}), "2 or more");
    const support::Scratch scratch;
    CHECK_ERROR(read_adjective_classes(scratch.write("classes.tsv", "red\tcolour\nred\tsize\n")), "listed twice");
}

TEST_CASE_FIXTURE(Planted, "a composed phrase finds its observed vector without having learned from it") {
    const Vocabulary& keys = space.vectors.words();
    CHECK(joined_phrases(keys, [&](std::string_view word) { return keys.contains(word); }) == space.phrases());
    const NeighbourQuery alm{.count = 3, .composer = "alm"};
    const Table table = alm.run(space, {"M1 h40", "h3"});
    REQUIRE(table.rows.size() == 6);
    CHECK(contains(to_csv(table), "m1_h40"));
    CHECK(table.rows[3][2].text ==
          CosineIndex(space.vectors).nearest_to_row(*find_row(space.vectors, "h3"), 1)[0].word);
    CHECK_ERROR(alm.run(space, {"m4 h120", "m4 h121"}), "too few triples");
    CHECK_ERROR(NeighbourQuery{}.run(space, {"m0 h121"}), "choose a composer");
}

}  // namespace adjective_study_tests
