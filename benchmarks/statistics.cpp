#include <functional>
#include <map>
#include <nnc/data/leakage.hpp>
#include <nnc/data/split.hpp>
#include <nnc/eval/bootstrap.hpp>
#include <nnc/eval/compare.hpp>
#include <nnc/stats/corrections.hpp>
#include <nnc/stats/correlation.hpp>
#include <nnc/stats/logistic.hpp>
#include <nnc/stats/stochastic_order.hpp>
#include <nnc/stats/wilcoxon.hpp>
#include "exchange.hpp"

namespace statistics_bench {
using namespace nnc;

Sample sample(const std::string& name) {
    const auto values = bench::input<double>(name);
    return {values.data(), values.data() + values.size()};
}

/// Times the job of that name on the samples x and y.
void stats_samples(benchmark::State& state) {
    const Sample x = sample("x");
    const Sample y = sample("y");
    const auto of = [](const Correlation& found) { return Sample{found.r, found.p}; };
    const std::map<std::string, std::function<Sample()>> jobs{
        {"quartiles",
         [&] {
             return quantiles(x, {0.25, 0.5, 0.75});
         }},
        {"pearson", [&] { return of(pearson(x, y)); }},
        {"spearman", [&] { return of(spearman(x, y)); }},
        {"wilcoxon", [&] { return Sample{wilcoxon(x, y).p}; }},
        {"bonferroni", [&] { return bonferroni(x); }},
        {"holm", [&] { return holm(x); }},
        {"order", [&] { return Sample{AlmostStochasticOrder{}.test(x, y).bound}; }}};
    bench::answer("result", bench::measure(state, jobs.at(bench::setting("job"))));
}
NNC_BENCHMARK(stats_samples);

/// The same for two systems' predictions.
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

void stats_logistic(benchmark::State& state) {
    const auto x = bench::input<double>("x");
    const Labels y = bench::indices("y");
    const std::vector<bool> outcomes(y.begin(), y.end());
    Sample p;
    for (const auto& slope : bench::measure(state, [&] { return logistic_regression(x, outcomes); }).slopes)
        p.push_back(slope.p);
    bench::answer("result", p);
}
NNC_BENCHMARK(stats_logistic);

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
