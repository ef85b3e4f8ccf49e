#include <nnc/compose/modality.hpp>
#include <nnc/data/dataset.hpp>
#include <nnc/embed/table.hpp>
#include <nnc/eval/kernel_search.hpp>
#include "exchange.hpp"

namespace kernel_cases {
using namespace nnc;

/// Numbered words, the first `rows` pairs of which are for training, and the rest held out.
template <Real T>
struct Task {
    static Modality<EmbeddingTable<T>> read_store() {
        const auto vectors = bench::input<T>("vectors");
        Vocabulary names;
        while (names.size() < vectors.rows()) names.add(text(names.size()));
        return Modality{EmbeddingTable<T>(names, vectors)};
    }

    Task() {
        const auto pairs = bench::input<Index>("pairs");
        const Labels labels = bench::indices("labels");
        for (Index i = 0, rows = bench::count("rows"); i < pairs.rows(); ++i) {
            Part& part = i < rows ? train : held;
            part.compounds.push_back({text(pairs(i, 0)), text(pairs(i, 1))});
            part.labels.push_back(at(labels, i));
        }
    }

    PairKernelModel<T> fit() const {
        return PairKernel{.landmarks = bench::count("landmarks")}.fit(store.features(train.compounds), train.labels);
    }

    Labels predict(const PairKernelModel<T>& model) const { return model.predict(store.features(held.compounds)); }

    Modality<EmbeddingTable<T>> store = read_store();
    Part train, held;
};

template <Real T>
void fit(benchmark::State& state) {
    const Task<T> task;
    const auto model = bench::measure(state, [&] { return task.fit(); });
    require(model.status.converged, "the fit did not converge");
    bench::answer("labels", task.predict(model));
}

void kernel_fit(benchmark::State& state) { fit<float>(state); }
void kernel_fit_double(benchmark::State& state) { fit<double>(state); }

void kernel_predict(benchmark::State& state) {
    const Task<float> task;
    static const auto model = task.fit();
    bench::answer("labels", bench::measure(state, [&] { return task.predict(model); }));
}

void kernel_search(benchmark::State& state) {
    const Task<float> task;
    const auto search = bench::measure(state, [&] {
        return search_kernel(PairKernel{}, task.store.features(task.train.compounds), task.train.labels,
                             task.store.features(task.held.compounds), task.held.labels);
    });
    bench::answer("labels", task.predict(search.model));
    bench::answer("trials", static_cast<double>(search.trials.size()));
}

void kernel_calibrate(benchmark::State& state) {
    const auto scores = bench::input<double>("scores");
    const Labels labels = bench::indices("labels"), classes = distinct(labels);
    bench::answer("loss", bench::measure(state, [&] {
                      const auto calibration = Calibration{.pieces = 1}.fit(scores, labels, classes);
                      return log_loss(labels, calibration.probabilities(scores), classes);
                  }));
}

NNC_BENCHMARK(kernel_fit);
NNC_BENCHMARK(kernel_fit_double);
NNC_BENCHMARK(kernel_predict);
NNC_BENCHMARK(kernel_search);
NNC_BENCHMARK(kernel_calibrate);

}  // namespace kernel_cases
