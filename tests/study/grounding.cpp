#include <algorithm>
#include <nnc/embed/word2vec.hpp>
#include <nnc/study/grounding/study.hpp>
#include "../../examples/programs/built_ins.hpp"
#include "support.hpp"

namespace grounding_tests {
using namespace nnc;
using support::contains;

const Cell& cell(const Table& table, std::size_t row, const std::string& column) {
    const auto found = std::find(table.columns.begin(), table.columns.end(), column);
    return table.rows.at(row).at(as_size(found - table.columns.begin()));
}

double value(const Table& table, std::size_t row, const std::string& column) {
    return std::stod(cell(table, row, column).text);
}

/// A compound's relation is the largest of three numbers: its head's text vector plus its modifier's true picture.
/// Two words in three have a picture. Words from 300 on are concrete, and as heads they make the relation a coin toss.
GroundingInputs<float> planted(bool true_pictures) {
    constexpr Index words = 400;
    Random random(5);
    const Matrix<float> vectors = random.normal<float>(words, 3);
    Matrix<float> pictures = random.normal<float>(words, 3);
    Vocabulary names, pictured, wholes;
    WordRatings ratings;
    std::vector<Synset> synsets;
    std::vector<Index> pictured_rows;
    for (Index w = 0; w < words; ++w) {
        names.add(text('w', w));
        ratings.words.add(names[w]);
        ratings.values.push_back(w >= 300 ? 5 : 2);
        synsets.push_back({"", {text('w', w)}, w >= 300 ? 50 : 0});
        if (w % 3 == 0) {
            pictures.row(w).setZero();
        } else {
            pictured.add(names[w]);
            pictured_rows.push_back(w);
        }
    }
    Dataset data{.relations = {"A&B", "<C>", "D_E"}};
    Matrix<float> sums(2400, 3);
    while (data.train.size() < sums.rows()) {
        const Index modifier = random.below(words);
        const Index head = random.below(words);
        if (wholes.add(text(names[modifier], '_', names[head])) < data.train.size()) continue;
        sums.row(data.train.size()) = vectors.row(modifier) + vectors.row(head);
        Label label = 0;
        (vectors.row(head) + 1.5F * pictures.row(modifier)).maxCoeff(&label);
        data.train.compounds.push_back({std::string(names[modifier]), std::string(names[head])});
        data.train.labels.push_back(head >= 300 ? random.below(3) : label);
    }
    if (!true_pictures) pictures = random.normal<float>(words, 3);
    const EmbeddingTable<float> observed(wholes, sums);
    const EmbeddingTable<float> images(pictured, 40 * detail::rows_at(pictures, pictured_rows));
    return {detail::four_splits(data, 0),
            {names, vectors},
            {{"pictures", images}},
            observed,
            observed,
            Synsets(synsets),
            ratings};
}

TEST_CASE("the study finds a planted visual signal, and finds it where it was planted") {
    const auto inputs = planted(true);
    const Report report = grounding_study(inputs);
    CHECK_MESSAGE(report.notes.size() == 2, to_markdown(Report{.notes = report.notes}));
    CHECK(contains(to_csv(report.table("blanks")),
                   "Table 4a,random,text + pictures,the composer for pictures has no triples"));
    CHECK(contains(report.notes.at(0), "the text vectors are unscaled"));
    for (std::size_t c = 0; c < 4; ++c) {
        CAPTURE(c);
        CHECK(cell(report.table("table4b"), c, "text + pictures").starred);
        CHECK(value(report.table("table4b"), c, "Change") > 8);
        CHECK(value(report.table("table5"), c, "images Concat") > value(report.table("table5"), c, "Overall") + 20);
        CHECK(value(report.table("table7"), c, "raw change") > 5);
        // The full lexical split has too few test words to be sure of that.
        CHECK(cell(report.table("table7"), c, "raw images").starred == (c != 1));
        CHECK(cell(report.table("table7"), c, "unit images").starred);

        const Table& subsets = report.table("table8");
        const auto rows = [&](std::size_t subset) { return value(subsets, 5 * c + subset, "Rows"); };
        CHECK(rows(0) == value(report.table("table1"), c, "Test"));
        CHECK(rows(0) == rows(1) + rows(2) - rows(3) + rows(4));
        CHECK(rows(3) == value(report.table("table5"), c, "Test rows"));
        CHECK(cell(subsets, 5 * c + 1, "text + pictures").starred);
        CHECK(!cell(subsets, 5 * c + 4, "text + pictures").starred);

        CHECK(value(report.table("table4a"), c, "text triples") ==
              value(report.table("table1"), c, "Train") + value(report.table("table1"), c, "Dropped"));
        CHECK(value(report.table("table4a"), c, "pictures triples") == 0);
        CHECK(cell(report.table("table4a"), c, "text + pictures").text.empty());
    }
    const Table& slopes = report.table("table6");
    CHECK(!cell(slopes, 0, "bimodal slope").starred);
    CHECK(cell(slopes, 1, "bimodal slope").starred);
    CHECK(value(slopes, 1, "bimodal slope") < 0);
    CHECK(value(report.table("figure2"), 0, "r") == 1);
    CHECK(cell(report.table("table3"), 2, "Modifier").text.empty());
    CHECK(contains(report.table("table4b").note, "family of 8"));
    CHECK(!contains(to_html(report), "<C>"));
}

TEST_CASE("the study finds no gain from images that are noise") {
    const Report report = grounding_study(planted(false));
    for (std::size_t c = 0; c < 4; ++c) {
        CAPTURE(c);
        CHECK(!cell(report.table("table4b"), c, "text + pictures").starred);
        CHECK(!cell(report.table("table7"), c, "raw images").starred);
        CHECK(!cell(report.table("table7"), c, "unit images").starred);
    }
    for (std::size_t row = 0; row < 20; ++row) CHECK(!cell(report.table("table8"), row, "text + pictures").starred);
}

TEST_CASE("the study names what it leaves out, takes a rival, and warns of leaks and unfinished fits") {
    auto all = planted(true);
    all.configurations.resize(1);
    Dataset& data = all.configurations[0].data;
    data.test.compounds[0] = data.train.compounds[0];
    GroundingInputs<float> inputs{all.configurations, all.vectors};
    inputs.rivals.push_back({"oracle", [](const Dataset& seen) { return Rival::Output{seen.test.labels}; }});
    CHECK_ERROR(grounding_study(inputs, {.svm = {.tolerance = 0, .max_iterations = 1}}), "did not converge");
    inputs.rivals.push_back({"unfinished", [](const Dataset& seen) { return Rival::Output{seen.test.labels, false}; }});
    const Report report = grounding_study(inputs);
    CHECK(cell(report.table("table4b"), 0, "unfinished").text.empty());
    CHECK(contains(to_csv(report.table("blanks")), "did not converge"));
    CHECK(value(report.table("table4b"), 0, "oracle") == 100);
    for (const char* name : {"table4a", "table5", "table6", "table7", "table8", "figure2"}) {
        CHECK_ERROR(report.table(name), "no table");
    }
    for (const char* said : {"Table 4a.", "Tables 5 and 8", "Table 6 and Figure 2", "Table 7.",
                             "1 training rows were left out", "1 scores are blank"}) {
        CHECK_MESSAGE(std::any_of(report.notes.begin(), report.notes.end(),
                                  [&](const auto& note) { return contains(note, said); }),
                      said);
    }
}

TEST_CASE("images for a single word leave blanks, and inputs that fit nothing are refused") {
    auto inputs = planted(true);
    const Matrix<float> one = Matrix<float>::Ones(1, 2);
    inputs.images = {{"one", {{"w1"}, one}}};
    const Report report = grounding_study(inputs, {.runs = 2});
    CHECK(value(report.table("table5"), 0, "Test rows") == 0);
    CHECK(cell(report.table("table5"), 0, "images Concat").text.empty());
    CHECK(cell(report.table("table8"), 3, "p").text.empty());

    CHECK_ERROR(grounding_study(inputs, {.family = 2}), "cannot hold 4");
    const EmbeddingTable<float> foreign({"Hund"}, one);
    inputs.images = {{"German", foreign}};
    CHECK_ERROR(grounding_study(inputs), "no constituent has a vector in \"German\"");
    inputs.images = {};
    inputs.vectors = foreign;
    CHECK_ERROR(grounding_study(inputs), "text has vectors for only 0");
}

TEST_CASE("Tables 1 and 3, and Table 2's counts and ImageNet column, equal the published ones" *
          support::needs_real_data()) {
    GroundingInputs<float> inputs{read_configurations(support::real_data("tratz")),
                                  read_word2vec(support::real_data("vectors/tratz_words_300d.bin"))};
    inputs.synsets = read_imagenet(support::real_data("imagenet"));
    const GroundingSettings settings;
    detail::GroundingRun<float> run(inputs, settings);
    for (const Table& ours : {detail::size_table(run), detail::image_table(run), detail::baseline_table(run)}) {
        const Table theirs = detail::published(ours.name);
        for (std::size_t row = 0; row < theirs.rows.size(); ++row) {
            for (const auto& column : theirs.columns) {
                if (!column.starts_with("ResNet"))
                    CHECK(cell(ours, row, column).text == cell(theirs, row, column).text);
            }
        }
    }
}

}  // namespace grounding_tests
