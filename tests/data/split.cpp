#include <nnc/data/leakage.hpp>
#include <nnc/data/split.hpp>
#include <nnc/embed/table.hpp>
#include <nnc/embed/twins.hpp>
#include "support.hpp"

namespace split_tests {
using namespace nnc;
using Words = std::vector<std::string>;
constexpr std::array kinds{SplitKind::random, SplitKind::lexical_full, SplitKind::lexical_mod, SplitKind::lexical_head};

/// Words of unequal frequency that serve in both roles and both cases. A row's label is its number.
Dataset compounds(Index rows) {
    Random random(3);
    const auto word = [&] { return text(random.below(9) == 0 ? 'W' : 'w', random.below(1 + random.below(900))); };
    Dataset data;
    for (Index i = 0; i < rows; ++i) {
        Part& part = i % 2 == 0 ? data.train : data.test;
        part.compounds.push_back({word(), word()});
        part.labels.push_back(i);
    }
    return data;
}

void check_apart(SplitKind kind, const Part& a, const Part& b) {
    const Leakage both = leakage(a.compounds, b.compounds);
    CHECK(both.compounds.empty());
    CHECK(both.words.empty() == (kind == SplitKind::lexical_full));
    CHECK(both.modifiers.empty() == (kind == SplitKind::lexical_full || kind == SplitKind::lexical_mod));
    CHECK(both.heads.empty() == (kind == SplitKind::lexical_full || kind == SplitKind::lexical_head));
}

TEST_CASE("each kind of split keeps its promise, meets its shares and accounts for every row") {
    const Dataset all = compounds(3000);
    for (const SplitKind kind : kinds) {
        const Split split{.kind = kind, .val = 0.1, .test = 0.2};
        const auto [data, dropped] = split.apply(all);
        check_apart(kind, data.train, data.test);
        check_apart(kind, data.train, data.val);
        check_apart(kind, data.val, data.test);
        const auto kept = static_cast<double>(data.compounds().size());
        CHECK(kept + static_cast<double>(dropped) == 3000);
        CHECK((dropped > 0) == (kind == SplitKind::lexical_full));
        CHECK(std::abs(static_cast<double>(data.test.size()) / kept - 0.2) < 0.015);
        CHECK(std::abs(static_cast<double>(data.val.size()) / kept - 0.1) < 0.015);
        const Label row = data.test.labels.back();
        CHECK(data.test.compounds.back() == at((row % 2 == 0 ? all.train : all.test).compounds, row / 2));
        CHECK(split.apply(all).data.test.labels == data.test.labels);
        CHECK(Split{kind, 0.1, 0.2, 1}.apply(all).data.test.labels != data.test.labels);
    }
}

TEST_CASE("a full lexical split drops nothing when the compounds fall into separate families") {
    Dataset families;
    for (Index i = 0; i < 200; ++i) {
        families.train.compounds.push_back({text('m', i), text('h', i / 4)});
        families.train.labels.push_back(0);
    }
    const auto [data, dropped] = Split{.kind = SplitKind::lexical_full, .val = 0}.apply(families);
    CHECK(dropped == 0);
    CHECK(data.test.size() == 40);
    CHECK(data.val.empty());
}

TEST_CASE("cross-validation tests each row once") {
    for (const SplitKind kind : kinds) {
        Labels tested;
        const auto folds = KFold{.kind = kind, .folds = 4}.apply(compounds(2000));
        REQUIRE(folds.size() == 4);
        for (const auto& [data, dropped] : folds) {
            check_apart(kind, data.train, data.test);
            CHECK(data.train.size() + data.test.size() + dropped == 2000);
            CHECK(std::abs(data.test.size() - folds[0].data.test.size()) < 30);
            tested.insert(tested.end(), data.test.labels.begin(), data.test.labels.end());
        }
        CHECK(distinct(tested).size() == tested.size());
        CHECK((tested.size() == 2000) == (kind != SplitKind::lexical_full));
    }
}

TEST_CASE("a split that cannot be made is refused") {
    const Dataset one_head{.train = {{{"a", "oil"}, {"b", "oil"}, {"c", "Oil"}}, {0, 0, 0}}};
    CHECK_ERROR(Split{.kind = SplitKind::lexical_head}.apply(one_head), "leaves a part empty");
    CHECK_ERROR(KFold{.folds = 4}.apply(one_head), "the 3 compounds");
    CHECK_ERROR(Split{.test = 20}.apply(one_head), "room left for training");
    CHECK_ERROR(Split{}.apply({}), "leaves a part empty");
}

TEST_CASE("the leakage check lists what two parts share, in words and in vectors") {
    const Compounds train{{"olive", "oil"}, {"dog", "house"}};
    const Compounds test{{"Olive", "Oil"}, {"olive", "oil"}, {"house", "dogs"}, {"cat", "oil"}, {"dogs", "emu"}};
    const Leakage both = leakage(train, test);
    CHECK(both.compounds == Compounds{{"Olive", "Oil"}});
    CHECK(both.modifiers == Words{"Olive"});
    CHECK(both.heads == Words{"Oil"});
    CHECK(both.words == Words{"Olive", "Oil", "house"});

    Matrix<float> vectors(4, 2);
    vectors << 1, 0, 1, -0.0F, 1, 1e-9F, 2, 2;
    const EmbeddingTable<float> store({"dog", "dogs", "cat", "oil"}, vectors);
    CHECK(vector_twins(store, train, test) == std::vector<VectorTwin>{{"dogs", "dog"}});
}

TEST_CASE("stratified parts each have their share of every relation") {
    Dataset data{{"common", "rare"}};
    for (Index i = 0; i < 200; ++i) data.train.append({{{text('m', i), text('h', i / 2)}}, {i < 20 ? 1 : 0}});
    const auto rare = [](const Part& part) { return std::count(part.labels.begin(), part.labels.end(), 1); };
    for (const SplitKind kind : {SplitKind::random, SplitKind::lexical_head}) {
        for (const auto& [fold, dropped] : KFold{.kind = kind, .stratified = true}.apply(data)) {
            CHECK((fold.test.size() == 40 && rare(fold.test) == 4 && fold.train.size() == 160));
            CHECK(leakage(fold.train.compounds, fold.test.compounds).heads.empty() ==
                  (kind == SplitKind::lexical_head));
        }
    }
    const Dataset split = Split{.val = 0.1, .stratified = true}.apply(data).data;
    CHECK((rare(split.train) == 14 && rare(split.val) == 2 && rare(split.test) == 4));
    CHECK_ERROR((KFold{.kind = SplitKind::lexical_full, .stratified = true}.apply(data)), "cannot be stratified");
}

}  // namespace split_tests
