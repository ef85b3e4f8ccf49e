#include <functional>
#include <map>
#include <nnc/data/leakage.hpp>
#include <nnc/data/split.hpp>
#include <nnc/eval/bootstrap.hpp>
#include <nnc/eval/compare.hpp>
#include <nnc/stats/stochastic_order.hpp>
#include "exchange.hpp"

namespace statistics_bench {
using namespace nnc;

Sample sample(const std::string& name) {
    const auto values = bench::input<double>(name);
    return {values.data(), values.data() + values.size()};
}

void stats_order(benchmark::State& state) {
    const Sample x = sample("x");
    const Sample y = sample("y");
    bench::answer("result", bench::measure(state, [&] { return AlmostStochasticOrder{}.test(x, y).bound; }));
}
NNC_BENCHMARK(stats_order);

/// Times the job of that name on two systems' predictions.
void stats_predictions(benchmark::State& state) {
    const Labels gold = bench::indices("gold");
    const Labels first = bench::indices("first");
    const Labels second = bench::indices("second");
    const std::map<std::string, std::function<Sample()>> jobs{
        {"score", [&] { return Sample{score(gold, first).weighted.f1}; }},
        {"mcnemar", [&] { return Sample{mcnemar(gold, first, second).p}; }},
        {"exact", [&] { return Sample{mcnemar(gold, first, second, McNemarVariant::exact).p}; }},
        {"bootstrap", [&] {
             const F1Difference found = PairedBootstrap{}.test(gold, first, second);
             return Sample{found.low, found.high};
         }}};
    bench::answer("result", bench::measure(state, jobs.at(bench::setting("job"))));
}
NNC_BENCHMARK(stats_predictions);

void stats_folds(benchmark::State& state) {
    const auto pairs = bench::input<Index>("pairs");
    Dataset data;
    for (const auto pair : pairs.rowwise()) data.train.compounds.push_back({text('w', pair[0]), text('w', pair[1])});
    data.train.labels.resize(data.train.compounds.size());
    Sample tested{0, 0};
    for (const auto& fold : bench::measure(state, [&] { return KFold{.kind = SplitKind::lexical_head}.apply(data); })) {
        tested[0] += static_cast<double>(fold.data.test.size());
        tested[1] += static_cast<double>(leakage(fold.data.train.compounds, fold.data.test.compounds).heads.size());
    }
    bench::answer("result", tested);
}
NNC_BENCHMARK(stats_folds);

}  // namespace statistics_bench
