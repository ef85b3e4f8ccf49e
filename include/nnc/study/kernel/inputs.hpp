#pragma once

#include <algorithm>
#include <functional>
#include <nnc/compose/modality.hpp>
#include <nnc/core/error.hpp>
#include <nnc/core/unicode.hpp>
#include <nnc/data/configurations.hpp>
#include <nnc/pipeline/source.hpp>
#include <sstream>
#include <string>
#include <utility>
#include <vector>

namespace nnc {

/// One set of stores, which both classifiers get.
template <Real T>
struct StudyInputs {
    std::string name{};
    std::function<Features<T>(const Compounds&)> features{};
};

/// The sources side by side, under a name such as "vectors + WordNet".
template <Real T>
StudyInputs<T> side_by_side(const Sources<T>& sources) {
    std::string name;
    for (const auto& source : sources) name += (name.empty() ? "" : " + ") + source.name;
    return {name, [sources](const Compounds& compounds) {
                Features<T> all;
                for (const auto& source : sources) all.append(Modality{source.store}.features(compounds));
                return all;
            }};
}

/// Inputs for each set of the sources' names, such as "vectors+wordnet", in any case. With no sets, one of them all.
template <Real T>
std::vector<StudyInputs<T>> study_inputs(const Sources<T>& sources, const std::vector<std::string>& sets = {}) {
    if (sets.empty()) return {side_by_side(sources)};
    std::vector<StudyInputs<T>> inputs;
    for (const auto& set : sets) {
        Sources<T> chosen;
        std::istringstream names(set + '+');
        for (std::string name; std::getline(names, name, '+');) {
            const auto source = std::find_if(sources.begin(), sources.end(),
                                             [&](const auto& one) { return lower_case(one.name) == lower_case(name); });
            require(source != sources.end(), "a set of inputs names ", in_quotes(name),
                    ", which is not among the stores given: ", side_by_side(sources).name);
            chosen.push_back(*source);
        }
        inputs.push_back(side_by_side(chosen));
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
