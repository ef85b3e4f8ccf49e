#include <nnc/io/sources.hpp>
#include <nnc/study/classification/study.hpp>
#include <sstream>
#include "pipeline/planted.hpp"
#include "support.hpp"

namespace own_component_tests {
using namespace nnc;

/// The mean phrase, whatever the words, plus a share of the head.
struct MeanPhrase {
    struct Model {
        Vector<float> mean;
        float share = 0;

        static Index dimension(Index constituent) { return constituent; }
        Vector<float> compose(const Constituent<float>& /*modifier*/, const Constituent<float>& head) const {
            return mean + share * head.vector;
        }
        static constexpr const char* saved_as = "MeanPhrase";
        void serialize(Archive& archive) { archive(mean, share); }
    };

    float share = 0;

    Model fit(const Triples<float>& triples) const { return {triples.observed.colwise().mean(), share}; }
    static std::vector<MeanPhrase> candidates() { return {{0}, {2}}; }
    void settings(Settings& setting) { setting("share", share); }
};

/// Remembers the last label of one constituent.
struct LastLabel {
    struct Model {
        bool by_head = false;
        std::map<std::string, Label> labels{};

        Labels predict(const Compounds& compounds) const {
            Labels all;
            for (const Compound& compound : compounds) {
                const auto found = labels.find(by_head ? compound.head : compound.modifier);
                all.push_back((found == labels.end() ? labels.begin() : found)->second);
            }
            return all;
        }
        static constexpr const char* saved_as = "LastLabel";
        void serialize(Archive& archive) { archive(by_head, labels); }
    };

    bool by_head = false;
    std::vector<Compounds>* seen = nullptr;

    Model fit(const Compounds& compounds, const Labels& labels) const {
        if (seen != nullptr) seen->push_back(compounds);
        Model model{by_head};
        for (std::size_t i = 0; i < labels.size(); ++i)
            model.labels[by_head ? compounds[i].head : compounds[i].modifier] = labels[i];
        return model;
    }
    std::vector<LastLabel> candidates() const { return {{false, seen}, {true, seen}}; }
    void settings(Settings& setting) { setting("by_head", by_head); }
};

Dataset labelled_by_head() {
    Dataset data = planted::World().data.pooled();
    for (Index i = 0; i < data.size(); ++i) at(data.train.labels, i) = at(data.train.compounds, i).head.back() % 3;
    return data;
}

TEST_CASE("a composer of one's own is searched, saved and loaded with a built-in classifier") {
    const planted::World world;
    const Sources<> sources{{"text", world.vectors}};
    const auto model = Pipeline{.composer = MeanPhrase{}, .search = true}.fit(world.data, sources);
    CHECK(support::contains(model.settings, "composer: share=2"));
    const support::Scratch scratch;
    save_model(scratch / "m.nnc", model);
    CHECK_ERROR(load_model(scratch / "m.nnc"), "it holds a \"MeanPhrase\"");
    const auto loaded = load_model(scratch / "m.nnc", Own<LastLabel::Model, MeanPhrase::Model>{});
    const Compounds& asked = world.data.test.compounds;
    CHECK(Interpreter<>(loaded, sources).answer(asked).probabilities == model.answer(asked, sources).probabilities);
}

TEST_CASE("a search within cross-validation sees only its fold's training rows, and then fits them all") {
    std::vector<Dataset> folds;
    for (auto& split : KFold{.folds = 3}.apply(labelled_by_head())) folds.push_back(split.data);
    std::vector<Compounds> seen;
    const Evaluation result =
        evaluate({system_of<float>("own", {.classifier = LastLabel{.seen = &seen}, .search = true}, {})}, folds);
    REQUIRE(seen.size() == 9);
    for (std::size_t fit = 0; fit < seen.size(); ++fit) {
        const Dataset& fold = folds[fit / 3];
        CHECK(leakage(seen[fit], fold.test.compounds).compounds.empty());
        CHECK((seen[fit] == fold.train.compounds) == (fit % 3 == 2));
        CHECK(result.systems[0].folds[fit / 3].settings == "by_head=true");
    }
    CHECK(result.systems[0].scores.accuracy > 0.97);
}

TEST_CASE("a classifier of one's own is saved only if it opts in") {
    const Dataset data = labelled_by_head();
    const auto model = Pipeline{LastLabel{true}}.fit<float>(data, {});
    std::istringstream file(model_bytes(model));
    const Interpreter<> loaded(load_model(file, "m", Own<LastLabel::Model>{}), {});
    CHECK(loaded.predict(data.train.compounds) == data.train.labels);

    struct Unsaved {
        static Unsaved fit(const Compounds& /*compounds*/, const Labels& /*labels*/) { return {}; }
        static Labels predict(const Compounds& compounds) { return Labels(compounds.size()); }
    };
    CHECK_ERROR(model_bytes(Pipeline{Unsaved{}}.fit<float>(data, {})), "saved_as");
    CHECK_ERROR((Pipeline{.classifier = Unsaved{}, .search = true}.fit<float>(data, {})), "no settings to search for");
}

TEST_CASE("any setting is set by name, and a wrong one is named") {
    const auto kernel = with_settings(PairKernel{}, "ridge=0.03, head.weights=1/0.5,landmarks=7");
    CHECK(kernel.ridge == 0.03);
    CHECK(kernel.head.weights == std::vector{1.0, 0.5});
    CHECK(settings_of(with_settings(PairKernel{}, settings_of(kernel))) == settings_of(kernel));
    const auto alm = with_settings(AdjectiveMatrix<Ridge>{{3.0}}, "fallback=head,penalty=auto,intercept=true");
    CHECK((alm.fallback == Fallback::head && !alm.regression.penalty && alm.regression.intercept));
    for (const char* wrong : {"ridge=x", "landmarks=1.5", "seed=-1", "head.weights=1/x"})
        CHECK_ERROR(with_settings(kernel, wrong), "cannot be");
    CHECK_ERROR(with_settings(alm, "fallback=other"), "cannot be \"other\"");
    CHECK_ERROR(with_settings(alm, "ridge"), "name=value");
    CHECK_ERROR(AnyComposer("slm:rank=3").get<float>(), "it has components=50");
    CHECK_ERROR(AnyComposer("sum").get<float>(), "there are concat, fulladd");

    const planted::World world;
    const auto known = triples(world.data.train.compounds, world.vectors, world.vectors);
    CHECK(AnyComposer("slm:components=2").get<float>().fit(known).as<PairMap<float>>()->map.rank == 2);
    CHECK(AnyComposer("dilation:stretch=3").get<float>().fit({}).compose(known.pairs) ==
          dilation(3).compose(known.pairs));
    CHECK(AnyClassifier("kernel").get<float>().searches_by_default);
    CHECK(AnyClassifier("kernel:landmarks=100").get<float>().searches_by_default);
    CHECK_FALSE(AnyClassifier("kernel:ridge=0.1").get<float>().searches_by_default);
}

}  // namespace own_component_tests
