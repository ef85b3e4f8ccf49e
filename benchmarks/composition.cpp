#include <nnc/compose/concat.hpp>
#include <nnc/eval/ranks.hpp>
#include <nnc/eval/sparse_ranks.hpp>
#include <nnc/pipeline/built_ins.hpp>
#include "exchange.hpp"

namespace composition_cases {
using namespace nnc;

template <class Use>
void with_regression(const Use& use) {
    const std::string name = bench::setting("regression");
    if (name == "pls") return use(Pls{bench::count("components")});
    use(Ridge{});
}

template <Real T>
void regression_fit(benchmark::State& state) {
    const auto x = bench::input<T>("x"), y = bench::input<T>("y");
    with_regression([&](const auto& regression) {
        const auto map = bench::measure(state, [&] { return regression.fit(x, y); });
        bench::answer("predicted", map.apply(x.topRows(20)).template cast<double>());
        bench::answer("penalty", map.penalty);
    });
}
NNC_BENCHMARK(regression_fit<float>);
NNC_BENCHMARK(regression_fit<double>);

void regression_leave_one_out(benchmark::State& state) {
    const auto x = bench::input<float>("x"), y = bench::input<float>("y");
    with_regression([&](const auto& regression) {
        bench::answer("predicted",
                      bench::measure(state, [&] { return regression.leave_one_out(x, y); }).template cast<double>());
    });
}
NNC_BENCHMARK(regression_leave_one_out);

Triples<float> input_triples() {
    Triples<float> triples{{{}, bench::input<float>("u"), bench::input<float>("v")}, bench::input<float>("p")};
    for (const Index modifier : bench::indices("modifiers")) triples.pairs.compounds.push_back({text(modifier), ""});
    return triples;
}

void composer_fit_or_compose(benchmark::State& state) {
    const auto triples = input_triples();
    const auto run = [&](const auto& method) {
        const auto fit = [&] { return detail::composer_from(method, triples); };
        const bool fitting = bench::setting("step") == "fit";
        const auto composer = fitting ? bench::measure(state, fit) : fit();
        const auto compose = [&] { return compose_all(composer, triples.pairs); };
        bench::answer("composed",
                      (fitting ? compose() : bench::measure(state, compose)).topRows(200).template cast<double>());
    };
    const std::string name = bench::setting("composer");
    if (name == "FullAdd") run(FullAdd{Ridge{1.0}});
    if (name == "AdjectiveMatrix") run(AdjectiveMatrix{Ridge{1.0}});
    if (name == "ShrunkMatrices") run(ShrunkMatrices{1.0, 1.0, 0.0});
    if (name == "WeightedAdditive") run(WeightedAdditive{});
    if (name == "Dilation") run(Dilation{});
    if (name == "additive") run(additive);
    if (name == "multiplicative") run(multiplicative);
    if (name == "Concat") run(Concat{});
}
NNC_BENCHMARK(composer_fit_or_compose);

EmbeddingTable<float> input_items() {
    auto items = bench::input<float>("items");
    Vocabulary words;
    for (Index i = 0; i < items.rows(); ++i) words.add(text(i));
    return {std::move(words), std::move(items)};
}

/// Building the index is timed too.
void cosine_ranks(benchmark::State& state) {
    const auto items = input_items();
    const auto predicted = bench::input<float>("predicted");
    const auto rows = bench::indices("rows");
    bench::answer("ranks", bench::measure(state, [&] { return ranks(CosineIndex(items), predicted, rows); }));
}
NNC_BENCHMARK(cosine_ranks);

void cosine_neighbours(benchmark::State& state) {
    const CosineIndex index(input_items());
    const auto queries = bench::input<float>("queries");
    std::vector<double> cosines;
    for (const auto& found : bench::measure(state, [&] { return index.nearest_each(queries, 10); })) {
        for (const auto& neighbour : found) cosines.push_back(neighbour.cosine);
    }
    bench::answer("cosines", cosines);
}
NNC_BENCHMARK(cosine_neighbours);

void product_ranks(benchmark::State& state) {
    const auto dense = bench::input<float>("items");
    SparseRows<float> items{.cols = dense.cols()};
    for (Index i = 0; i < dense.rows(); ++i) {
        for (Index j = 0; j < dense.cols(); ++j) {
            if (dense(i, j) != 0) items.push(j, dense(i, j));
        }
        items.end_row();
    }
    const auto rows = bench::input<Index>("rows");
    std::vector<PhraseRows> phrases;
    for (const auto row : rows.rowwise()) phrases.push_back({row[0], row[1], row[2]});
    bench::answer("ranks", bench::measure(state, [&] { return multiplicative_ranks(items, phrases); }));
}
NNC_BENCHMARK(product_ranks);

}  // namespace composition_cases
