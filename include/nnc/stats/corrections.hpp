#pragma once

#include <algorithm>
#include <nnc/core/error.hpp>
#include <nnc/core/matrix.hpp>
#include <nnc/detail/simd.hpp>
#include <nnc/stats/sort.hpp>
#include <numeric>
#include <span>
#include <vector>

// Each correction returns adjusted p-values in the order given, to be compared with the uncorrected level.
namespace nnc {
namespace detail {

/// Visits the values in runs of a fixed length, which a compiler turns into vector code even at -O2.
template <class Value, class Visit>
NNC_INLINE inline void in_runs(std::span<Value> values, const Visit& visit) {
    constexpr std::size_t run = 64;
    for (; values.size() >= run; values = values.subspan(run)) {
        for (std::size_t i = 0; i < run; ++i) visit(values[i]);
    }
    for (Value& value : values) visit(value);
}

template <Real T>
Index checked_family(const std::vector<T>& p, Index family) {
    Index valid = 0;
    with_simd<T>([&](auto) NNC_INLINE {
        Index count = 0;
        in_runs(std::span(p), [&](T value) NNC_INLINE { count += Index{value >= 0} & Index{value <= 1}; });
        valid = count;
    });
    if (valid < std::ssize(p)) {
        for (const T value : p) require(value >= 0 && value <= 1, "a p-value must be from 0 to 1, but is ", value);
    }
    require(family == 0 || family >= std::ssize(p), "a family of ", family, " tests cannot hold ", p.size());
    return std::max(family, std::ssize(p));
}

}  // namespace detail

/// `family` is the number of tests, if there are more than are given here.
template <Real T = double>
std::vector<T> bonferroni(std::vector<T> p, Index family = 0) {
    const auto tests = static_cast<T>(detail::checked_family(p, family));
    detail::with_simd<T>([&](auto) NNC_INLINE {
        detail::in_runs(std::span(p), [tests](T& value) NNC_INLINE { value = value * tests < 1 ? value * tests : 1; });
    });
    return p;
}

/// As strict as Bonferroni about any false claim, and never less powerful.
template <Real T = double>
std::vector<T> holm(std::vector<T> p, Index family = 0) {
    Index remaining = detail::checked_family(p, family);
    std::vector<Index> order(p.size());
    std::iota(order.begin(), order.end(), Index{0});
    std::vector<T> adjusted(p.size(), 1);
    // From the first to reach 1, all are 1, so only small values need sorting. A round either gets that far, or halves
    // the tests that remain.
    T floor = 0;
    for (Index *next = order.data(), *last = next + order.size(); next != last;) {
        const T bound = 2 / static_cast<T>(remaining);
        Index* const end = detail::move_to_front(next, last, [&](Index i) { return at(p, i) <= bound; });
        detail::sort_by(std::span(next, end), [&](Index i) { return at(p, i); });
        for (; next != end; ++next) {
            at(adjusted, *next) = floor = std::clamp<T>(at(p, *next) * static_cast<T>(remaining--), floor, 1);
        }
        if (floor == 1 || bound * static_cast<T>(remaining) >= 1) break;
    }
    return adjusted;
}

}  // namespace nnc
