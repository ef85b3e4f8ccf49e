#pragma once

#include <algorithm>
#include <nnc/data/configurations.hpp>
#include <nnc/pipeline/source.hpp>
#include <sstream>
#include <string>
#include <utility>
#include <vector>

namespace nnc {

namespace detail {

/// Such as "vectors + WordNet".
template <Real T>
std::string joined_names(const Sources<T>& sources) {
    std::string name;
    for (const auto& source : sources) name += (name.empty() ? "" : " + ") + source.name;
    return name;
}

}  // namespace detail

/// The sources of each set of their names, such as "vectors+wordnet", in any case. With no sets, one of them all.
template <Real T>
std::vector<Sources<T>> study_inputs(const Sources<T>& sources, const std::vector<std::string>& sets = {}) {
    if (sets.empty()) return {sources};
    std::vector<Sources<T>> inputs;
    for (const auto& set : sets) {
        Sources<T> chosen;
        std::istringstream names(set + '+');
        for (std::string name; std::getline(names, name, '+');) {
            const auto source = std::find_if(sources.begin(), sources.end(),
                                             [&](const auto& one) { return lower_case(one.name) == lower_case(name); });
            require(source != sources.end(), "a set of inputs names ", in_quotes(name),
                    ", which is not among the stores given: ", detail::joined_names(sources));
            chosen.push_back(*source);
        }
        inputs.push_back(std::move(chosen));
    }
    return inputs;
}

/// For each seed, the rows of every random configuration (or of the only one) split anew in all four ways.
inline std::vector<Configuration> fresh_splits(const std::vector<Configuration>& given,
                                               const std::vector<Seed>& seeds) {
    std::vector<Configuration> fresh;
    for (const Seed seed : seeds) {
        for (const auto& source : given) {
            if (given.size() > 1 && !source.name.ends_with("random")) continue;
            const std::string stem = given.size() > 1 ? source.name.substr(0, source.name.rfind("random")) : "";
            for (auto& split : detail::four_splits(source.data, seed)) {
                split.name = text(stem, split.name, ", seed ", seed);
                fresh.push_back(std::move(split));
            }
        }
    }
    require(!fresh.empty(), "fresh splits need a seed, and a configuration whose name ends in \"random\"");
    return fresh;
}

}  // namespace nnc
