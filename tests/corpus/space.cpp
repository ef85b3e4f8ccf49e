#include <cmath>
#include <nnc/corpus/dissect.hpp>
#include <nnc/corpus/reduction.hpp>
#include <nnc/corpus/space_folder.hpp>
#include <string>
#include "support.hpp"

namespace space_tests {
using namespace nnc;
using M = Matrix<double>;

/// Two words and their phrase, with keys that a table must guard.
Cooccurrences counts() {
    const support::Scratch scratch;
    return read_counts({scratch.write("a.sm",
                                      "=red,\"-j a 3\n=red,\"-j b 1\nkey-n a 1\nkey-n b 5\n"
                                      "=red,\"-j_key-n a 2\n=red,\"-j_key-n %PDF- 2\n")},
                       {"=red,\""});
}

M dense(const SparseRows<float>& rows) {
    CHECK(std::count(rows.values.begin(), rows.values.end(), 0) == 0);
    M cells(rows.rows(), rows.cols);
    for (Index i = 0; i < rows.rows(); ++i) cells.row(i) = rows.dense_row(i).cast<double>();
    return cells;
}

M weighted(Weighting weighting) { return dense(weigh(counts().counts, weighting, 2)); }

TEST_CASE("weights follow their definitions, with the margins of the core") {
    const M raw{{3, 1, 0}, {1, 5, 0}, {2, 0, 2}};
    const M ppmi{{std::log(30.0 / 16), 0, 0}, {0, std::log(50.0 / 36), 0}, {std::log(20.0 / 16), 0, 0}};
    CHECK(support::distance(weighted(Weighting::raw), raw) == 0);
    CHECK(support::distance(weighted(Weighting::log), raw.array().log1p()) < 1e-6);
    CHECK(support::distance(weighted(Weighting::ppmi), ppmi) < 1e-6);
    CHECK(support::distance(weighted(Weighting::lmi), ppmi.cwiseProduct(raw)) < 1e-6);
}

TEST_CASE("the SVD is fitted on the words, and phrases are projected") {
    const M vectors = Reduction{.weighting = Weighting::raw}.fit(counts()).vectors.vectors().cast<double>();
    REQUIRE(vectors.cols() == 2);
    // Inner products survive, less the phrase's part in the column that no word has.
    CHECK(support::distance(gram(vectors.transpose()), M{{10, 8, 6}, {8, 26, 2}, {6, 2, 4}}) < 1e-4);
}

TEST_CASE("DISSECT's phrases stay outside the core, even if their words have no rows") {
    const support::Scratch scratch;
    const std::string words = "car red 5\ncar blue 1\nbook red 3\nbook readable 6\n";
    const std::string phrases = "sports_car red 5\nhistory_book red 1\nhistory_book readable 1\n";
    const auto core = scratch.write("core.sm", words);
    for (const auto& table : {read_counts({core, scratch.write("phrases.sm", phrases)}),
                              read_counts({scratch.write("all.sm", phrases + words)})}) {
        CHECK(table.core() == 2);
        write_space(scratch / "space", Reduction{.weighting = Weighting::ppmi}.fit(table));
        const auto space = read_space(scratch / "space");
        CHECK(space.locate({"sports", "car"}) == FoundPhrase{std::nullopt, 0, 2});
        const M rows = dense(space.weighted);
        const double red = std::log(5 * 15.0 / (6 * 8)), blue = std::log(15.0 / 6);
        CHECK(rows.row(0).normalized().dot(rows.row(2).normalized()) == doctest::Approx(red / std::hypot(red, blue)));
        CHECK(red / std::hypot(red, blue) == doctest::Approx(0.4379).epsilon(1e-4));
    }
    const auto table =
        read_counts({core, scratch.write("more.sm", "hot_dog red 1\nHot_dog red 1\nbig-j_bus-n red 1\n")});
    CHECK(table.keys == Vocabulary{"car", "book", "hot_dog", "hot/n_dog", "big_bus"});
    CHECK(table.items[4].kind == ItemKind::adjective_noun);
}

TEST_CASE("a space finds a phrase and its constituents by its own items") {
    const support::Scratch scratch;
    const auto file = scratch.write(
        "a.sm",
        "right-j a 9\nright-n b 1\nproperty-n c 2\nlight-j a 5\nlight-n b 2\ncarpet-n c 1\nbook-v a 4\nbook-n b 1\n"
        "real_estate-n a 1\nproperty-n_right-n a 1\nlight-n_right-n b 1\nbook-n_right-j c 1\n");
    const auto space = Reduction{.weighting = Weighting::raw}.fit(read_counts({file}));
    const auto keys = [](const SemanticSpace<float>& in, const Compound& compound) {
        const auto key = [&](std::optional<Index> row) { return row ? in.vectors.words()[*row] : "-"; };
        const FoundPhrase found = in.locate(compound);
        return text(key(found.modifier), ' ', key(found.head), ' ', key(found.phrase));
    };
    for (const auto& in : {space, SemanticSpace<float>{.vectors = space.vectors}}) {
        CHECK(keys(in, {"Property", "Right"}) == "property right/n property_right/n");
        CHECK(keys(in, {"property", "right/n"}) == "property right/n property_right/n");
        CHECK(keys(in, {"light", "right"}) == "light/n right/n light/n_right/n");
        CHECK(keys(in, {"book", "right"}) == "book/n right/n book/n_right");
        CHECK(keys(in, {"right", "light"}) == "right light/n -");
        CHECK(keys(in, {"Real Estate", "zebra"}) == "real-estate - -");
    }
    CHECK(keys(space, {"book", "carpet"}) == "book/n carpet -");
    CHECK(keys(space, {"car", "pet"}) == "- - -");
    CHECK(keys(read_space(support::fixture("space/version1")), {"light", "café"}) == "light/j café light/j_café");
}

TEST_CASE("stores that are no spaces keep a compound's own words") {
    struct Subwords {
        using Scalar = float;
        static Index dimension() { return 1; }
        static std::optional<Vector<float>> find(std::string_view) { return Vector<float>::Ones(1); }
    };
    CHECK(phrase_keys({"Olive", "Oil"}, Subwords{}) == PhraseKeys{"Olive", "Oil", "Olive Oil"});
    const EmbeddingTable<float> web({"plan", "b", "b/n"}, Matrix<float>::Ones(3, 1));
    CHECK(phrase_keys({"plan", "B"}, web) == PhraseKeys{"plan", "B", "plan B"});
}

TEST_CASE("a space reads back as it was written, and damage is refused") {
    const support::Scratch scratch;
    const auto folder = scratch / "new/space";
    write_space(folder, Reduction{.dimension = 1}.fit(counts()));
    const auto space = Reduction{.weighting = Weighting::log}.fit(counts());
    write_space(folder, space);
    const auto back = read_space(folder);
    CHECK(back.vectors.words() == space.vectors.words());
    CHECK(back.vectors.vectors() == space.vectors.vectors());
    CHECK(back.items == space.items);
    CHECK(back.weighted == space.weighted);
    CHECK(back.columns == space.columns);
    CHECK(back.adjectives == space.adjectives);
    CHECK(back.weighting == "log");
    CHECK(back.phrases(ItemKind::adjective_noun) == Compounds{{"=red,\"", "key"}});
    CHECK(std::distance(support::fs::directory_iterator(folder), {}) == 5);

    const auto error_with = [&](const std::string& name, const std::string& bytes) {
        const std::string sound = support::contents(folder / name);
        scratch.write("new/space/" + name, bytes);
        std::string message = support::error_of([&] { read_space(folder); });
        scratch.write("new/space/" + name, sound);
        return message;
    };
    std::string cells = support::contents(folder / "weighted.bin");
    CHECK(support::contains(error_with("weighted.bin", cells.substr(0, cells.size() - 8)), "damaged"));
    std::string negated = cells;
    negated.back() |= '\x80';  // The last value's sign.
    CHECK(support::contains(error_with("weighted.bin", negated), "damaged"));
    cells[56] = 9;  // The first entry's column.
    CHECK(support::contains(error_with("weighted.bin", cells), "damaged"));
    CHECK(support::contains(error_with("space.tsv", "setting\tvalue\nformat\t2\n"), "reads format 1"));
    CHECK(support::contains(error_with("items.tsv", "key\tkind\tfrequency\nkey\tnoun\t1\n"),
                            "not the key in this place"));
    CHECK_ERROR(read_space(scratch.root()), "is not a space");
}

TEST_CASE("a space saved in format 1 opens whole") {
    const auto space = read_space(support::fixture("space/version1"));
    CHECK(space.weighting == "raw");
    CHECK(space.adjectives == std::vector<std::string>{"red"});
    CHECK(space.columns == Vocabulary{"shines/v", "light/n", "café/n", "light/j", "red/j", "=sum/n"});
    CHECK(space.vectors.words() == Vocabulary{"shines", "light", "the", "=sum", "café", "light/j", "red", "the_red",
                                              "café_light", "light/j_café", "red_light"});
    using enum ItemKind;
    CHECK(space.items == std::vector<SpaceItem>{{verb, 3},
                                                {noun, 2},
                                                {other_word, 2},
                                                {noun, 1},
                                                {noun, 1},
                                                {adjective, 1},
                                                {adjective, 1},
                                                {other_phrase, 1, {"the", "red"}},
                                                {noun_noun, 1, {"café", "light"}},
                                                {adjective_noun, 1, {"light/j", "café"}},
                                                {adjective_noun, 1, {"red", "light"}}});
    // Counted from corpus.txt. The SVD dropped no dimension, so the vectors have the same inner products.
    const M cells{{0, 2, 1, 1, 1, 1}, {2, 0, 1, 1, 1, 0}, {2, 1, 0, 0, 1, 1}, {1, 0, 0, 0, 0, 0},
                  {1, 1, 0, 1, 0, 0}, {1, 1, 1, 0, 0, 0}, {1, 1, 0, 0, 0, 0}, {1, 1, 0, 0, 0, 0},
                  {1, 0, 0, 1, 0, 0}, {1, 1, 0, 0, 0, 0}, {1, 0, 0, 0, 0, 0}};
    CHECK(support::distance(dense(space.weighted), cells) == 0);
    const M vectors = space.vectors.vectors().cast<double>();
    CHECK(support::distance(gram(vectors.transpose()), gram(cells.transpose())) < 1e-4);
}

TEST_CASE("writing a space loses nothing") {
    const support::Scratch scratch;
    auto space = Reduction{}.fit(counts());
    scratch.write("mine/vectors.bin", "mine");
    CHECK_ERROR(write_space(scratch / "mine", space), "would be lost");
    CHECK(support::contents(scratch / "mine/vectors.bin") == "mine");

    // A file of the user's is safe under any of the names, alone or among those of a space.
    for (const std::string name : detail::space_files) {
        write_space(scratch / name, space);
        for (const auto& file :
             {scratch.write(text(name, '/', name), "mine\n"), scratch.write(text(name, ".alone/", name), "mine\n")}) {
            CHECK_ERROR(write_space(file.parent_path(), space), "would be lost");
            CHECK(support::contents(file) == "mine\n");
        }
    }

    write_space(scratch / "space", space);
    support::fs::remove(scratch / "space/vectors.bin");
    write_space(scratch / "space", space);
    space.vectors = {{"a b", "c", "d"}, space.vectors.vectors()};
    CHECK_ERROR(write_space(scratch / "space", space), "cannot save");
    CHECK(read_space(scratch / "space").vectors.find("key"));
    CHECK(std::distance(support::fs::directory_iterator(scratch / "space"), {}) == 5);
}

}  // namespace space_tests
