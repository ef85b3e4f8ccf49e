#pragma once

#include <algorithm>
#include <nnc/core/error.hpp>
#include <nnc/core/matrix.hpp>
#include <numeric>
#include <vector>

// Each correction returns adjusted p-values in the order given, to be compared with the uncorrected level.
namespace nnc {
namespace detail {

template <Real T>
Index checked_family(const std::vector<T>& p, Index family) {
    for (const T value : p) require(value >= 0 && value <= 1, "a p-value must be from 0 to 1, but is ", value);
    require(family == 0 || family >= std::ssize(p), "a family of ", family, " tests cannot hold ", p.size());
    return std::max(family, std::ssize(p));
}

}  // namespace detail

/// `family` is the number of tests, if there are more than are given here.
template <Real T = double>
std::vector<T> bonferroni(std::vector<T> p, Index family = 0) {
    const auto tests = static_cast<T>(detail::checked_family(p, family));
    for (T& value : p) value = std::min<T>(value * tests, 1);
    return p;
}

/// As strict as Bonferroni about any false claim, and never less powerful.
template <Real T = double>
std::vector<T> holm(std::vector<T> p, Index family = 0) {
    Index remaining = detail::checked_family(p, family);
    std::vector<Index> order(p.size());
    std::iota(order.begin(), order.end(), Index{0});
    std::sort(order.begin(), order.end(), [&](Index a, Index b) { return at(p, a) < at(p, b); });
    T largest = 0;
    for (const Index i : order) {
        largest = std::clamp<T>(at(p, i) * static_cast<T>(remaining--), largest, 1);
        at(p, i) = largest;
    }
    return p;
}

}  // namespace nnc
