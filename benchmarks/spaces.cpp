#include <cstdint>
#include <filesystem>
#include <nnc/corpus/counting.hpp>
#include <nnc/detail/symmetric_eigen.hpp>
#include <nnc/linalg/pca.hpp>
#include <nnc/linalg/truncated_svd.hpp>
#include <numeric>
#include <vector>
#include "exchange.hpp"

namespace spaces_cases {
using namespace nnc;

void spaces_count(benchmark::State& state) {
    const auto counts = bench::measure(state, [] {
        const Index copies = bench::count("copies");
        const Corpus corpus{.files = std::vector<std::filesystem::path>(as_size(copies), bench::setting("corpus")),
                            .lexicon = read_lexicon(bench::setting("lexicon"))};
        Counting counting{.rows = {.skip = 0}};
        counting.rows.min_phrase_count *= copies;
        return counting.count(corpus).counts;
    });
    std::vector<double> sums;
    for (Index i = 0; i < counts.rows(); ++i) {
        sums.push_back(std::accumulate(counts.values_of(i).begin(), counts.values_of(i).end(), 0.0));
    }
    bench::answer("sums", sums);
    bench::answer("entries", static_cast<double>(counts.entries()));
}
NNC_BENCHMARK(spaces_count);

void spaces_svd(benchmark::State& state) {
    SparseRows<float> matrix{.cols = bench::count("cols"), .starts = bench::indices("starts")};
    {
        const auto columns = bench::input<std::uint32_t>("columns");
        const auto values = bench::input<float>("values");
        matrix.columns.assign(columns.data(), columns.data() + columns.size());
        matrix.values.assign(values.data(), values.data() + values.size());
    }
    const TruncatedSvd svd{.dimension = bench::count("dimension"), .search = {.tolerance = bench::number("tolerance")}};
    const auto model = bench::measure(state, [&] { return svd.fit(matrix); });
    bench::answer("components", model.components.cast<double>());
}
NNC_BENCHMARK(spaces_svd);

template <Real T>
void spaces_pca(benchmark::State& state) {
    const auto rows = bench::input<T>("rows");
    const Pca pca{.dimension = bench::count("dimension"), .search = {.tolerance = bench::number("tolerance")}};
    bench::answer("scores",
                  bench::measure(state, [&] { return pca.fit(rows).transform(rows); }).template cast<double>());
}
NNC_BENCHMARK(spaces_pca<float>);
NNC_BENCHMARK(spaces_pca<double>);

void spaces_eigen(benchmark::State& state) {
    const auto matrix = bench::input<double>("matrix");
    bench::answer("values", bench::measure(state, [&] { return detail::symmetric_eigen(matrix); }).values);
}
NNC_BENCHMARK(spaces_eigen);

}  // namespace spaces_cases
