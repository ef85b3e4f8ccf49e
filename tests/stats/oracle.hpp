#pragma once

#include <cmath>
#include <iterator>
#include <nnc/core/labels.hpp>
#include <sstream>
#include <string>
#include <vector>
#include "support.hpp"

/// The inputs and answers that a script in fixtures/ recorded.
namespace oracle {

inline std::vector<double> numbers(const std::string& name, std::string_view file = "stats.txt") {
    const std::string all = '\n' + support::contents(support::fixture(file));
    const std::size_t start = all.find('\n' + name + ' ');
    REQUIRE_MESSAGE(start != std::string::npos, name);
    std::istringstream line(all.substr(start + name.size() + 1, all.find('\n', start + 1) - start - name.size()));
    return {std::istream_iterator<double>(line), {}};
}

inline nnc::Labels labels(const std::string& name, std::string_view file = "stats.txt") {
    nnc::Labels whole;
    for (const double number : numbers(name, file)) whole.push_back(std::lround(number));
    return whole;
}

/// The tolerance is relative, so that a tiny p-value must be right too.
inline void check(const std::string& name, const std::vector<double>& ours, double tolerance = 1e-9,
                  std::string_view file = "stats.txt") {
    const auto theirs = numbers(name, file);
    REQUIRE_MESSAGE(ours.size() == theirs.size(), name);
    for (std::size_t i = 0; i < ours.size(); ++i) {
        CHECK_MESSAGE(std::abs(ours[i] - theirs[i]) <= tolerance * std::abs(theirs[i]),
                      nnc::text(name, '[', i, "]: ", ours[i], " against ", theirs[i]));
    }
}

}  // namespace oracle
