#include <nnc/classify/linear/softmax.hpp>
#include <nnc/classify/linear/svm.hpp>
#include <nnc/compose/modality.hpp>
#include <nnc/embed/table.hpp>
#include "exchange.hpp"

namespace linear_cases {
using namespace nnc;

/// Compounds of numbered words, and their store. A number past the store's end is a word with no vector.
template <Real T>
struct Words {
    Words() : text(table()) {
        const auto pairs = bench::input<Index>("pairs");
        for (const auto pair : pairs.rowwise()) compounds.push_back({nnc::text(pair[0]), nnc::text(pair[1])});
    }

    static EmbeddingTable<T> table() {
        auto vectors = bench::input<T>("vectors");
        Vocabulary words;
        for (Index i = 0; i < vectors.rows(); ++i) words.add(nnc::text(i));
        return {std::move(words), std::move(vectors)};
    }

    Modality<EmbeddingTable<T>> text;
    Compounds compounds;
    Labels labels = bench::indices("labels");
};

/// Looking the words up is timed too, though the peers are handed their matrix.
template <class Linear, Real T>
void fit(benchmark::State& state) {
    const Words<T> words;
    const Linear classifier{.c = bench::number("c")};
    const bool dense = bench::setting("form") == "dense";
    const auto matrix = dense ? words.text.features(words.compounds).dense() : Matrix<T>();
    const auto model = bench::measure(state, [&] {
        return dense ? classifier.fit(matrix, words.labels)
                     : classifier.fit(words.text.features(words.compounds), words.labels);
    });
    bench::answer("weights", model.weights.template cast<double>());
    bench::answer("converged", model.status.converged ? 1 : 0);
    bench::answer("iterations", static_cast<double>(model.status.iterations));
}

void svm_fit(benchmark::State& state) { fit<LinearSvm, float>(state); }
void svm_fit_double(benchmark::State& state) { fit<LinearSvm, double>(state); }
void softmax_fit(benchmark::State& state) { fit<Softmax, float>(state); }

NNC_BENCHMARK(svm_fit);
NNC_BENCHMARK(svm_fit_double);
NNC_BENCHMARK(softmax_fit);

}  // namespace linear_cases
