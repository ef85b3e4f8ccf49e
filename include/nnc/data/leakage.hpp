#pragma once

#include <array>
#include <nnc/core/unicode.hpp>
#include <nnc/core/vocabulary.hpp>
#include <nnc/data/compound.hpp>
#include <string>
#include <vector>

namespace nnc {

/// What a test part has in common with a training part, whatever the case. Each is listed once, as the test part
/// first spells it. For words that differ but share a vector, see `vector_twins`.
struct Leakage {
    Compounds compounds{};                 ///< Compounds in both.
    std::vector<std::string> modifiers{};  ///< Modifiers in both.
    std::vector<std::string> heads{};      ///< Heads in both.
    std::vector<std::string> words{};      ///< In both, in either role.
};

/// Compares words by `case_folded`.
inline Leakage leakage(const Compounds& train, const Compounds& test) {
    const auto shared = [&](const auto& keys_of, auto& found, const auto& item_of) {
        Vocabulary keys;
        for (const auto& compound : train) {
            for (const auto& key : keys_of(compound)) keys.add(case_folded(key));
        }
        Vocabulary listed;
        for (const auto& compound : test) {
            for (const auto& key : keys_of(compound)) {
                const auto lower = case_folded(key);
                if (!keys.contains(lower) || listed.contains(lower)) continue;
                listed.add(lower);
                found.push_back(item_of(compound, key));
            }
        }
    };
    const auto word = [](const Compound&, const std::string& key) { return key; };
    Leakage both;
    shared([](const Compound& c) { return std::array{c.key()}; }, both.compounds,
           [](const Compound& c, const std::string&) { return c; });
    shared([](const Compound& c) { return std::array{c.modifier}; }, both.modifiers, word);
    shared([](const Compound& c) { return std::array{c.head}; }, both.heads, word);
    shared([](const Compound& c) { return std::array{c.modifier, c.head}; }, both.words, word);
    return both;
}

}  // namespace nnc
