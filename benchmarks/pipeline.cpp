#include <nnc/data/read.hpp>
#include <nnc/embed/word2vec.hpp>
#include <nnc/io/model_file.hpp>
#include <nnc/pipeline/interpreter.hpp>
#include "exchange.hpp"

namespace pipeline_cases {
using namespace nnc;

void model_load(benchmark::State& state) {
    const auto model = bench::measure(state, [] { return load_model(bench::setting("model")); });
    bench::answer("labels", model.training.labels);
}

void model_save(benchmark::State& state) {
    const auto model = load_model(bench::setting("model"));
    bench::measure(state, [&] { return save_model(bench::setting("copy"), model), true; });
}

/// From a compound's words to its probabilities, a different compound each time.
void model_answer(benchmark::State& state) {
    const Interpreter<> interpreter(load_model(bench::setting("model")),
                                    {{"text", read_word2vec(bench::setting("vectors"))}});
    const Compounds asked = read_phrases(bench::setting("asked"));
    const Index examples = bench::count("examples");
    std::size_t next = 0;
    bench::measure(state, [&] { return interpreter.interpret(asked[next++ % asked.size()], 3, examples); });
    bench::answer("labels", interpreter.predict(asked));
}

NNC_BENCHMARK(model_load);
NNC_BENCHMARK(model_save);
NNC_BENCHMARK(model_answer);

}  // namespace pipeline_cases
