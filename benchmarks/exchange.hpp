#pragma once

#include <algorithm>
#include <array>
#include <benchmark/benchmark.h>
#include <chrono>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <limits>
#include <nnc/core/error.hpp>
#include <nnc/core/matrix.hpp>
#include <nnc/core/parallel.hpp>
#include <optional>
#include <string>
#include <vector>

// A case gets its inputs from harness.py and hands its answers back, so that both sides work on the same numbers and
// the shapes are chosen in one place. A matrix travels as rows, columns and bytes a cell, and then the cells.
namespace bench {

inline std::string setting(const std::string& name) {
    const char* value = std::getenv(("NNC_BENCH_" + name).c_str());
    nnc::require(value != nullptr, "no setting ", name, "; run the cases through ./run bench");
    return value;
}

inline double number(const std::string& name) { return std::stod(setting(name)); }
inline nnc::Index count(const std::string& name) { return std::stol(setting(name)); }

using Header = std::array<nnc::Index, 3>;

/// T is float, double or nnc::Index, as the array's type is float32, float64 or int64.
template <class T>
nnc::Matrix<T> input(const std::string& name) {
    std::ifstream file(std::filesystem::path(setting("folder")) / (name + ".in"), std::ios::binary);
    Header header{};
    file.read(reinterpret_cast<char*>(header.data()), sizeof header);
    nnc::require(file && header[2] == sizeof(T), "no input ", name, " of this type");
    nnc::Matrix<T> matrix(header[0], header[1]);
    file.read(reinterpret_cast<char*>(matrix.data()), matrix.size() * header[2]);
    return matrix;
}

/// An int64 array, such as labels.
inline std::vector<nnc::Index> indices(const std::string& name) {
    const auto matrix = input<nnc::Index>(name);
    return {matrix.data(), matrix.data() + matrix.size()};
}

inline void answer(const std::string& name, const nnc::Matrix<double>& matrix) {
    std::ofstream file(std::filesystem::path(setting("folder")) / (name + ".out"), std::ios::binary);
    const Header header{matrix.rows(), matrix.cols(), sizeof(double)};
    file.write(reinterpret_cast<const char*>(header.data()), sizeof header);
    file.write(reinterpret_cast<const char*>(matrix.data()), matrix.size() * header[2]);
}

inline void answer(const std::string& name, double value) { answer(name, nnc::Matrix<double>::Constant(1, 1, value)); }

template <class T>
void answer(const std::string& name, const std::vector<T>& values) {
    answer(name, nnc::VectorView<T>(values.data(), std::ssize(values)).template cast<double>());
}

/// Times the job on the threads asked for, and returns its last result. As for a peer, the best run counts, and a job
/// that takes under 2 s runs at least twice, since its first touch of memory can cost more than its work.
template <class Job>
auto measure(benchmark::State& state, const Job& job) {
    const nnc::ThreadLimit limit(static_cast<int>(count("threads")));
    std::optional<decltype(job())> result;
    double best = std::numeric_limits<double>::infinity();
    const auto run = [&] {
        const auto start = std::chrono::steady_clock::now();
        result.reset();
        result.emplace(job());
        benchmark::ClobberMemory();
        best = std::min(best, std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count());
    };
    for ([[maybe_unused]] auto iteration : state) run();
    if (state.iterations() == 1 && best < 2) run();
    state.counters["best"] = best;
    return std::move(*result);
}

}  // namespace bench

/// Registers `void name(benchmark::State&)`, or an instance such as `name<float>`. Wrap each file in its own namespace.
#define NNC_BENCHMARK(name) BENCHMARK(name)->UseRealTime()->Unit(benchmark::kMillisecond)
