#pragma once

#include <algorithm>
#include <nnc/core/error.hpp>
#include <nnc/core/matrix.hpp>
#include <nnc/stats/sort.hpp>
#include <numeric>
#include <span>
#include <vector>

// Each correction returns adjusted p-values in the order given, to be compared with the uncorrected level.
namespace nnc {
namespace detail {

inline Index checked_family(const std::vector<double>& p, Index family) {
    for (const double value : p) require(value >= 0 && value <= 1, "a p-value must be from 0 to 1, but is ", value);
    require(family == 0 || family >= std::ssize(p), "a family of ", family, " tests cannot hold ", p.size());
    return std::max(family, std::ssize(p));
}

}  // namespace detail

/// `family` is the number of tests, if there are more than are given here.
inline std::vector<double> bonferroni(std::vector<double> p, Index family = 0) {
    const auto tests = static_cast<double>(detail::checked_family(p, family));
    for (double& value : p) value = std::min(1.0, value * tests);
    return p;
}

/// As strict as Bonferroni about any false claim, and never less powerful.
inline std::vector<double> holm(std::vector<double> p, Index family = 0) {
    Index remaining = detail::checked_family(p, family);
    std::vector<Index> order(p.size());
    std::iota(order.begin(), order.end(), Index{0});
    detail::sort_between(std::span(order), order.data(), order.data() + order.size(),
                         [&](Index i) { return at(p, i); });
    double floor = 0;
    for (const Index i : order) at(p, i) = floor = std::clamp(at(p, i) * static_cast<double>(remaining--), floor, 1.0);
    return p;
}

}  // namespace nnc
