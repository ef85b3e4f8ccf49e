#include <nnc/eval/kernel_search.hpp>
#include "classify/pair_world.hpp"
#include "support.hpp"

namespace kernel_search_tests {
using namespace nnc;

TEST_CASE("the search turns down a store of noise, and returns the fit that its settings give") {
    const auto text = pair_world::store_of(pair_world::traits());
    const auto noise = pair_world::store_of(Random(5).normal<float>(150, 12));
    const auto of = [&](const Part& part) { return features(part.compounds, text, noise); };
    const Part train = pair_world::compounds(400, 1), val = pair_world::compounds(400, 2, 0, 150),
               test = pair_world::compounds(400, 3, 0, 150);
    std::vector<double> done;
    const auto search = search_kernel(PairKernel{}, of(train), train.labels, of(val), val.labels,
                                      {[&](std::string_view, double share) { done.push_back(share); }});
    for (const auto& side : {search.settings.modifier, search.settings.head}) CHECK(side.weights[1] < side.weights[0]);
    const auto f1 = [&](const auto& model) { return score(test.labels, model.predict(of(test))).weighted.f1; };
    CHECK(f1(search.model) > f1(PairKernel{}.fit(of(train), train.labels)) + 0.05);
    CHECK(search.model.coefficients == search.settings.fit(of(train), train.labels).coefficients);
    CHECK(std::is_sorted(done.begin(), done.end()));
    CHECK(done.back() == 1);

    CHECK_ERROR(search_kernel(PairKernel{}, of(train), train.labels, of({}), {}), "needs a validation part");
    CHECK_ERROR(search_kernel(PairKernel{}, of(train), train.labels, of(val), {3, 5}), "2 labels");
}

TEST_CASE("a gain that comes from one head is no evidence, but the same gain over many is") {
    const auto text = pair_world::store_of(pair_world::traits());
    Compounds one_head, many_heads;
    Vector<double> gains = Vector<double>::Zero(100);
    gains.head(20).setOnes();
    for (Index i = 0; i < 100; ++i) {
        one_head.push_back({nnc::text(i), nnc::text(i < 20 ? 0 : i)});
        many_heads.push_back({nnc::text(i), nnc::text(i)});
    }
    CHECK(!detail::GainTest(text.features(one_head)).passes(gains.mean(), gains, 1.5));
    CHECK(detail::GainTest(text.features(many_heads)).passes(gains.mean(), gains, 1.5));
}

}  // namespace kernel_search_tests
