#include <nnc/pipeline/interpreter.hpp>
#include <nnc/pipeline/phrase_table.hpp>
#include <nnc/study/classification/study.hpp>
#include "pipeline/planted.hpp"
#include "support.hpp"

namespace pipeline_tests {
using namespace nnc;

TEST_CASE("a pipeline equals its parts put together by hand, and never reads the test labels") {
    auto [data, vectors] = planted::World();
    const Modality text{vectors, FullAdd{}.fit(triples(data.train.compounds, vectors, vectors))};
    const auto by_hand = LinearSvm{.c = 2}.fit(text.features(data.train.compounds), data.train.labels);
    const Compounds asked = data.test.compounds;
    data.test.labels.clear();

    const Sources<> sources{{"text", vectors}};
    const auto model =
        Pipeline{.classifier = LinearSvm{.c = 2}, .composer = FullAdd{}, .scaling = {Scaling::none}}.fit(data, sources);
    CHECK(model.classifier.as<LinearModel<float>>()->weights == by_hand.weights);
    const auto by_name =
        Pipeline{.classifier = "svm:c=2", .composer = "fulladd", .scaling = {Scaling::none}}.fit(data, sources);
    CHECK(by_name.classifier.as<LinearModel<float>>()->weights == by_hand.weights);
    CHECK(model.channels[0].learned.size() == data.train.size());
    CHECK(Interpreter<>(model, sources).predict(asked) == by_hand.predict(text.features(asked)));
}

TEST_CASE("beside unscaled text, images take the mean length of the first text vectors, wherever those stand") {
    const auto table = [](float a, float b) {
        return EmbeddingTable<float>({"a", "b", "unused"}, Matrix<float>{{a, 0}, {0, b}, {100, 100}});
    };
    const Dataset data{{"x", "y"}, {{{"a", "b"}, {"b", "a"}, {"a", "unknown"}}, {0, 1, 0}}};
    const Sources<> sources{{"images", table(10, 30), SourceKind::image},
                            {"lexicon", table(1, 1), SourceKind::lexicon},
                            {"text", table(2, 8)},
                            {"more text", table(7, 7)}};
    const auto scaling = Pipeline{.scaling = {Scaling::none}}.fit(data, sources).channels[0].scaling;
    CHECK(scaling.value_or(ScalingModel<float>{{}, Vector<float>::Zero(1)}).factor[0] == doctest::Approx(0.25));
}

TEST_CASE("the unit of the image vectors changes nothing by default") {
    const planted::World world;
    const auto images = planted::World(2).vectors;
    const auto features = [&](float unit, const std::optional<Scaling>& scaling) {
        const Sources<> sources{
            {"text", EmbeddingTable<float>(world.vectors.words(), 3 * world.vectors.vectors())},
            {"image", EmbeddingTable<float>(images.words(), unit * images.vectors()), SourceKind::image}};
        return Pipeline{.image_scaling = scaling}
            .fit(world.data, sources)
            .features({{"w1", "unseen"}}, sources)
            .dense();
    };
    CHECK(features(500, {}).isApprox(features(1, {})));
    CHECK(features(500, {}).rightCols(6).norm() == doctest::Approx(1));
    CHECK(features(500, Scaling{Scaling::none}).rightCols(6).norm() == doctest::Approx(500));
}

TEST_CASE("a model refuses other stores, and takes its own in another order or precision") {
    const planted::World world;
    const auto& vectors = world.vectors;
    const auto model = Pipeline{}.fit<float>(world.data, {{"ours.bin", vectors}});
    const auto with = [&](const Vocabulary& words, const Matrix<float>& rows) {
        model.require_same({{"theirs.bin", EmbeddingTable<float>(words, rows)}});
    };
    Vocabulary reversed;
    for (Index w = 39; w >= 0; --w) reversed.add(vectors.words()[w]);
    Matrix<float> rounded = vectors.vectors().topRows(40).colwise().reverse().cast<Eigen::half>().cast<float>();
    CHECK_NOTHROW(with(reversed, rounded));

    rounded.row(0) *= -1;
    CHECK_ERROR(with(reversed, rounded), "theirs.bin is not the store that the model was trained with");
    CHECK_ERROR(with(reversed, rounded), "another vector for \"w39\"");
    CHECK_ERROR(with({"unseen"}, rounded.topRows(1)), "no vector for");
    CHECK_ERROR(with(reversed, rounded.leftCols(5)), "5 dimensions, not 6");
    CHECK_ERROR(model.require_same({}), "text vectors \"ours.bin\", but was given 0 stores");
    CHECK_ERROR(model.require_same({{"x", vectors, SourceKind::image}}), "given as image vectors");
}

TEST_CASE("an interpretation gives probabilities, the nearest training compounds and the unknown words") {
    auto [data, vectors] = planted::World();
    data.val = {};
    const Sources<> sources{{"text", vectors}};
    for (const auto kind : {ClassifierKind::svm, ClassifierKind::kernel}) {
        const Interpreter<> interpreter(Pipeline{kind}.fit(data, sources), sources);
        const Compound seen = data.train.compounds[5];
        const auto answer = interpreter.interpret(seen, 9, 2);
        REQUIRE(answer.relations.size() == 3);
        CHECK(answer.relations[0].name == data.relations[interpreter.predict({seen})[0]]);
        CHECK(answer.relations[0].probability + answer.relations[1].probability + answer.relations[2].probability ==
              doctest::Approx(1));
        REQUIRE(answer.similar.size() == 2);
        CHECK(answer.similar[0].compound == seen);
        CHECK(answer.similar[0].similarity > answer.similar[1].similarity);

        const auto strange = interpreter.interpret({"unseen", "xyzzy"});
        REQUIRE(strange.unknown.size() == 1);
        CHECK(strange.unknown[0].word == "xyzzy");

        Compounds asked(100, seen);
        asked[70] = {"unseen", "xyzzy"};
        const auto all = interpreter.interpret_all(asked, 9, 2);
        REQUIRE(all.size() == asked.size());
        for (std::size_t i = 0; i < all.size(); ++i) {
            const auto& alone = i == 70 ? strange : answer;
            CHECK(all[i].unknown.size() == alone.unknown.size());
            CHECK(all[i].relations[0].probability == doctest::Approx(alone.relations[0].probability));
            CHECK(all[i].similar[1].similarity == doctest::Approx(alone.similar[1].similarity));
        }
    }
}

TEST_CASE("with too few rows to calibrate on, a model still answers") {
    const Sources<> sources{{"text", planted::World().vectors}};
    const Dataset tiny{{"a", "b", "c"}, {{{"w1", "w2"}, {"w3", "w4"}}, {0, 1}}, {{{"w5", "w6"}}, {2}}};
    const auto answer = Interpreter<>(Pipeline{}.fit(tiny, sources), sources).interpret({"w3", "w4"});
    REQUIRE(answer.relations.size() == 1);
    CHECK(answer.relations[0].name == "b");
    CHECK(std::isnan(answer.relations[0].probability));
}

TEST_CASE("cross-validation pools the folds, and tests the pipeline against each baseline") {
    const planted::World world;
    std::vector<Dataset> folds;
    for (auto& split : KFold{.folds = 3}.apply(world.data)) folds.push_back(split.data);
    const auto result = classify<float>({}, folds, {{"text", world.vectors}});
    CHECK(result.test.size() == 300);
    CHECK(result.shared.compounds == 0);
    REQUIRE(result.systems.size() == 4);
    CHECK(result.systems[0].scores.accuracy > 0.85);
    CHECK(result.tests[2].mcnemar_p ==
          mcnemar(result.test.labels, result.systems[0].predicted, result.systems[3].predicted).p);
    CHECK(result.tests[2].p ==
          ClusteredTest{}.test(result.test, result.systems[3].predicted, result.systems[0].predicted).p);
    CHECK(result.tests[0].holm_p < 0.01);
    CHECK(result.systems[0].quality.value().log_loss < 0.5);
}

TEST_CASE("settings that contradict each other or the data are named") {
    planted::World world;
    const auto fit = [&](const Pipeline& pipeline) { pipeline.fit<float>(world.data, {{"text", world.vectors}}); };
    CHECK_ERROR(fit({"kernel:c=1"}), "the classifier kernel has no setting \"c\"");
    CHECK_ERROR(fit({"kernel", "add"}), "must use Concat");
    CHECK_ERROR(fit({.classifier = "svm:c=1", .search = true}), "both given and searched");
    CHECK_ERROR(Pipeline{}.fit<float>(world.data, {}), "needs vectors");
    world.data.val = {};
    world.data.train = world.data.train.take(std::vector<Index>{0, 1, 2, 3, 4, 5});
    CHECK_ERROR(fit({.search = true}), "needs a validation part");
    world.vectors = {{world.data.train.compounds[0].head, "unused"}, Matrix<float>::Identity(2, 2)};
    world.data.train = world.data.train.take(std::vector<Index>{0, 1});
    CHECK_ERROR(fit({.composer = "fulladd"}), "the composer for text has no triples");
    world.vectors = {{"other"}, Matrix<float>::Ones(1, 2)};
    CHECK_ERROR(fit({}), "text has vectors for only 0");
}

TEST_CASE("a phrase table holds each phrase once, and drops none unless asked") {
    const Source<> source{
        "text", EmbeddingTable<float>({"a", "b", "a b", "b a"}, Matrix<float>{{1, 2}, {3, 4}, {1, 0}, {0, 1}})};
    const Compounds phrases{{"a", "b"}, {"a", "c"}, {"a", "b"}};
    const auto channel = Composition{.composer = "mult", .unknown = Unknown::skip}.compose(source, phrases).channel;
    CHECK_ERROR(phrase_table(channel, source, phrases), "no vector for \"c\"");
    const auto composed = phrase_table(channel, source, phrases, Unknown::skip);
    CHECK(composed.table.words() == Vocabulary{"a_b"});
    CHECK(composed.table.vectors() == Matrix<float>{{3, 8}});
    CHECK(composed.skipped == std::vector<std::string>{"a c"});
    CHECK_ERROR(phrase_table(channel, source, {{"a b", "a"}, {"a", "b a"}}), "share the key");
}

}  // namespace pipeline_tests
