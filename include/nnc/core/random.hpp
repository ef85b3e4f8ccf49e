#pragma once

#include <cmath>
#include <cstdint>
#include <nnc/core/matrix.hpp>
#include <numbers>
#include <numeric>
#include <utility>
#include <vector>

namespace nnc {

/// One seed gives one result, at any thread count.
using Seed = std::uint64_t;

/// SplitMix64 with its own distributions, since the standard ones differ between libraries.
/// Give each parallel task its own `stream`, and the result cannot depend on the thread count.
class Random {
public:
    explicit Random(Seed seed, Index stream = 0) : state_(mix(mix(seed) + static_cast<Seed>(stream))) {}

    std::uint64_t bits() { return mix(state_ += 0x9e3779b97f4a7c15U); }

    /// In [0, 1).
    double uniform() { return static_cast<double>(bits() >> 11U) * 0x1p-53; }

    /// In [0, count).
    Index below(Index count) { return static_cast<Index>(uniform() * static_cast<double>(count)); }

    double normal() {
        const double radius = std::sqrt(-2 * std::log(1 - uniform()));
        return radius * std::cos(2 * std::numbers::pi * uniform());
    }

    template <Real T>
    Matrix<T> normal(Index rows, Index cols) {
        Matrix<T> draws(rows, cols);
        for (Index i = 0; i < draws.size(); ++i) draws.data()[i] = static_cast<T>(normal());
        return draws;
    }

    /// 0 to count - 1 in random order.
    std::vector<Index> permutation(Index count) {
        std::vector<Index> order(as_size(count));
        std::iota(order.begin(), order.end(), Index{0});
        for (Index i = count - 1; i > 0; --i) std::swap(at(order, i), at(order, below(i + 1)));
        return order;
    }

private:
    static constexpr std::uint64_t mix(std::uint64_t z) {
        z = (z ^ (z >> 30U)) * 0xbf58476d1ce4e5b9U;
        z = (z ^ (z >> 27U)) * 0x94d049bb133111ebU;
        return z ^ (z >> 31U);
    }

    std::uint64_t state_;
};

}  // namespace nnc
