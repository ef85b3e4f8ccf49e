#include <nnc/eval/conformance.hpp>
#include <nnc/pipeline/pipeline.hpp>
#include "pipeline/planted.hpp"
#include "support.hpp"

namespace conformance_tests {
using namespace nnc;

TEST_CASE("the library's own stores, composers and classifiers conform") {
    const planted::World world;
    const Part& train = world.data.train;
    CHECK_NOTHROW(check_store(world.vectors, {"w1", "w2"}));
    CHECK_NOTHROW(check_store(AnyStore<>(world.vectors), {"w1", "w2"}));

    const auto pairs = triples(world.data.test.compounds, world.vectors, world.vectors).pairs;
    const auto known = triples(train.compounds, world.vectors, world.vectors);
    for (const auto& name : composer_names())
        CHECK_NOTHROW(check_composer(AnyComposer(name).get<float>().fit(known), pairs));

    const auto x = Modality{world.vectors}.features(train.compounds);
    CHECK_NOTHROW(check_classifier(LinearSvm{}, x, train.labels));
    CHECK_NOTHROW(check_classifier(Softmax{}, x, train.labels));
    CHECK_NOTHROW(check_classifier(PairKernel{}, x, train.labels));
    CHECK_NOTHROW(check_classifier(head_majority, train.compounds, train.labels));
}

struct Fickle {
    using Scalar = float;
    mutable float calls = 0;
    static Index dimension() { return 1; }
    std::optional<std::vector<float>> find(std::string_view /*word*/) const { return std::vector{++calls}; }
};

struct Ratio {
    static Index dimension(Index constituent) { return constituent; }
    static Vector<float> compose(const Constituent<float>& m, const Constituent<float>& h) {
        return m.vector.cwiseQuotient(h.vector);
    }
};

struct Constant {
    bool first_label;
    Labels answer{};
    Constant fit(const Compounds& input, const Labels& labels) const {
        return {first_label, Labels(input.size(), first_label ? labels[0] : 0)};
    }
    Labels predict(const Compounds& /*input*/) const { return answer; }
};

TEST_CASE("a component that breaks a rule is told which") {
    CHECK_ERROR(check_store(Fickle{}, {"a"}), "the same vector every time");
    const Pairs<float> pairs{{{"a", "b"}}, Matrix<float>::Ones(1, 2), Matrix<float>::Ones(1, 2)};
    CHECK_ERROR(check_composer(Ratio{}, pairs), "zero vectors");
    const Compounds two{{"a", "b"}, {"c", "d"}};
    CHECK_ERROR(check_classifier(Constant{false}, two, {1, 2}), "only labels that it was trained on");
    CHECK_ERROR(check_classifier(Constant{false}, two, {0, 1}), "0, 1, 2");
    CHECK_ERROR(check_classifier(Constant{true}, two, {0, 1}), "one for each row");
}

}  // namespace conformance_tests
