#include <nnc/pipeline/interpreter.hpp>
#include <nnc/pipeline/phrase_table.hpp>
#include <nnc/study/classification/study.hpp>
#include <nnc/study/kernel/study.hpp>
#include "pipeline/planted.hpp"
#include "support.hpp"

namespace check_tests {
using namespace nnc;
using support::contains;

EmbeddingTable<float> at_random_lengths(const EmbeddingTable<float>& table, Seed seed) {
    Matrix<float> rows = table.vectors();
    Random random(seed);
    for (Index i = 0; i < rows.rows(); ++i) rows.row(i) *= static_cast<float>(std::exp(3 * random.normal()));
    return {table.words(), rows};
}

/// The planted words, and only those phrases that pass.
template <class Keep>
EmbeddingTable<float> with_phrases(const EmbeddingTable<float>& table, const Keep& keep) {
    Vocabulary keys;
    std::vector<Index> rows;
    for (Index i = 0; i < table.size(); ++i) {
        if (contains(table.words()[i], "_") && !keep(i)) continue;
        keys.add(table.words()[i]);
        rows.push_back(i);
    }
    return {keys, detail::rows_at(table.vectors(), rows)};
}

TEST_CASE("scaling each word's vector by its own factor changes no prediction of a default pipeline") {
    const planted::World world;
    const auto images = planted::World(2).vectors, wholes = planted::World(3).vectors;
    const Sources<> plain{{"text", world.vectors},
                          {"images", images, SourceKind::image},
                          {"lexicon", wholes, SourceKind::lexicon},
                          {"encoder", wholes, SourceKind::contextual}};
    Sources<> scaled = plain;
    scaled[0].store = at_random_lengths(world.vectors, 1);
    scaled[1].store = at_random_lengths(images, 2);
    scaled[2].store = scaled[3].store = at_random_lengths(wholes, 3);
    const auto predicted = [&](const Pipeline& pipeline, Sources<> sources) {
        if (pipeline.classifier.name() == "kernel") sources.pop_back();
        return pipeline.fit(world.data, sources).answer(world.data.test.compounds, sources).predicted;
    };
    for (const auto& name : composer_names())
        CHECK_MESSAGE(predicted({.composer = name}, plain) == predicted({.composer = name}, scaled), name);
    for (const char* name : {"softmax", "kernel"})
        CHECK_MESSAGE(predicted({name}, plain) == predicted({name}, scaled), name);
    const Pipeline as_given{.scaling = {Scaling::none}};
    CHECK(predicted(as_given, plain) != predicted(as_given, scaled));
}

TEST_CASE("the kernel study scales images as any pipeline does") {
    const planted::World world;
    const auto images = planted::World(2).vectors;
    const auto f1 = [&](float unit) {
        const Sources<> sources{
            {"text", world.vectors},
            {"images", EmbeddingTable<float>(images.words(), unit * images.vectors()), SourceKind::image}};
        return to_csv(kernel_study<float>({{"planted", world.data}}, {sources}).table("f1"));
    };
    CHECK(f1(1) == f1(1024));
}

TEST_CASE("a composer learns from all of a store's phrases but those held out") {
    planted::World world;
    const Index observed = world.data.train.size();
    world.data.train = world.data.train.take(std::vector<Index>{0, 1, 2, 3, 4, 5, 6, 7, 8, 9});
    world.data.test.compounds[0].modifier[0] = 'W';
    const Channel<> channel =
        Pipeline{.composer = "fulladd"}.fit<float>(world.data, {{"text", world.vectors}}).channels[0];
    CHECK(channel.learned.size() == observed);
    for (const Compound& compound : world.data.held_out()) CHECK_FALSE(channel.learned.contains(compound));
}

TEST_CASE("triples too few to learn the map are an error, or a blank with the reason") {
    const planted::World world;
    // Phrases near the sum of their words, in 60 dimensions.
    Matrix<float> rows = Random(1).normal<float>(world.vectors.size(), 60);
    const Vocabulary& keys = world.vectors.words();
    for (const Compound& compound : world.data.compounds()) {
        rows.row(*keys.find(compound.modifier + '_' + compound.head)) +=
            rows.row(*keys.find(compound.modifier)) + rows.row(*keys.find(compound.head));
    }
    const Sources<> few{{"text", with_phrases({keys, rows}, [](Index row) { return row % 10 == 0; })}};
    for (const char* name : {"fulladd", "fulladd-ls", "slm"}) {
        CHECK_ERROR(classify({.composer = name}, {world.data}, few), "too few triples");
    }
    const auto blank = evaluate(
        {system_of("few", {.composer = "fulladd-ls"}, few), system_of("two weights", {.composer = "wadd"}, few)},
        {world.data}, {.blanks = true});
    CHECK(std::isnan(blank.systems[0].f1()));
    CHECK(contains(blank.systems[0].why_blank, "when that is held out"));
    CHECK(std::isnan(blank.compare(0, 1).p));
    CHECK(blank.systems[1].f1() > 0);
}

TEST_CASE("no phrase is composed by a model that saw it") {
    const planted::World world;
    const Compounds all = world.data.compounds();
    for (const std::size_t count : {std::size_t{1}, std::size_t{30}, all.size()}) {
        const Compounds asked(all.begin(), all.begin() + static_cast<Index>(count));
        Matrix<float> changed = world.vectors.vectors();
        changed.row(*world.vectors.words().find(asked[0].modifier + '_' + asked[0].head)) *= -1;
        const auto compose = [&](const EmbeddingTable<float>& vectors) {
            return Composition{"fulladd-ls", Scaling{Scaling::none}}.compose<float>({"text", vectors}, asked);
        };
        const auto before = compose(world.vectors), after = compose({world.vectors.words(), changed});
        CHECK(before.table.vectors().row(0) == after.table.vectors().row(0));
        CHECK(cosine(view_row(before.table.vectors(), 0), *world.vectors.find(before.table.words()[0])) > 0.95);
        CHECK_ERROR(phrase_table<float>(before.channel, {"text", world.vectors}, {all.back()}),
                    "learned from the observed");
    }
}

TEST_CASE("what a composer learns does not depend on the vectors' lengths") {
    const planted::World world;
    const auto composed = [&](const EmbeddingTable<float>& vectors) {
        return Composition{"shrunk"}.compose<float>({"text", vectors}, world.data.test.compounds).table.vectors();
    };
    CHECK(composed(at_random_lengths(world.vectors, 1)).isApprox(composed(world.vectors), 1e-3F));
}

TEST_CASE("without a validation part, settings are chosen on a split of the test part's kind") {
    struct Spy {
        Leakage* shared;
        Compounds all;

        MajorityModel fit(const Compounds& compounds, const Labels& labels) const {
            Compounds others = all;
            std::erase_if(others,
                          [&](const Compound& one) { return std::count(compounds.begin(), compounds.end(), one) > 0; });
            if (!others.empty()) *shared = leakage(compounds, others);
            return overall_majority.fit(compounds, labels);
        }
        std::vector<Spy> candidates() const { return {*this}; }
    };
    for (const SplitKind kind : {SplitKind::random, SplitKind::lexical_head}) {
        const Dataset data = Split{.kind = kind, .val = 0}.apply(planted::World().data).data;
        Leakage shared;
        Pipeline{.classifier = Spy{&shared, data.train.compounds}, .search = true}.fit<float>(data, {});
        CHECK((!shared.modifiers.empty() && shared.heads.empty() == (kind == SplitKind::lexical_head)));
    }
}

TEST_CASE("no system meets a compound in two parts, and a test part copied from training is refused") {
    Dataset data = planted::World().data;
    const Index train = data.train.size(), val = data.val.size();
    data.val.append(data.train.take(std::vector<Index>{0, 1, 2}));
    data.val.append(data.test.take(std::vector<Index>{0, 1}));
    data.train.append(data.test.take(std::vector<Index>{5}));
    data.train.compounds.back().head[0] = 'W';
    const System witness{"witness", [&](const Dataset& seen) {
                             CHECK(seen.train.size() == train);
                             CHECK(seen.val.size() == val);
                             CHECK(seen.test.compounds == data.test.compounds);
                             return System::Output{seen.test.labels};
                         }};
    const Overlap overlap = evaluate({witness}, {data}).overlap;
    CHECK((overlap.train_in_test == 1 && overlap.val_in_test == 2 && overlap.val_in_train == 3));
    CHECK(overlap.notes().size() == 3);

    data.test = data.train.take(std::vector<Index>{3, 4, 5});
    CHECK_ERROR(evaluate({witness}, {data}, {.blanks = true}),
                "3 of the 3 test compounds are in the training part too");
}

TEST_CASE("test labels that training never has are refused") {
    Dataset data = planted::World().data;
    data.test.labels.assign(data.test.labels.size(), data.relations.add("A.0"));
    CHECK_ERROR(classify<float>({"majority"}, {data}, {}),
                "no test label occurs in training: the test part has \"A.0\"");
}

TEST_CASE("a zero vector is missing, and text vectors for next to nothing are refused") {
    const planted::World world;
    Matrix<float> rows = world.vectors.vectors();
    rows.topRows(10).setZero();
    const auto result =
        classify<float>({}, {world.data}, {{"text", EmbeddingTable<float>(world.vectors.words(), rows)}});
    CHECK(result.stores[0].coverage.missing.size() == 10);

    const EmbeddingTable<float> foreign({"Hund", "Katze", "w1", "w2"}, rows.bottomRows(4));
    const std::string refusal = support::error_of([&] { classify<float>({}, {world.data}, {{"de.bin", foreign}}); });
    for (const char* part : {"de.bin has vectors for only 2 of the 40", "it lacks \"w", "\"Hund\""})
        CHECK_MESSAGE(contains(refusal, part), refusal);
    CHECK_NOTHROW(classify<float>({}, {world.data}, {{"text", world.vectors}, {"images", foreign, SourceKind::image}}));

    Dataset other = world.data;
    for (Compound& compound : other.test.compounds) compound = {compound.modifier + "_NOUN", compound.head + "_NOUN"};
    CHECK_ERROR(classify<float>({}, {other}, {{"text", world.vectors}}), "test words");
}

TEST_CASE("there is no answer where neither word is known, and a key that differs is shown") {
    struct Guesser {
        using Scalar = float;
        EmbeddingTable<float> table;

        Index dimension() const { return table.dimension(); }
        bool knows(std::string_view word) const { return table.words().contains(word); }
        std::optional<VectorView<float>> find(std::string_view word) const {
            return table.find(word.ends_with("er") ? "w0" : word);
        }
    };
    const planted::World world;
    const Sources<> sources{{"text", Guesser{world.vectors}}};
    for (const char* name : {"svm", "kernel"}) {
        const Interpreter<> interpreter(Pipeline{.classifier = name, .search = false}.fit(world.data, sources),
                                        sources);
        const auto unknown = interpreter.interpret({"xq", "qqqer"});
        CHECK((unknown.relations.empty() && unknown.similar.empty()));
        CHECK(unknown.missing() == std::vector<std::string>{"xq", "qqqer"});
        const auto half = interpreter.interpret({"W1", "xq"});
        CHECK(half.relations.size() == 3);
        REQUIRE(half.respelled.size() == 1);
        CHECK((half.respelled[0].word == "W1" && half.respelled[0].key == "w1"));
    }
}

TEST_CASE("a pipeline takes the noun for a head where a space has the word in two classes") {
    const EmbeddingTable<float> space({"right", "right/n", "property", "property_right/n"},
                                      Matrix<float>::Identity(4, 4));
    const auto composed = Composition{"head"}.compose<float>({"space", space}, {{"property", "right"}});
    CHECK(*composed.table.find("property_right") == *space.find("right/n"));
}

}  // namespace check_tests
