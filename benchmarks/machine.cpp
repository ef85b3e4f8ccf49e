#include <nnc/core/product.hpp>
#include "exchange.hpp"

namespace machine_cases {
using namespace nnc;

void machine_product(benchmark::State& state) {
    const auto square = bench::input<float>("square");
    bench::answer("row", bench::measure(state, [&] { return multiply(square, square); }).row(0).cast<double>());
}
NNC_BENCHMARK(machine_product);

}  // namespace machine_cases
