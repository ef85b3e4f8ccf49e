#include <nnc/data/read.hpp>
#include <nnc/embed/keys.hpp>
#include <nnc/io/vectors.hpp>
#include "exchange.hpp"

namespace files {
using namespace nnc;

/// Reads all of the file, or only the words of the data set that the setting "keep" names.
void files_read(benchmark::State& state) {
    ReadOptions options;
    if (const auto folder = bench::setting("keep"); !folder.empty()) {
        options.keep = keys_for(read_dataset(folder).compounds(), exact_keys);
    }
    const auto table = bench::measure(state, [&] { return read_vectors(bench::setting("path"), options); });
    Matrix<double> sums(1, table.size());
    double word_bytes = 0;
    for (Index i = 0; i < table.size(); ++i) {
        sums(i) = table.vectors().row(i).cast<double>().sum();
        word_bytes += static_cast<double>(table.words()[i].size());
    }
    bench::answer("sums", sums);
    bench::answer("word_bytes", word_bytes);
}
NNC_BENCHMARK(files_read);

void files_write(benchmark::State& state) {
    const auto table = read_vectors(bench::setting("source"));
    bench::measure(state, [&] {
        write_vectors(bench::setting("path"), table);
        return true;
    });
}
NNC_BENCHMARK(files_write);

void files_table(benchmark::State& state) {
    bench::answer("labels", bench::measure(state, [] { return read_labelled(bench::setting("path")); }).train.labels);
}
NNC_BENCHMARK(files_table);

}  // namespace files
